#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "life/engine.h"

// Two records of a bounded board, to hold it against later. Both read it a strip at a time, and
// throw Cancelled or a MemoryError.
namespace petri {

// A hash of the 64x64 cells at one place.
struct BlockHash {
  CellPoint corner;
  std::uint32_t hash = 0;

  bool matches(Engine& engine) const;
};

// A hash for each block that has cells, in under a hundredth of an engine's memory. It can prove
// that a board has changed, but not that it is the same.
class BoardHashes {
 public:
  BoardHashes(Engine& engine, const Checkpoint& checkpoint);

  // One of the blocks that are no longer so, as it was. A block that has lost cells is preferred:
  // where a glider has come to will soon be as before, but not where it has left.
  std::optional<BlockHash> find_changed(Engine& engine, const Checkpoint& checkpoint) const;

 private:
  struct Entry {
    std::uint32_t hash;
    std::uint16_t population;
    std::uint8_t column, row;  // In blocks from the strip's corner.
  };

  std::vector<std::pair<CellRect, std::vector<Entry>>> strips_;
};

// Every cell.
class BoardCopy {
 public:
  // It and the engine together keep within the budget. Zero leaves it to what the system has free.
  BoardCopy(Engine& engine, std::uint64_t memory_budget_bytes, const Checkpoint& checkpoint);

  bool matches(Engine& engine, const Checkpoint& checkpoint) const;

 private:
  BigCount population_;
  std::vector<std::pair<CellRect, Pattern>> strips_;
};

}  // namespace petri
