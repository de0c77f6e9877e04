#pragma once

#include <string_view>

#include "life/new_board.h"
#include "life/pattern_builder.h"

namespace petri {

inline constexpr std::string_view glider_rows = "010/001/111";

inline NewBoard board_of(std::string_view rows, const Topology& topology = Topology::plane()) {
  return {.world = {.topology = topology, .cells = picture(rows)}};
}

inline NewBoard soup_board(CellSize size, std::uint64_t seed = 1) {
  return {.world = {.topology = Topology::torus(size), .cells = Soup(0.37, seed)}};
}

}  // namespace petri
