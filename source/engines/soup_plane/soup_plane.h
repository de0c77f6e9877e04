#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "life/pattern.h"
#include "life/rules/life_like.h"

namespace petri {

// The plane for one small soup after another, under a rule that the packed engine runs. It does
// only what a search needs, so it is no Engine.
//
// Cells lie in tiles of 24x24, which go four generations at a time. A tile sleeps while nothing
// within four cells of it differs from four generations ago. So it follows a soup's few restless
// places much more closely than the packed engine, whose squares wake within sixteen.
class SoupPlane {
 public:
  static constexpr int halo = 4;  // Also the generations in a step.
  static constexpr int tile_side = 24;

  struct Tile {
    std::array<std::uint32_t, tile_side> rows{};  // Column x is bit x + halo.
    // The 3x3 tiles round it, row by row. Tile 0 stands for any that is not there, and stays empty.
    std::array<std::uint32_t, 9> around{};
    CellPoint place;  // In tiles.
    int population = 0;
    bool is_counted = true;
    bool is_awake = false;
  };

  static bool runs(const Rule& rule);
  explicit SoupPlane(const Rule& rule) : rule_(rule) {}

  // At generation 0, with only these cells.
  void begin(const Pattern& cells);
  // A multiple of `halo`.
  void advance(std::int64_t generations);
  std::uint64_t population();
  Pattern cells() const;

 private:
  std::uint32_t tile_at(CellPoint place);
  // Bit n of `sides` stands for around[n].
  void wake_around(std::uint32_t index, unsigned sides);

  Rule rule_;
  std::vector<Tile> tiles_;
  std::unordered_map<CellPoint, std::uint32_t, CellPointHash> indexes_;
  std::vector<std::uint32_t> awake_;
  // Kept from step to step for their room.
  std::vector<std::uint32_t> stepped_;
  std::vector<std::uint16_t> changes_;
  std::vector<std::uint32_t> scratch_;
};

// The kernel. Takes the chosen tiles a step on, and gives for each the sides whose tiles that may
// affect, itself among them.
void step_soup_tiles(const LifeLike& rule, std::span<SoupPlane::Tile> tiles,
                     std::span<const std::uint32_t> chosen, std::span<std::uint16_t> changes,
                     std::vector<std::uint32_t>& scratch);

}  // namespace petri
