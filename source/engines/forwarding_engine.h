#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "life/engine.h"

namespace petri {

// An engine whose cells are in another. Subclasses say how that one is advanced.
class ForwardingEngine : public Engine {
 public:
  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    inner_->sample(viewport, texels);
  }
  Pattern copy(const CellRect& area) override { return inner_->copy(area); }
  bool sample_activity(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    return inner_->sample_activity(viewport, texels);
  }
  std::vector<CellRect> parts() override { return inner_->parts(); }
  EngineLoad load() override { return inner_->load(); }
  std::optional<Progress> background_work() const override { return inner_->background_work(); }
  bool has_lost_cells() const override { return inner_->has_lost_cells(); }
  EngineStats stats() override { return inner_->stats(); }
  CellRect bounds() override { return inner_->bounds(); }
  std::optional<BigCount> odd_population() override { return inner_->odd_population(); }
  EnginePacing pacing() const override { return inner_->pacing(); }
  double snapshot_bytes() override { return inner_->snapshot_bytes(); }
  void paste(const Pattern& cells, Blend blend) override { inner_->paste(cells, blend); }
  void clear(const CellRect& area) override { inner_->clear(area); }
  void fill(const Soup& soup, const Checkpoint& checkpoint) override {
    inner_->fill(soup, checkpoint);
  }

 protected:
  // A subclass's constructor sets `inner_`.
  explicit ForwardingEngine(EngineSetup initial) : Engine(std::move(initial)) {}

  std::unique_ptr<Engine> inner_;
};

}  // namespace petri
