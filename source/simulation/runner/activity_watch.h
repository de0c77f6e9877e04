#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "life/engine.h"
#include "life/sample.h"

namespace petri {

// Turns samples of the cells into samples of where they still change, oscillators of period 2
// aside. A copy of what is in view is run two generations on. Where that would be too dear, the
// engine may know.
//
// Only failing both are pictures compared, each with the last that was an even number of
// generations before. That misses whatever leaves a texel's shade as it was, such as a stream of
// gliders.
class ActivityWatch {
 public:
  // `board_bytes` is about what a snapshot would take.
  void convert(Engine& engine, double board_bytes, Sample& sample);

 private:
  // These two are false if they cannot tell.
  bool ask_engine(Engine& engine, const Sample& sample);
  bool look_ahead(Engine& engine, double board_bytes, const Sample& sample);
  void compare_with_past(const Sample& sample);

  Viewport viewport_;
  std::uint64_t revision_ = 0;
  std::array<std::vector<std::uint8_t>, 2> past_;  // By the parity of their generations.
  std::vector<std::uint8_t> shades_;               // How much of each texel changes, up to 255.
};

}  // namespace petri
