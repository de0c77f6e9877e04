#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "engines/byte_grid/byte_step.h"
#include "engines/catalogue.h"
#include "life/engine.h"

namespace petri {

// What the byte engine's board and plane share. Each writes the next generation to a second buffer,
// a slice at a time. Stopping between slices therefore leaves a whole generation, and the next
// advance() carries on from there unless the cells have been edited.
class SlicedEngine : public Engine {
 public:
  explicit SlicedEngine(EngineSetup setup);

  void advance(const BigCount& generations, const Checkpoint& checkpoint) final;
  EnginePacing pacing() const final { return {}; }

 protected:
  struct Slice {
    std::int64_t cells = 0;    // A measure of the work that it took.
    double fraction_done = 0;  // Exactly 1 when the buffers have been swapped.
  };

  virtual Slice step_slice() = 0;

  const ByteRule& byte_rule() const { return rules_.from(generation().is_odd()); }

  // How many cells to take between two checkpoints.
  std::int64_t slice_cells() const;

  // Adds up body(index) for each index below `count`, on several threads if the job of `cells`
  // cells is large enough to gain from them.
  std::int64_t sum_over(std::int64_t count, std::int64_t cells,
                        const std::function<std::int64_t(std::int64_t index)>& body) const;

  // Throws MemoryError unless `bytes` fit in the budget and, less those held, in free memory.
  void require_room(double bytes, double held_bytes, std::string_view what,
                    std::string_view way_out) const;

  std::uint64_t population_ = 0;

 private:
  ByteRulePair rules_;
};

}  // namespace petri
