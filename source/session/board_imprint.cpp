#include "session/board_imprint.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <string_view>

#include "base/os/memory.h"
#include "engines/limits.h"

namespace petri {
namespace {

// A whole part in many states would take 4 MiB, which is much beside a board that fits a screen.
void for_each_strip_with_cells(Engine& engine, const Checkpoint& checkpoint,
                               const std::function<void(const CellRect&, Pattern)>& visit) {
  constexpr std::int64_t strip_rows = 4 * Block::side;
  for (const CellRect& part : engine.parts()) {
    for (std::int64_t y = part.y; y < part.bottom(); y += strip_rows) {
      checkpoint.throw_if_stopped(0);
      const CellRect strip = part.intersected({part.x, y, part.width, strip_rows});
      if (Pattern cells = engine.copy(strip); !cells.empty()) visit(strip, std::move(cells));
    }
  }
}

// The same for the same cells, whichever engine they came from.
std::uint32_t hash_of_block(const Block& block) {
  std::uint64_t hash = std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(block.rows.data()), sizeof block.rows});
  if (!block.states.empty()) {
    block.for_each_cell([&](int x, int y, std::uint8_t state) {
      if (state > 1) hash = (hash ^ hash >> 29 ^ (state << 12 | y << 6 | x)) * 0x9E3779B97F4A7C15U;
    });
  }
  return static_cast<std::uint32_t>(hash ^ hash >> 32);
}

std::uint16_t population_of_block(const Block& block) {
  int population = 0;
  for (const std::uint64_t row : block.rows) population += std::popcount(row);
  return population;
}

}  // namespace

bool BlockHash::matches(Engine& engine) const {
  const Pattern cells = engine.copy(CellRect::at(corner, {Block::side, Block::side}));
  return hash_of_block(cells.block_at(corner)) == hash;
}

BoardHashes::BoardHashes(Engine& engine, const Checkpoint& checkpoint) {
  for_each_strip_with_cells(engine, checkpoint, [&](const CellRect& strip, const Pattern& cells) {
    std::vector<Entry> entries;
    entries.reserve(static_cast<std::size_t>(cells.block_count()));
    cells.for_each_block([&](CellPoint corner, const Block& block) {
      entries.push_back({hash_of_block(block), population_of_block(block),
                         static_cast<std::uint8_t>((corner.x - strip.x) / Block::side),
                         static_cast<std::uint8_t>((corner.y - strip.y) / Block::side)});
    });
    strips_.emplace_back(strip, std::move(entries));
  });
}

std::optional<BlockHash> BoardHashes::find_changed(Engine& engine,
                                                   const Checkpoint& checkpoint) const {
  std::optional<BlockHash> changed;
  for (const auto& [strip, entries] : strips_) {
    checkpoint.throw_if_stopped(0);
    const Pattern cells = engine.copy(strip);
    for (const Entry& entry : entries) {
      const CellPoint corner{strip.x + entry.column * Block::side,
                             strip.y + entry.row * Block::side};
      const Block block = cells.block_at(corner);
      if (hash_of_block(block) == entry.hash) continue;
      changed = {corner, entry.hash};
      if (population_of_block(block) < entry.population) return changed;
    }
  }
  return changed;
}

BoardCopy::BoardCopy(Engine& engine, std::uint64_t memory_budget_bytes,
                     const Checkpoint& checkpoint) {
  require_memory(engine.snapshot_bytes(), "a copy of its cells", "close other programs");
  const EngineStats stats = engine.stats();
  population_ = stats.population;
  auto bytes = static_cast<double>(stats.memory_bytes);
  const double foreseen_bytes = bytes + engine.snapshot_bytes();
  for_each_strip_with_cells(engine, checkpoint, [&](const CellRect& strip, Pattern cells) {
    bytes += static_cast<double>(cells.memory_bytes());
    if (!fits_budget(bytes, memory_budget_bytes))
      require_budget(std::max(bytes, foreseen_bytes), memory_budget_bytes, "with a copy it");
    strips_.emplace_back(strip, std::move(cells));
  });
}

// With the same population, it can have no cells outside the strips.
bool BoardCopy::matches(Engine& engine, const Checkpoint& checkpoint) const {
  return engine.stats().population == population_ &&
         std::ranges::all_of(strips_, [&](const auto& strip) {
           checkpoint.throw_if_stopped(0);
           return engine.copy(strip.first) == strip.second;
         });
}

}  // namespace petri
