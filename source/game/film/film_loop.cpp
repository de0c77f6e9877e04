#include "game/film/film_loop.h"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace petri {
namespace {

// The same for the same cells, in whatever order they come.
std::uint64_t fingerprint(const Pattern& cells) {
  std::uint64_t sum = 0;
  cells.for_each_cell([&](CellPoint at, std::uint8_t state) {
    const std::uint64_t mixed = (static_cast<std::uint64_t>(at.x) * 0x9E3779B97F4A7C15U + state) *
                                (static_cast<std::uint64_t>(at.y) * 0xC2B2AE3D27D4EB4FU + 1);
    sum += (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9U ^ mixed >> 17;
  });
  return sum;
}

}  // namespace

std::optional<FilmLoop> find_loop(Engine& engine, const CellRect& area, const BigCount& step,
                                  const Checkpoint& checkpoint) {
  constexpr int longest_loop = 300;
  constexpr int longest_loop_of_ash = 6;
  constexpr int max_steps = 10'000;
  constexpr double max_cells = 1e8;  // Of the whole board, a step at a time.
  std::unordered_map<std::uint64_t, int> last_seen;
  std::vector<std::uint64_t> seen;
  double cells = 0;
  for (int now = 0, length = 0, repeated = 0; now < max_steps && cells < max_cells; ++now) {
    cells += engine.stats().population.to_double();
    if (now == 0 && cells * longest_loop > 2 * max_cells) break;
    const Pattern picture = engine.copy(area);
    seen.push_back(fingerprint(picture));
    if (length == 0 || seen[now - length] != seen[now]) {
      // An area that is empty now may be waiting for something to fly in.
      const auto before = last_seen.find(seen[now]);
      length = before != last_seen.end() && !picture.empty() ? now - before->second : 0;
      repeated = 0;
    }
    last_seen[seen[now]] = now;
    // So may one that is still, so a loop must have lasted a while.
    if (length > 0 && ++repeated > std::max(length, longest_loop)) {
      int start_up = now - length;
      while (start_up > 0 && seen[start_up - 1] == seen[start_up - 1 + length]) --start_up;
      const bool is_ash = length <= longest_loop_of_ash && start_up > 2 * longest_loop_of_ash;
      if (is_ash || length > longest_loop) break;
      return FilmLoop{start_up, length};
    }
    const double done = std::max(static_cast<double>(now) / max_steps, cells / max_cells);
    engine.advance(step, checkpoint.stage(done, done));
    checkpoint.throw_if_stopped(done);
  }
  return std::nullopt;
}

}  // namespace petri
