#pragma once

#include <vector>

#include "engines/catalogue.h"
#include "life/tiling.h"

namespace petri {

// What a torus of any size must hold in each of its first generations, if it starts from one small
// soup tiled all over it. See tiling.h.
class KnownBoard {
 public:
  // A soup is busy everywhere for this long, so no engine can gain by skipping what is still.
  static constexpr int most_generations = 512;
  // The multiples of this are worked out beforehand, and cost nothing to ask for.
  static constexpr int stage_generations = 64;

  // `engine` runs the small torus. Throws Cancelled.
  KnownBoard(CellSize size, EngineOptions engine, const Checkpoint& checkpoint);

  Tiling at(int generation) const;

 private:
  struct Stage {
    World small;
    Tiling tiling;
  };

  Tiling tiling_of(const World& small) const;

  TilingAxis across_;
  TilingAxis down_;
  EngineOptions engine_;
  std::vector<Stage> stages_;
};

}  // namespace petri
