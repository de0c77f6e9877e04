#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/shape.h"
#include "base/checkpoint.h"

namespace petri::analysis {

// What an object is called whatever its place, phase and orientation. Under a rule with two states
// this is its canonical apgcode. With more it has a part for each bit of the state, which serves to
// tell objects apart but is no code that another program reads.
class CanonicalCode {
 public:
  // `first` is one of its phases, on the plane.
  CanonicalCode(const World& first, std::int64_t period, bool moves);

  // Each must be added, in any order.
  void add_phase(const Cells& cells, bool is_odd_generation);
  std::string text() const { return prefix_ + least_; }
  // Of the ways that it flies when it is turned, the one furthest east and then south.
  CellPoint usual_way(CellPoint displacement) const;

  // x becomes a x + b y, and y becomes c x + d y.
  struct Symmetry {
    int a, b, c, d;
  };

 private:
  Rule rule_;
  std::vector<Symmetry> symmetries_;
  std::string prefix_;
  std::string least_;
};

// Of a world that comes back after `period` generations. Nothing if it would take seconds, or if
// the object works only on its own board. Throws Cancelled.
std::optional<std::string> apgcode_of(const World& world, std::int64_t period,
                                      const Checkpoint& checkpoint);

}  // namespace petri::analysis
