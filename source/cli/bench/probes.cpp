#include "cli/bench/probes.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/clock.h"
#include "base/os/memory.h"
#include "life/pattern_builder.h"
#include "render/painter.h"
#include "session/board_loading.h"

namespace petri {
namespace {

// `attempt` returns the seconds that count; the whole of it is charged to the budget.
template <typename Attempt>
double best_seconds(double budget_seconds, Attempt attempt) {
  const Stopwatch spent;
  double best = attempt();
  while (spent.seconds() < budget_seconds) best = std::min(best, attempt());
  return best;
}

template <typename Work>
double seconds_of(Work work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds();
}

std::uint64_t hashed_with(std::uint64_t sum, std::uint64_t word) {
  sum = (sum ^ word) * 0x9E3779B97F4A7C15U + 1;
  return sum ^ sum >> 29;
}

// Takes the cells a band of rows at a time, so that a huge board is never copied whole.
std::uint64_t checksum_within(const CellRect& bounds,
                              const std::function<Pattern(const CellRect&)>& cells_in) {
  std::uint64_t sum = hashed_with(hashed_with(0, bounds.x), bounds.y);
  for (std::int64_t y = bounds.y; y < bounds.bottom(); y += Block::side) {
    const Pattern band = cells_in({bounds.x, y, bounds.width, Block::side});
    for (std::int64_t x = bounds.x; x < bounds.right(); x += Block::side) {
      const Block block = band.block_at({x, y});
      for (const std::uint64_t row : block.rows) sum = hashed_with(sum, row);
      if (block.states.empty()) continue;
      block.for_each_cell([&](int column, int row, std::uint8_t state) {
        if (state > 1) sum = hashed_with(sum, state << 12 | row << 6 | column);
      });
    }
  }
  return sum;
}

void naive_step(const std::vector<std::uint8_t>& now, std::vector<std::uint8_t>& next, int width,
                int height) {
  const auto at = [&](int x, int y) { return now[y * width + x]; };
  for (int y = 0; y < height; ++y) {
    const int above = (y == 0 ? height : y) - 1;
    const int below = y + 1 == height ? 0 : y + 1;
    for (int x = 0; x < width; ++x) {
      const int left = (x == 0 ? width : x) - 1;
      const int right = x + 1 == width ? 0 : x + 1;
      const int neighbours = at(left, above) + at(x, above) + at(right, above) + at(left, y) +
                             at(right, y) + at(left, below) + at(x, below) + at(right, below);
      next[y * width + x] = (neighbours | at(x, y)) == 3 ? 1 : 0;
    }
  }
}

double copy_seconds(std::size_t bytes, const Workers& workers) {
  const Pages from(bytes, Pages::Use::Dense);
  const Pages to(bytes, Pages::Use::Dense);
  std::memset(from.data(), 1, bytes);  // Unwritten pages are all one page, which is quick to read.
  const std::size_t shares = workers.threads();
  const auto copy_share = [&](std::size_t share, int) {
    const std::size_t first = bytes * share / shares;
    std::memcpy(to.data() + first, from.data() + first, bytes * (share + 1) / shares - first);
  };
  workers.for_each(shares, copy_share);
  return best_seconds(0.05,
                      [&] { return seconds_of([&] { workers.for_each(shares, copy_share); }); });
}

}  // namespace

SoupTiming time_engine(const NewBoard& board, const EngineOptions& options,
                       const BigCount& generations, const Checkpoint& checkpoint) {
  std::unique_ptr<Engine> engine;
  const auto attempt = [&] {
    engine.reset();
    engine = engine_for_board(board, options, checkpoint.stage(0, 0.1));
    const double taken =
        seconds_of([&] { engine->advance(generations, checkpoint.stage(0.1, 1)); });
    checkpoint.throw_if_stopped(1);
    return taken;
  };
  if (options.type->device != nullptr) attempt();  // Its driver compiles the kernels in this one.
  const double seconds = best_seconds(0.4, attempt);
  if (engine->generation() < generations) {
    throw Error("the soup dies out, which leaves nothing to time; try another --random or --size");
  }
  const EngineStats stats = engine->stats();
  return {stats.engine, seconds, stats.memory_bytes, checksum_of(*engine), generations};
}

SoupTiming time_naive_loop(CellSize size, const Soup& soup, const Checkpoint& checkpoint) {
  const CellRect board = CellRect::centred(size);
  std::vector<std::uint8_t> now(size.width * size.height);
  std::vector<std::uint8_t> next(now.size());
  soup.pattern(board).for_each_cell([&](CellPoint cell, std::uint8_t) {
    now[(cell.y - board.y) * size.width + cell.x - board.x] = 1;
  });
  const double seconds = seconds_of([&] {
    for (int generation = 0; generation < bench_generations; ++generation) {
      checkpoint.throw_if_stopped(static_cast<double>(generation) / bench_generations);
      naive_step(now, next, static_cast<int>(size.width), static_cast<int>(size.height));
      now.swap(next);
    }
  });
  PatternBuilder builder;
  for (std::int64_t index = 0; index < std::ssize(now); ++index) {
    if (now[index] != 0) builder.set({board.x + index % size.width, board.y + index / size.width});
  }
  Pattern cells = builder.build();
  return {"naive", seconds, 2 * now.size(),
          checksum_within(cells.bounds(), [&](const CellRect&) { return cells; })};
}

double copied_bytes_per_second(std::size_t buffer_bytes, const Workers& workers) {
  return static_cast<double>(buffer_bytes) / copy_seconds(buffer_bytes, workers);
}

FrameTiming time_frame(const Soup& soup, const Checkpoint& checkpoint) {
  constexpr CellSize size = FrameTiming::size;
  constexpr double frames_per_second = 60;
  const auto engine =
      make_engine({.topology = Topology::torus(size)}, soup, {.workers = Workers(1)}, checkpoint);
  const View view{{CellRect::centred(size).corner(), size.width, size.height}};
  const Pages texture(view.viewport.texel_count() * sizeof(std::uint32_t), Pages::Use::Dense);
  const PixelRows pixels{texture.data(), size.width * sizeof(std::uint32_t)};
  const auto paint_seconds = [&](bool is_richest) {
    const int generations = is_richest ? 16 : 1;
    Painter painter;
    Sample sample;
    const auto paint_next = [&] {
      checkpoint.throw_if_stopped(1);
      engine->advance(generations, {});
      if (is_richest) sample.passed = sample.texels;
      take_sample(*engine, view, sample);
      const Moment moment{static_cast<double>(++sample.revision) / frames_per_second,
                          frames_per_second * generations, is_richest};
      return seconds_of(
          [&] { painter.paint(sample, {.inherited_colours = is_richest}, moment, pixels); });
    };
    paint_next();  // The first frame has no past to blend with.
    return best_seconds(0.2, paint_next);
  };
  return {paint_seconds(false), paint_seconds(true), copy_seconds(texture.size(), Workers(1))};
}

std::uint64_t checksum_of(Engine& engine) {
  return checksum_within(engine.bounds(), [&](const CellRect& band) { return engine.copy(band); });
}

}  // namespace petri
