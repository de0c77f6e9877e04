#include "base/os/child_process.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri {

void ChildProcess::fail(std::string_view complaints) const {
  const std::vector<std::string_view> lines = split(complaints, "\r\n");
  if (lines.empty()) throw Error(program_ + " stopped before it was done");
  throw Error(fmt::format("{} failed: {}", program_, trimmed(lines.front())));
}

}  // namespace petri
