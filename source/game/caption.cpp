#include "game/caption.h"

#include "base/text.h"
#include "formats/script/script_words.h"
#include "formats/text_encoding.h"

namespace petri {

std::string caption_line(std::string_view text) {
  return std::string(trimmed(one_line(text, ' ')));
}

std::string shortened_caption(std::string line) {
  std::size_t characters = 0;
  std::size_t last_start = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (continues_utf8_character(line[at])) continue;
    if (++characters > max_caption_characters) return line.substr(0, last_start) + "…";
    last_start = at;
  }
  return line;
}

std::string caption_of(const PatternInfo& info) {
  // It is asked for in each frame, and a file's line may be megabytes long.
  const auto caption_in = [](std::string_view text) {
    constexpr std::size_t enough_bytes = 8 * max_caption_characters;
    return shortened_caption(caption_line(trimmed(text).substr(0, enough_bytes)));
  };
  const bool has_comment = !info.comments.empty() && !opens_script(info.comments.front());
  const std::string comment = has_comment ? caption_in(info.comments.front()) : "";
  return comment.empty() ? caption_in(info.name) : comment;
}

void set_caption(PatternInfo& info, const std::string& caption) {
  if (caption_of(info) != caption) info.comments.insert(info.comments.begin(), caption);
}

}  // namespace petri
