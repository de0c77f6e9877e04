#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "life/engine.h"
#include "life/sample.h"

namespace petri {

// Turns samples of the cells into samples of where they still change, oscillators of period 2
// aside. Far out the engine may know that. Otherwise a texel is active if it differs from the last
// sample that was an even number of generations before, so nothing is until the board has run.
class ActivityWatch {
 public:
  void convert(Engine& engine, Sample& sample);

 private:
  void compare_with_past(const Sample& sample);

  Viewport viewport_;
  std::uint64_t revision_ = 0;
  std::array<std::vector<std::uint8_t>, 2> past_;  // By the parity of their generations.
  std::vector<std::uint8_t> shades_;               // How much of each texel changes, up to 255.
};

}  // namespace petri
