#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "life/world.h"

namespace petri {

inline constexpr std::size_t max_caption_characters = 280;

// One line of valid UTF-8, of any length.
std::string caption_line(std::string_view text);
// Such a line, which ends in an ellipsis if it had to be cut to the limit.
std::string shortened_caption(std::string line);

// What a link says of a board: its first comment, or else its name.
std::string caption_of(const PatternInfo& info);
// Makes caption_of() give this one. The comments that there were follow it.
void set_caption(PatternInfo& info, const std::string& caption);

}  // namespace petri
