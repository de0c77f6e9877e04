#include "simulation/runner/held_pour.h"

#include <utility>

namespace petri {

void HeldPour::move(const PourMove& move, Sequence request) {
  if (!spot_) ++count_;
  spot_ = {move.spout, move.to, move.to};
  due_.moves.push_back(move);
  last_request_ = request;
}

void HeldPour::release() {
  spot_.reset();
  due_ = {};
}

Poured HeldPour::take() {
  if (!spot_) return {};
  if (due_.moves.empty()) due_.moves.push_back(*spot_);
  taken_through_ = last_request_;
  return std::exchange(due_, {.round = due_.round + 1});
}

}  // namespace petri
