#pragma once

#include <cstdint>
#include <vector>

#include "formats/read/reading.h"

namespace petri {

// Runs that cross many blocks, gathered into a tree in which the equal blocks along them are one
// node. So they cost time and memory by their number, whatever their length.
class LongRuns {
 public:
  // Columns and bands count blocks, from the pattern's origin.
  struct Run {
    std::int64_t first_column = 0;
    std::int64_t end_column = 0;
    int row = 0;  // Within the band.
    std::uint8_t state = 0;
  };

  explicit LongRuns(Reading& reading) : reading_(reading) {}

  void add(const Run& run) { runs_.push_back(run); }
  // The runs since the last call lie in this band, which is below the earlier ones. Returns how
  // many blocks all the runs so far cross.
  std::uint64_t close_band(std::int64_t band);
  Pattern build(CellPoint origin);

 private:
  // Equal squares side by side, counted in squares of their own size.
  struct Stretch {
    std::int64_t first = 0;
    std::int64_t end = 0;
    NodePtr node;
  };
  struct Row {
    std::int64_t index = 0;
    std::vector<Stretch> stretches;  // From the left.
  };

  static NodePtr node_at(const Row& row, std::int64_t column);
  std::vector<Stretch> parents_of(const Row& north, const Row& south, int level);

  Reading& reading_;
  std::vector<Run> runs_;
  std::vector<Row> rows_;
  std::uint64_t blocks_ = 0;
};

}  // namespace petri
