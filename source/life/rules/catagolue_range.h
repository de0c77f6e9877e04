#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace petri {

// Catagolue's name for a range rule, such as "g3r3b14t19s14t23" or "r2b0000c0s0001e0z", in the
// usual notation. Nothing for any other text. See parse_life_like.
std::optional<std::string> respelled_catagolue_range(std::string_view spelling,
                                                     std::string_view text);

}  // namespace petri
