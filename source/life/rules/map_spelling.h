#pragma once

#include <bitset>
#include <string>
#include <string_view>

#include "life/rules/life_like.h"

namespace petri {

// A MAP rule's table is in base 64, a bit for each square.
inline constexpr std::string_view map_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::size_t map_digit_count(Neighbourhood neighbourhood);
// Which bit of the table tells of this square, counted from the highest bit of the first digit.
unsigned place_in_map(unsigned square, Neighbourhood neighbourhood, int states);
std::string map_name(std::string_view table, int states);

// The rule under its plainest spelling: counts, Hensel's letters, or else MAP. Throws as
// Rule::parse does. See LifeLike for the arguments.
Rule life_like_rule(const std::bitset<512>& alive_next, int states);

}  // namespace petri
