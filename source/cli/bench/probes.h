#pragma once

#include <cstddef>
#include <cstdint>

#include "cli/board_request.h"

// The measurements behind `petri bench`. Each is the best of as many tries as fit in a short time,
// since other work on the machine can only slow a try down. Each throws Cancelled.
namespace petri {

// A soup is still busy everywhere after this many, so that no engine gains by skipping still areas.
inline constexpr int bench_generations = 256;

struct SoupTiming {
  std::string_view engine;
  double seconds = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t checksum = 0;  // Of the last generation's cells.
  BigCount generations = bench_generations;
};

// It computes every generation, even of a board that repeats.
SoupTiming time_engine(const NewBoard& board, const EngineOptions& options,
                       const BigCount& generations, const Checkpoint& checkpoint);

// Conway's Life on a torus as one would first write it: a byte a cell, eight look-ups each.
SoupTiming time_naive_loop(CellSize size, const Soup& soup, const Checkpoint& checkpoint);

double copied_bytes_per_second(std::size_t buffer_bytes, const Workers& workers);

struct FrameTiming {
  static constexpr CellSize size{1920, 1080};

  double paint_seconds = 0;          // To colour a running soup at a pixel a cell, into a texture.
  double richest_paint_seconds = 0;  // The same with inherited colours, streaks and keep-alive.
  double copy_seconds = 0;           // To copy that texture.
};

FrameTiming time_frame(const Soup& soup, const Checkpoint& checkpoint);

// Depends on the cells and their places, and not on the engine.
std::uint64_t checksum_of(Engine& engine);

}  // namespace petri
