#pragma once

#include "engines/automatic/switching_engine.h"

namespace petri {

// Stands in for a GPU: the packed engine, on a device that a test can take away, fill or break.
// An EngineType's functions carry no context, so the device's condition is static.
class FlakyDeviceEngine final : public SwitchingEngine {
 public:
  enum class Condition { Sound, Missing, Full, Lost };
  static inline Condition condition = Condition::Sound;

  explicit FlakyDeviceEngine(const EngineSetup& initial)
      : SwitchingEngine(initial, &packed_engine) {
    if (condition == Condition::Missing) throw DeviceError("there is no driver");
    if (condition == Condition::Full) throw MemoryError("the card is full");
  }

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    require_device();
    advance_inner(generations, checkpoint);
  }
  Pattern copy(const CellRect& area) override {
    require_device();
    return SwitchingEngine::copy(area);
  }
  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    require_device();
    SwitchingEngine::sample(viewport, texels);
  }
  // Like a real one, it learns of a failure only by asking the device for something.
  bool has_lost_cells() const override { return has_lost_cells_; }

 private:
  void require_device() {
    has_lost_cells_ = has_lost_cells_ || condition == Condition::Lost;
    if (has_lost_cells_) throw DeviceError("the card stopped working");
  }

  bool has_lost_cells_ = false;
};

inline const EngineType flaky_device_engine{
    .name = "flaky",
    .takes = "bounded boards",
    .runs = [](const Rule&, const Topology& topology) { return topology.is_bounded(); },
    .make = [](const EngineSetup& setup) -> std::unique_ptr<Engine> {
      return std::make_unique<FlakyDeviceEngine>(setup);
    },
    .filled_board_bytes =
        [](const EngineSetup& setup) { return packed_engine.filled_board_bytes(setup); },
    .device =
        [] {
          return EngineDevice{"a flaky card", 1 << 30};
        }};

}  // namespace petri
