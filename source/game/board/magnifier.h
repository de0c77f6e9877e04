#pragma once

#include <optional>
#include <string>
#include <utility>

#include "game/board/editing/pointer.h"
#include "game/board/navigator.h"
#include "game/input.h"

namespace petri {

// Has frames carry the cells round the pointer, one to a texel, while its key is held.
class Magnifier : public Part {
 public:
  Magnifier(Navigator& navigator, const Pointer& pointer)
      : navigator_(navigator), pointer_(pointer) {}

  bool is_on() const { return key_.has_value(); }
  // With no key, it stays until it is put away.
  void hold(std::string key) { key_ = std::move(key); }
  // False if it was not on.
  bool put_away() { return std::exchange(key_, std::nullopt).has_value(); }
  void handle(const KeyReleased& event) {
    if (key_ == event.key) put_away();
  }

  bool escape(Escape kind) override { return kind == Escape::Aid && put_away(); }

  void update(double /*now_seconds*/) override {
    const Camera& camera = navigator_.camera();
    if (!key_) return navigator_.set_lens({});
    // Odd, so that the pointer's cell is in the middle, and few enough to be larger than they are.
    const int side = std::clamp(64 / camera.zoom().pixels, 4, 48) | 1;
    const CellPoint middle =
        pointer_.cell().value_or(camera.topology().fold(camera.centre()).value_or(camera.centre()));
    const bool wraps = camera.topology().is_plain_torus();
    navigator_.set_lens({{middle - CellPoint{side / 2, side / 2}, side, side}, wraps, wraps});
  }

 private:
  Navigator& navigator_;
  const Pointer& pointer_;
  std::optional<std::string> key_;
};

}  // namespace petri
