#include "life/rules/map_spelling.h"

#include <fmt/format.h>

#include <bit>

namespace petri {
namespace {

// The narrower ones only if just their cells have a say.
Neighbourhood neighbourhood_used_by(const std::bitset<512>& alive_next) {
  unsigned used = 0;
  for (unsigned square = 0; square < 512; ++square) {
    for (unsigned bit = 1; bit < 512; bit *= 2) {
      if (alive_next[square] != alive_next[square ^ bit]) used |= bit;
    }
  }
  for (const Neighbourhood narrow : {Neighbourhood::VonNeumann, Neighbourhood::Hexagonal}) {
    if ((used & ~centre_bit) == neighbour_bits(narrow)) return narrow;
  }
  return Neighbourhood::Moore;
}

std::string map_table_of(const std::bitset<512>& alive_next, Neighbourhood neighbourhood,
                         int states) {
  std::string table(map_digit_count(neighbourhood), '\0');
  for (unsigned square = 0; square < 512; ++square) {
    const unsigned place = place_in_map(square, neighbourhood, states);
    if (alive_next[square]) table[place / 6] |= static_cast<char>(32 >> place % 6);
  }
  for (char& digit : table) digit = map_digits[digit];
  return table;
}

}  // namespace

std::size_t map_digit_count(Neighbourhood neighbourhood) {
  return ((2U << std::popcount(neighbour_bits(neighbourhood))) + 5) / 6;
}

// The cells of a square, row by row, are the digits of its place. For hexagons with two states
// Golly takes the rows from the bottom up.
unsigned place_in_map(unsigned square, Neighbourhood neighbourhood, int states) {
  const unsigned cells = neighbour_bits(neighbourhood) | centre_bit;
  const bool goes_upward = neighbourhood == Neighbourhood::Hexagonal && states == 2;
  unsigned place = 0;
  for (int at = 0; at < 9; ++at) {
    const int row = goes_upward ? 2 - at / 3 : at / 3;
    const unsigned bit = 1U << (3 * row + at % 3);
    if ((cells & bit) != 0) place = 2 * place + ((square & bit) != 0 ? 1 : 0);
  }
  return place;
}

std::string map_name(std::string_view table, int states) {
  return fmt::format("MAP{}{}", table, states == 2 ? "" : fmt::format("/{}", states));
}

// Counts and letters can only spell a rule with symmetry, so that spelling is tried by reading it.
Rule life_like_rule(const std::bitset<512>& alive_next, int states) {
  const Neighbourhood neighbourhood = neighbourhood_used_by(alive_next);
  const LifeLike wanted(alive_next, states, neighbourhood);
  Rule spelled = Rule::parse(wanted.name());
  const LifeLike& got = *spelled.as<LifeLike>();
  if (got.transitions(false) == wanted.transitions(false) &&
      got.transitions(true) == wanted.transitions(true))
    return spelled;
  return Rule::parse(map_name(map_table_of(alive_next, neighbourhood, states), states));
}

}  // namespace petri
