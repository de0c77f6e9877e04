#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace petri {

// The fragment of the link in a pasted text, which may be a sentence, a mail that has wrapped it,
// or embed code. Nothing if there is none, or if the text is a pattern that only mentions one.
std::optional<std::string> link_in_text(std::string_view text);

}  // namespace petri
