#pragma once

#include <memory>

#include "engines/choice.h"

namespace petri {

// An engine that passes everything to another, which it can replace between generations.
// Subclasses decide when.
class SwitchingEngine : public Engine {
 public:
  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    inner_->sample(viewport, texels);
  }
  Pattern copy(const CellRect& area) override { return inner_->copy(area); }
  EngineStats stats() override { return inner_->stats(); }
  CellRect bounds() override { return inner_->bounds(); }
  void paste(const Pattern& cells, Blend blend) override { inner_->paste(cells, blend); }
  void clear(const CellRect& area) override { inner_->clear(area); }
  void fill(const Soup& soup, const Checkpoint& checkpoint) override {
    inner_->fill(soup, checkpoint);
  }

 protected:
  SwitchingEngine(EngineSetup initial, EngineKind first_kind);

  EngineKind kind() const { return kind_; }
  // Up to date even inside advance_inner's checkpoint.
  const BigCount& inner_generation() const { return inner_->generation(); }
  void advance_inner(const BigCount& generations, const Checkpoint& checkpoint);
  // Returns false, with the cells and kind() unchanged, if the cells do not fit in memory on that
  // engine.
  bool switch_to(EngineKind new_kind);

 private:
  void move_into(EngineKind new_kind, const Pattern& cells);

  EngineKind kind_;
  std::unique_ptr<Engine> inner_;
  bool parked_ = false;  // Whether inner_ is a ParkedEngine, left by a switch that failed.
};

}  // namespace petri
