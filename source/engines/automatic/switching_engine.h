#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engines/catalogue.h"

namespace petri {

// An engine that passes everything to another, which it can replace between generations.
// Subclasses decide when.
class SwitchingEngine : public Engine {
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
  std::optional<Progress> background_work() const override {
    return switching_ ? switching_ : inner_->background_work();
  }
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
  SwitchingEngine(EngineSetup initial, const EngineType* first_type);

  const EngineType* type() const { return type_; }
  // Up to date even inside advance_inner's checkpoint.
  const BigCount& inner_generation() const { return inner_->generation(); }
  void advance_inner(const BigCount& generations, const Checkpoint& checkpoint);
  // Returns false, with the cells and type() unchanged, if the cells do not fit in memory on that
  // engine. Throws Cancelled, with those unchanged too. The checkpoint is only asked whether to go
  // on.
  bool switch_to(const EngineType* new_type, const Checkpoint& checkpoint = {});

 private:
  void move_into(const EngineType* new_type, const Pattern& cells,
                 const Checkpoint& checkpoint = {});

  const EngineType* type_;
  std::unique_ptr<Engine> inner_;
  std::optional<Progress> switching_;
  bool parked_ = false;  // Whether inner_ is a ParkedEngine, left by a switch that failed.
};

}  // namespace petri
