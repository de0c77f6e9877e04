#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

#include "engines/hashlife/batch.h"
#include "engines/hashlife/descent.h"
#include "life/rule.h"

namespace petri::hashlife {

// docs/engines.md teaches HashLife from the start.
//
// The memoised recursion. A node of 2^level cells a side decides its own middle for 2^(level - 2)
// generations, and remembers one result: for that many, or for the step in hand if that is shorter.
// So a change of step size loses only results of nodes that are large beside one of the two steps.
//
// Its time goes in waiting for memory, so it has no call stack, which would wait for one square at
// a time. Each node in hand is a Task, which waits only for the results that it needs. Whatever is
// ready, at any level, makes up the next Batch of any thread. Threads work in short rounds, between
// which the caller alone may touch the store. A small store is left to a Descent.
class Recursion {
 public:
  Recursion(NodeStore& store, const Rule& rule, Workers workers);

  // The middle of `id` after 2^exponent generations, for an exponent up to level - 2. Every
  // millisecond or two it calls `pause`, which may throw. Throws StoreFull. If it is asked for the
  // same again after either, it carries on from where it was.
  Id advance(Id id, int level, int exponent, bool from_odd, const std::function<void()>& pause);

  // The ids that the last step holds, for a collection to keep and renumber.
  std::vector<Id*> ids_in_hand();

  // Lets go of those.
  void abandon();

  const LeafRule& leaf_rule() const { return rule_; }

  // Rises steadily with the time spent, by one in about this long.
  static constexpr double seconds_for_work = 1e-7;
  std::uint64_t work_done() const { return work_done_ + descent_.work_done(); }

 private:
  void begin(Id id, int level, Step step);
  void run_round();
  void run_lane(int lane);
  bool is_finished() const { return !store_.node(root_).memo.load().is_pending(); }

  NodeStore& store_;
  LeafRule rule_;
  bool alternates_;
  Workers workers_;
  TaskPool tasks_;
  Descent descent_{store_, rule_, workers_.threads()};

  Id root_ = 0;
  Id result_ = 0;
  Step step_;

  int crew_ = 1;  // The lanes of the next round.
  std::atomic<std::uint64_t> work_done_ = 0;
  std::atomic<int> busy_lanes_ = 0;
  alignas(64) std::atomic<bool> round_is_over_ = false;
};

}  // namespace petri::hashlife
