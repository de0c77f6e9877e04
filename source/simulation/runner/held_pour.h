#pragma once

#include <cstdint>
#include <optional>

#include "session/history/poured.h"
#include "simulation/frame.h"

namespace petri {

// Where the pour tool is held, and the way that it has come since it last poured.
class HeldPour {
 public:
  // The first move after a release begins another pour.
  void move(const PourMove& move, Sequence request);
  void release();

  bool is_held() const { return spot_.has_value(); }
  bool adds_life() const { return spot_ && !spot_->spout->clears; }
  // For History. It is 0 unless the tool is held.
  std::uint64_t id() const { return is_held() ? count_ : 0; }

  // What is due now: the way that it has come, or else the spot where it stands.
  Poured take();
  Sequence taken_through() const { return taken_through_; }

 private:
  std::optional<PourMove> spot_;
  Poured due_;
  std::uint64_t count_ = 0;
  Sequence last_request_ = 0;
  Sequence taken_through_ = 0;
};

}  // namespace petri
