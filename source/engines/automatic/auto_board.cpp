#include "engines/automatic/auto_engine.h"
#include "engines/automatic/switching_engine.h"
#include "engines/byte_grid/byte_engine.h"
#include "engines/catalogue.h"

namespace petri {
namespace {

// The byte grid makes a single generation, and a picture of it, with the least fuss. That holds for
// any board that fits a screen; the packed engine wins on larger ones, and on runs of generations.
constexpr double largest_byte_board_bytes = 9 << 20;  // 2048x2048, with its borders.
constexpr int long_step_generations = 16;
constexpr int short_steps_before_leaving = 30;

class AutoBoardEngine final : public SwitchingEngine {
 public:
  explicit AutoBoardEngine(const EngineSetup& initial)
      : SwitchingEngine(initial, first_engine_for_board(initial.rule, initial.topology)) {}

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    if (generations >= long_step_generations) {
      short_steps_ = 0;
      if (kind() == EngineKind::Byte) switch_to(EngineKind::Packed);
    } else if (kind() == EngineKind::Packed && ++short_steps_ % short_steps_before_leaving == 0 &&
               suits_bytes()) {
      switch_to(EngineKind::Byte);
    }
    advance_inner(generations, checkpoint);
  }

 private:
  // The byte grid steps every cell, so a nearly empty board is better left asleep in its tiles.
  bool suits_bytes() {
    constexpr double least_density = 0.002;
    return byte_board_memory_bytes(topology()) <= largest_byte_board_bytes &&
           stats().population.to_double() >= least_density * topology().size.area();
  }

  std::int64_t short_steps_ = 0;
};

}  // namespace

EngineKind first_engine_for_board(const Rule& rule, const Topology& topology) {
  // From here up, a switch would be a noticeable part of a short run.
  constexpr double smallest_packed_start_cells = 1 << 18;
  const bool packed = topology.size.area() >= smallest_packed_start_cells &&
                      engine_runs(EngineKind::Packed, rule, topology);
  return packed ? EngineKind::Packed : EngineKind::Byte;
}

std::unique_ptr<Engine> make_auto_board_engine(const EngineSetup& setup) {
  return std::make_unique<AutoBoardEngine>(setup);
}

}  // namespace petri
