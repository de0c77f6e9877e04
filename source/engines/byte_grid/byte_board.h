#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engines/byte_grid/byte_grid.h"
#include "engines/byte_grid/range_activity.h"
#include "engines/byte_grid/sliced_engine.h"

namespace petri {

// The byte engine on a bounded board: one ByteGrid, with its rows split among the threads.
class ByteBoard final : public SlicedEngine {
 public:
  explicit ByteBoard(EngineSetup setup);

  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override;
  Pattern copy(const CellRect& area) override;
  std::vector<CellRect> parts() override;
  EngineLoad load() override { return {board_.size().area(), board_.size().area()}; }
  EngineStats stats() override;
  CellRect bounds() override;
  std::optional<BigCount> odd_population() override {
    return count_byte_rows(grid_.current(), board_.size(), 1);
  }
  double snapshot_bytes() override;
  void paste(const Pattern& cells, Blend blend) override;
  void clear(const CellRect& area) override;
  void fill(const Soup& soup, const Checkpoint& checkpoint) override;

 private:
  // A 64x64 square on the grid that starts at the board's top left.
  struct Square {
    std::int64_t index;  // Among those visited.
    CellPoint corner;
    CellRect part;  // What is wanted of it, counted from its corner.
  };

  Slice step_slice() override;
  Slice step_rows();
  Slice step_bands(RangeActivity& activity);
  void discard_next();

  ByteRows cells_from(CellPoint corner) const;
  // The columns and rows of the squares that an area of the board overlaps.
  CellRect squares_under(const CellRect& area) const;
  Square square_at(const CellRect& area, std::int64_t index) const;
  std::int64_t sum_over_squares(const CellRect& area,
                                const std::function<std::int64_t(const Square&)>& visit) const;
  void edit(const CellRect& area, Blend blend, const std::function<Block(CellPoint)>& block_at);

  CellRect board_;
  ByteGrid grid_;
  bool ghosts_are_stale_ = false;
  std::optional<RangeActivity> activity_;  // Under a range rule.

  // How many rows or bands of the next generation have been made.
  std::int64_t next_parts_ = 0;
  std::uint64_t next_population_ = 0;
};

}  // namespace petri
