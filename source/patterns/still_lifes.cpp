#include "patterns/still_lifes.h"

#include <array>

namespace petri {

std::span<const NamedStillLife> lesser_still_lifes() {
  static constexpr auto still_lifes = std::to_array<NamedStillLife>({
      {"long ship", "##/#.#/.#.#/..##"},
      {"long barge", ".#/#.#/.#.#/..#.#/...#"},
      {"mango", ".##/#..#/.#..#/..##"},
      {"aircraft carrier", "##/#..#/..##"},
      {"shillelagh", "##/#..##/.##.#"},
      {"integral sign", "...##/..#.#/..#/#.#/##"},
      {"hat", "..#/.#.#/.#.#/##.##"},
      {"boat-tie", ".#/#.#/.##/...##/...#.#/....#"},
      {"ship-tie", "##/#.#/.##/...##/...#.#/....##"},
      {"half-bakery", ".##/#..#/.#.#/..#.##/...#..#/....#.#/.....#"},
      {"bi-pond", ".##/#..#/#..#/.##.##/...#..#/...#..#/....##"},
      {"paperclip", "..##/.#..#/.#.##/##.#/#..#/.##"},
      {"very long boat", "##/#.#/.#.#/..#.#/...#"},
      {"big S", "....##/...#..#/...#.##/##.#/#..#/.##"},
      {"tub with tail", ".#/#.#/.#.#/...#/...##"},
      {"dead spark coil", "##...##/#.#.#.#/..#.#/#.#.#.#/##...##"},
      {"table on table", "#..#/####//####/#..#"},
      {"canoe", "...##/....#/...#/#.#/##"},
  });
  return still_lifes;
}

}  // namespace petri
