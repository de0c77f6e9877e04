#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/bench/probes.h"
#include "engines/packed/packed_engine.h"

namespace petri {

struct BenchRow {
  CellSize size;
  int threads = 1;
  SoupTiming timing;
  // The most that this machine could do with the engine's method, where that is known.
  std::optional<double> limit_updates_per_second;

  double generations_per_second() const { return timing.generations.to_double() / timing.seconds; }
  double updates_per_second() const { return size.area() * generations_per_second(); }
  std::optional<double> share_of_limit() const {
    if (!limit_updates_per_second) return std::nullopt;
    return updates_per_second() / *limit_updates_per_second;
  }
};

struct BenchReport {
  std::string cpu;
  std::string instruction_set;
  std::optional<std::string> device;  // If the engine runs on one.
  std::string rule;
  Soup soup;
  BigCount generations;
  std::vector<BenchRow> rows;

  BenchRow naive;
  double copied_bytes_per_second = 0;
  packed::Limits packed_limits;
  FrameTiming frame;
  std::vector<std::string> left_out;  // Why, a line each.
};

// The parts of the table: two lines on what was measured, and the headings and each case in
// columns.
std::vector<std::string> bench_notes(const BenchReport& report);
std::vector<std::vector<std::string>> bench_columns(const BenchReport& report);

std::string bench_table(const BenchReport& report);
std::string bench_json(const BenchReport& report);

}  // namespace petri
