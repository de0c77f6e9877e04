#pragma once

#include <string_view>

namespace petri {

// Hensel notation gives a letter to each arrangement of n neighbours, up to turns and flips.

// The letters in use for a count of neighbours, in alphabetical order. None for 0 and 8.
std::string_view hensel_letters(int neighbours);

// The letter of a 3x3 square (see life_like.h), whose centre is ignored. Zero for 0 and 8
// neighbours.
char hensel_letter(unsigned square);

// A square that has this letter, with an empty centre.
unsigned hensel_square(int neighbours, char letter);

}  // namespace petri
