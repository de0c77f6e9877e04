#pragma once

#include <optional>
#include <string>
#include <utility>

#include "game/board/editing/pointer.h"
#include "game/board/navigator.h"
#include "game/input.h"

namespace petri {

// Has frames carry the cells round the pointer, one to a texel: for the lens while its key is held,
// and otherwise for the close-up, if that is kept beside the board.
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

  // Whether the view's own cells are too small to see.
  bool is_close_up_useful() const { return navigator_.camera().zoom().pixels <= 2; }
  // The cells along its side, or 0 for none. True if that is news, which update() passes on.
  bool set_close_up_side(int cells) { return std::exchange(close_up_side_, cells) != cells; }
  // Marks the cells that the close-up shows.
  void draw(Overlay& overlay) const;

  bool escape(Escape kind) override { return kind == Escape::Aid && put_away(); }
  void update(double now_seconds) override;

 private:
  Viewport square_of(int side) const;

  Navigator& navigator_;
  const Pointer& pointer_;
  std::optional<std::string> key_;
  int close_up_side_ = 0;
};

}  // namespace petri
