#include "engines/automatic/auto_engine.h"
#include "engines/automatic/switching_engine.h"
#include "engines/catalogue.h"
#include "engines/kernels/column_kernel.h"
#include "engines/limits.h"
#include "engines/packed/rhythm.h"

namespace petri {
namespace {

// The byte grid makes a single generation, and a picture of it, with the least fuss. That holds for
// any board that fits a screen; the packed engine wins on larger ones, and on runs of generations.
constexpr double largest_byte_board_bytes = 9 << 20;  // 2048x2048, with its borders.
constexpr int long_step_generations = 16;
constexpr int short_step_generations = 3;  // Steps between the two suit either.
constexpr int short_steps_before_leaving = 30;

bool has_room_on(const EngineType& type, const EngineSetup& setup) {
  return fits_budget(type.filled_board_bytes(setup), setup.memory_budget_bytes);
}

bool is_small_in_bytes(const EngineSetup& setup) {
  return byte_engine.filled_board_bytes(setup) <= largest_byte_board_bytes &&
         has_room_on(byte_engine, setup);
}

// Whether even a long run is better off in bytes, where skipping ahead still deals with ash.
bool keeps_to_bytes(const EngineSetup& setup) {
  const Topology& board = setup.topology;
  if (!is_small_in_bytes(setup)) return false;
  // A table's cells are so dear that sleep always pays.
  if (setup.rule.file() != nullptr) return false;
  if (packed::longest_burst(setup.rule, board) == 1) return true;
  // A tiny board is mostly halo, which only the dense kernel makes up for.
  constexpr double most_tiny_cells = 100 * 100;
  const bool is_plain = board.is_plain_torus() || board.edges == Edges::Dead;
  return board.size.area() <= most_tiny_cells && !(is_plain && is_plain_life_like(setup.rule));
}

class AutoBoardEngine final : public SwitchingEngine {
 public:
  explicit AutoBoardEngine(const EngineSetup& initial)
      : SwitchingEngine(initial, first_engine_for_board(initial)),
        keeps_to_bytes_(keeps_to_bytes(initial)) {}

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    if (generations >= long_step_generations) {
      short_steps_ = 0;
      if (type() == &byte_engine && !keeps_to_bytes_ && has_room_on(packed_engine, setup()))
        switch_to(&packed_engine);
    } else if (type() == &packed_engine && generations <= short_step_generations &&
               ++short_steps_ % short_steps_before_leaving == 0 && suits_bytes()) {
      switch_to(&byte_engine);
    }
    advance_inner(generations, checkpoint);
  }

 private:
  // The byte grid steps every cell, so a nearly empty board is better left asleep in its tiles.
  bool suits_bytes() {
    constexpr double least_density = 0.002;
    return is_small_in_bytes(setup()) &&
           stats().population.to_double() >= least_density * topology().size.area();
  }

  bool keeps_to_bytes_;
  std::int64_t short_steps_ = 0;
};

}  // namespace

const EngineType* first_engine_for_board(const EngineSetup& setup) {
  const EngineType* const quickest = direct_engine_for(setup.rule, setup.topology);
  // From here up, a switch would be a noticeable part of a short run.
  constexpr double smallest_packed_start_cells = 1 << 18;
  const bool is_small = setup.topology.size.area() < smallest_packed_start_cells;
  const EngineType* const usual = is_small || keeps_to_bytes(setup) ? &byte_engine : quickest;
  if (has_room_on(*usual, setup)) return usual;
  const bool bytes_are_less =
      byte_engine.filled_board_bytes(setup) < quickest->filled_board_bytes(setup);
  return bytes_are_less ? &byte_engine : quickest;
}

std::unique_ptr<Engine> make_auto_board_engine(const EngineSetup& setup) {
  return std::make_unique<AutoBoardEngine>(setup);
}

}  // namespace petri
