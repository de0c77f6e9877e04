#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

// Cells of any number of states, as planes of a bit a cell. The first plane says whether a cell's
// state is above 0, so whatever only counts or finds cells reads that one alone. The others hold
// the state less one, lowest bit first, and are clear where the first is.
namespace petri {

inline constexpr int max_planes = 9;

constexpr int planes_for(int states) {
  return 1 + static_cast<int>(std::bit_width(static_cast<unsigned>(states - 2)));
}

struct Planes {
  std::uint8_t* bytes;  // Of the first.
  std::ptrdiff_t stride_bytes;
  int count;
};

// These convert `words` times 64 cells, to or from a byte each.
void states_from_planes(Planes planes, std::size_t words, std::uint8_t* states);
void planes_from_states(const std::uint8_t* states, std::size_t words, Planes planes);

}  // namespace petri
