#include "engines/byte_grid/sliced_engine.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/os/memory.h"
#include "engines/limits.h"

namespace petri {

SlicedEngine::SlicedEngine(EngineSetup setup) : Engine(std::move(setup)), rules_(rule()) {}

void SlicedEngine::advance(const BigCount& generations, const Checkpoint& checkpoint) {
  constexpr std::int64_t overhead_in_cells = 2048;
  const std::uint64_t wanted = generations.saturated();
  std::int64_t unchecked_cells = slice_cells();
  double part_done = 0;
  for (std::uint64_t done = 0; done < wanted && population_ > 0;) {
    if (unchecked_cells >= slice_cells() / 2) {
      if (!checkpoint.keep_going((static_cast<double>(done) + part_done) / wanted)) return;
      unchecked_cells = 0;
    }
    const Slice slice = step_slice();
    unchecked_cells += slice.cells + overhead_in_cells;
    part_done = slice.fraction_done;
    if (slice.fraction_done < 1) continue;
    part_done = 0;
    ++done;
    set_generation(generation() + 1);
  }
}

std::int64_t SlicedEngine::slice_cells() const {
  return std::max<std::int64_t>((std::int64_t{setup().workers.threads()} << 23) / rules_.even.cost,
                                1 << 16);
}

std::int64_t SlicedEngine::sum_over(std::int64_t count, std::int64_t cells,
                                    const std::function<std::int64_t(std::int64_t)>& body) const {
  constexpr std::int64_t min_parallel_cells = 1 << 19;
  const Workers& workers = setup().workers;
  std::int64_t sum = 0;
  if (cells * rules_.even.cost < min_parallel_cells || workers.threads() == 1) {
    for (std::int64_t index = 0; index < count; ++index) sum += body(index);
    return sum;
  }
  struct alignas(64) Share {  // A cache line each.
    std::int64_t sum = 0;
  };
  std::vector<Share> shares(workers.threads());
  workers.for_each(count,
                   [&](std::size_t index, int worker) { shares[worker].sum += body(index); });
  for (const Share& share : shares) sum += share.sum;
  return sum;
}

void SlicedEngine::require_room(double bytes, double held_bytes, std::string_view what,
                                std::string_view way_out) const {
  require_budget(bytes, setup().memory_budget_bytes, what);
  require_memory(bytes - held_bytes, what, way_out);
}

}  // namespace petri
