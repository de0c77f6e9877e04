#pragma once

#include <string_view>
#include <utility>

#include "life/engine.h"
#include "life/pattern_ops.h"

namespace petri {

// Keeps the cells as a bare Pattern while no real engine holds them, so that they can still be
// seen, edited and saved when none has room. It cannot advance.
class ParkedEngine final : public Engine {
 public:
  // `name` is that of the engine that last held the cells.
  ParkedEngine(EngineSetup initial, Pattern cells, std::string_view name)
      : Engine(std::move(initial)), cells_(std::move(cells)), name_(name) {}

  void advance(const BigCount& /*generations*/, const Checkpoint& /*checkpoint*/) override {
    throw MemoryError("no engine has room for the pattern", Obstacle::MemoryBudget);
  }
  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    petri::sample(cells_, viewport, texels);
  }
  Pattern copy(const CellRect& area) override { return cropped(cells_, area); }
  EngineStats stats() override { return {name_, cells_.population(), cells_.memory_bytes()}; }
  CellRect bounds() override { return cells_.bounds(); }
  EnginePacing pacing() const override { return {}; }
  double snapshot_bytes() override { return static_cast<double>(cells_.memory_bytes()); }
  void paste(const Pattern& cells, Blend blend) override {
    cells_ = blended(cells_, cropped(cells, topology().rect()), blend);
  }
  void clear(const CellRect& area) override { paste(copy(area), Blend::Erase); }
  void fill(const Soup& soup, const Checkpoint& /*checkpoint*/) override {
    cells_ = soup.pattern(topology().rect());
  }

 private:
  Pattern cells_;
  std::string_view name_;
};

}  // namespace petri
