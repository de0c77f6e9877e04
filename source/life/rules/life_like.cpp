#include "life/rules/life_like.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <utility>

#include "life/rules/hensel.h"

namespace petri {
namespace {

using SquareSet = std::bitset<512>;

int neighbours_in(unsigned square, Neighbourhood neighbourhood) {
  return std::popcount(square & neighbour_bits(neighbourhood));
}

// The births (`centre` is 0) or survivals, such as "23" or "2-a3ik": whichever of the letters
// present and the letters absent is shorter.
std::string spell_half(const SquareSet& alive_next, unsigned centre, Neighbourhood neighbourhood) {
  std::array<std::bitset<128>, 9> letters_by_count;
  for (unsigned square = 0; square < 512; ++square) {
    if ((square & centre_bit) != centre || !alive_next[square]) continue;
    letters_by_count[neighbours_in(square, neighbourhood)].set(hensel_letter(square));
  }
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    if (letters_by_count[count].none()) continue;
    text += static_cast<char>('0' + count);
    if (neighbourhood != Neighbourhood::Moore) continue;
    std::string present;
    std::string absent = "-";
    for (const char letter : hensel_letters(count)) {
      (letters_by_count[count][letter] ? present : absent) += letter;
    }
    if (absent != "-") text += absent.size() < present.size() ? absent : present;
  }
  return text;
}

Transitions stored_transitions(const SquareSet& alive_next, Neighbourhood neighbourhood,
                               bool from_complement, bool to_complement) {
  Transitions step;
  for (unsigned square = 0; square < 512; ++square) {
    if (alive_next[from_complement ? 511 - square : square] == to_complement) continue;
    step.alive_next.set(square);
    std::uint16_t& counts = (square & centre_bit) != 0 ? step.survival : step.birth;
    counts |= 1U << neighbours_in(square, neighbourhood);
  }
  return step;
}

}  // namespace

LifeLike::LifeLike(const SquareSet& alive_next, int states, Neighbourhood neighbourhood)
    : as_spelled_(alive_next), states_(states), neighbourhood_(neighbourhood) {
  const std::string birth = spell_half(alive_next, 0, neighbourhood);
  const std::string survival = spell_half(alive_next, centre_bit, neighbourhood);
  totalistic_ = (birth + survival).find_first_not_of("012345678") == std::string::npos;
  name_ = states == 2 ? fmt::format("B{}/S{}", birth, survival)
                      : fmt::format("{}/{}/{}", survival, birth, states);
  if (neighbourhood == Neighbourhood::Hexagonal) name_ += 'H';
  if (neighbourhood == Neighbourhood::VonNeumann) name_ += 'V';

  const bool odd_is_complement = stores_complement(true);
  const bool even_is_complement = stores_complement(false);
  from_even_ = stored_transitions(alive_next, neighbourhood, even_is_complement, odd_is_complement);
  from_odd_ = stored_transitions(alive_next, neighbourhood, odd_is_complement, even_is_complement);
}

LifeLike LifeLike::wolfram(unsigned number) {
  SquareSet alive_next;
  for (unsigned square = 0; square < 512; ++square) {
    const unsigned above = (square & 1) << 2 | (square & 2) | (square & 4) >> 2;
    alive_next[square] = (square & centre_bit) != 0 || (number >> above & 1) != 0;
  }
  return map(alive_next, 2, Neighbourhood::Moore, fmt::format("W{}", number));
}

LifeLike LifeLike::map(const SquareSet& alive_next, int states, Neighbourhood neighbourhood,
                       std::string name) {
  LifeLike rule(alive_next, states, neighbourhood);
  rule.name_ = std::move(name);
  rule.totalistic_ = false;
  return rule;
}

std::uint8_t LifeLike::next(Surroundings cells, bool from_odd_generation) const {
  unsigned square = 0;
  for (int bit = 0; bit < 9; ++bit) {
    if (cells.at(bit % 3 - 1, bit / 3 - 1) == 1) square |= 1U << bit;
  }
  const int state = cells.at(0, 0);
  if (state <= 1 && transitions(from_odd_generation).alive_next[square]) return 1;
  return state == 0 ? 0 : (state + 1) % states_;
}

}  // namespace petri
