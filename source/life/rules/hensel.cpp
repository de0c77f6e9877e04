#include "life/rules/hensel.h"

#include <algorithm>
#include <array>
#include <bit>

#include "life/rules/life_like.h"

namespace petri {
namespace {

enum Compass : unsigned { NW = 1, N = 2, NE = 4, W = 8, E = 32, SW = 64, S = 128, SE = 256 };

struct Arrangement {
  char letter;
  unsigned square;
};

// One example of each. Five to seven neighbours take the letter of their complement.
constexpr std::array<Arrangement, 31> arrangements{{
    {'c', NE},
    {'e', N},

    {'a', N | NE},
    {'c', NE | SE},
    {'e', N | E},
    {'i', N | S},
    {'k', N | SE},
    {'n', NE | SW},

    {'a', N | NE | E},
    {'c', NE | SE | SW},
    {'e', N | E | S},
    {'i', NW | N | NE},
    {'j', N | NE | W},
    {'k', N | E | SW},
    {'n', N | NE | SE},
    {'q', N | NE | SW},
    {'r', N | NE | S},
    {'y', N | SE | SW},

    {'a', N | NE | E | SE},
    {'c', NE | SE | SW | NW},
    {'e', N | E | S | W},
    {'i', N | NE | SE | S},
    {'j', N | NE | S | W},
    {'k', N | NE | SE | W},
    {'n', NW | N | NE | SE},
    {'q', N | NE | E | SW},
    {'r', N | NE | E | S},
    {'t', NW | N | NE | S},
    {'w', N | NE | W | SW},
    {'y', N | NE | SE | SW},
    {'z', N | NE | S | SW},
}};

// Mirrors a square in its diagonal, or else left to right. Alternating the two visits all eight
// symmetries.
constexpr unsigned mirrored_square(unsigned square, bool diagonally) {
  unsigned result = 0;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      result |= (square >> (3 * y + x) & 1U) << (diagonally ? 3 * x + y : 3 * y + 2 - x);
    }
  }
  return result;
}

constexpr std::array<char, 512> letter_by_square = [] {
  std::array<char, 512> letters{};
  for (auto [letter, square] : arrangements) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      square = mirrored_square(square, symmetry % 2 == 0);
      letters[square] = letter;
      if (std::popcount(square) < 4)
        letters[square ^ neighbour_bits(Neighbourhood::Moore)] = letter;
    }
  }
  return letters;
}();

}  // namespace

std::string_view hensel_letters(int neighbours) {
  constexpr std::array<std::string_view, 5> letters{"", "ce", "aceikn", "aceijknqry",
                                                    "aceijknqrtwyz"};
  return letters[std::min(neighbours, 8 - neighbours)];
}

char hensel_letter(unsigned square) {
  return letter_by_square[square & ~centre_bit];
}

unsigned hensel_square(int neighbours, char letter) {
  if (neighbours > 4)
    return hensel_square(8 - neighbours, letter) ^ neighbour_bits(Neighbourhood::Moore);
  const auto found = std::ranges::find_if(arrangements, [&](const Arrangement& each) {
    return each.letter == letter && std::popcount(each.square) == neighbours;
  });
  return found == arrangements.end() ? 0 : found->square;
}

}  // namespace petri
