#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "base/os/files.h"
#include "cli/observed_run.h"

namespace petri {

// The file of --population-csv: a heading, then "generation,population" a line.
class PopulationCsv {
 public:
  static constexpr std::uint64_t max_rows = (1 << 20) + 1;

  explicit PopulationCsv(const std::string& path) : file_(path) {}

  void add_row(const ObservedRun& run) {
    unwritten_ +=
        run.generation().to_string() + ',' + run.engine().counted_population().to_string() + '\n';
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
