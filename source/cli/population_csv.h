#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "base/big_count.h"
#include "base/os/files.h"

namespace petri {

// The file of --population-csv: a heading, then "generation,population" a line.
class PopulationCsv {
 public:
  static constexpr std::uint64_t max_rows = (1 << 20) + 1;

  explicit PopulationCsv(const std::string& path) : file_(path) {}

  void add_row(const BigCount& generation, const BigCount& population) {
    unwritten_ += generation.to_string() + ',' + population.to_string() + '\n';
    if (unwritten_.size() >= 4096) flush();
  }

  void finish() {
    flush();
    file_.commit();
  }

 private:
  void flush() { file_.write(std::exchange(unwritten_, {})); }

  SafeFile file_;
  std::string unwritten_ = "generation,population\n";
};

}  // namespace petri
