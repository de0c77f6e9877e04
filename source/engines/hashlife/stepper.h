#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "engines/hashlife/node_store.h"

namespace petri::hashlife {

// The memoised recursion. A node of 2^level cells a side decides its own middle for 2^(level - 2)
// generations, and remembers one result: for that many, or for the step in hand if that is shorter.
// So a change of step size loses only results of nodes that are large beside one of the two steps.
//
// A step ends early by an exception. Only finished results are ever stored, so it can simply be
// asked for again, and then finds its way back to where it was.
class Stepper {
 public:
  Stepper(NodeStore& store, const Rule& rule);

  // The middle of `id` after 2^exponent generations, for an exponent up to level - 2. About once a
  // millisecond it calls `pause`, which may throw. Throws StoreFull.
  Id advance(Id id, int level, int exponent, bool from_odd, const std::function<void()>& pause);

  // Hands over what an unfinished step needs, so that collection does not undo its progress.
  std::vector<Id> take_work_in_progress();

  // Rises steadily with the time spent, and is the same on every machine.
  std::uint64_t work_done() const { return work_done_; }

 private:
  // The nine overlapping squares of a node's first stage and the four of its second.
  struct Frame {
    std::array<Id, 9> first{};
    std::array<Id, 4> second{};
  };

  std::uint16_t step_code(int level) const;
  Id compute(Id id, int level);
  template <std::size_t N>
  std::array<Id, N> results_of(const std::array<Id, N>& ids, int level);
  template <std::size_t N>
  void compute_from_leaves(const std::array<Id, N>& ids, unsigned missing);
  Id middle_of(const Quad& quad, int level);

  NodeStore& store_;
  LeafRule rule_;
  bool alternates_;
  std::uint64_t work_per_leaf_;
  std::vector<Frame> frames_;  // By level: the recursion is in one node of each at a time.
  std::uint64_t work_done_ = 0;
  std::uint64_t next_pause_work_ = 0;

  // The step in hand.
  int exponent_ = 0;
  bool from_odd_ = false;
  const std::function<void()>* pause_ = nullptr;
};

}  // namespace petri::hashlife
