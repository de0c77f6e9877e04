#include "formats/write/text_sink.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri {

void TextSink::pass_on(std::string_view text) {
  if (text.size() > max_bytes_ - flushed_bytes_) {
    throw TooLargeToWrite(fmt::format(
        "it would pass {}, the most that Petri opens in this format; save as .petri, without .gz",
        format_bytes(static_cast<double>(max_bytes_))));
  }
  output_(text);
  flushed_bytes_ += text.size();
}

}  // namespace petri
