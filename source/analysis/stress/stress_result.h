#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/geometry.h"

namespace petri {

// A check that found wrong cells.
struct StressFault {
  double seconds = 0;
  std::uint64_t generation = 0;
  std::uint64_t cells = 0;
  // Amid them, or amid one patch of them, counted from the board's top left.
  CellPoint place;
};

// Of a stress test, or of as much of it as has been done.
struct StressResult {
  static constexpr std::size_t most_faults = 100;

  std::string engine;
  std::optional<std::string> device;  // If the engine runs on one.
  std::string cpu;
  std::string instruction_set;
  int threads = 1;
  CellSize size;
  double memory_bytes = 0;

  double planned_seconds = 0;
  double seconds = 0;
  std::uint64_t generations = 0;
  double updates_per_second = 0;
  std::vector<double> samples;  // See RateLog.

  std::uint64_t checks = 0;
  std::uint64_t failed_checks = 0;
  std::uint64_t wrong_cells = 0;
  std::vector<StressFault> faults;  // The first so many.
  std::string failure;              // Why the engine could not go on, if so.

  bool has_failed() const { return failed_checks > 0 || !failure.empty(); }
};

// The words that the terminal, the window and the picture share.

// To three figures: "243 billion", "1.25 trillion".
std::string spoken_rate(double per_second);
// "45 s", "2 min 5 s", "1 h 30 min".
std::string spoken_duration(double seconds);
// "1 min 38 s left".
std::string stress_time_left(const StressResult& result);
// "No errors in 42 checks".
std::string stress_verdict(const StressResult& result);
std::string fault_text(const StressFault& fault);
// Labels and their values.
std::vector<std::pair<std::string, std::string>> stress_facts(const StressResult& result);
// "Petri 3.0.0 stress test".
std::string stress_title();
// All of it, to print or to post.
std::string stress_text(const StressResult& result);

}  // namespace petri
