#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engines/hashlife/node_store.h"

namespace petri::hashlife {

// The memoised recursion. A node of 2^level cells a side decides its own middle for 2^(level - 2)
// generations, and remembers one result: for that many, or for the step in hand if that is shorter.
// So a change of step size loses only results of nodes that are large beside one of the two steps.
//
// A step ends early by an exception. Only finished results are ever stored, so it can simply be
// asked for again, and then finds its way back to where it was.
class Recursion {
 public:
  Recursion(NodeStore& store, const Rule& rule);

  // The middle of `id` after 2^exponent generations, for an exponent up to level - 2. About once a
  // millisecond it calls `pause`, which may throw. Throws StoreFull.
  Id advance(Id id, int level, int exponent, bool from_odd, const std::function<void()>& pause);

  // Hands over what an unfinished step needs, so that collection does not undo its progress.
  std::vector<Id> take_work_in_progress();

  // Rises steadily with the time spent, and is the same on every machine.
  std::uint64_t work_done() const { return work_done_; }

 private:
  static constexpr std::size_t max_batch = NodeStore::max_searches / 5;

  // Nodes of one level that are worked on side by side, so that their waits for memory overlap.
  struct Batch {
    std::array<Id, max_batch> nodes{};
    std::size_t size = 0;
    // The nine overlapping squares of the first stage: every node's children, then for every node
    // the five squares between them.
    std::array<Id, 9 * max_batch> first{};
    // The four squares of each node's second stage.
    std::array<Id, 4 * max_batch> second{};
  };

  std::uint16_t step_code(int level) const;
  void find_results(std::span<const Id> ids, int level);
  void compute(Batch& batch, int level);
  void run_kernels(const Batch& batch, Id* results);
  void run_first_stage(Batch& batch, int level);
  void run_second_stage(Batch& batch, int level);
  template <std::size_t N>
  std::array<Id, N> results_of(const Id* ids) const;
  Id middle_of(const Quad& quad, int level);

  NodeStore& store_;
  LeafRule rule_;
  bool alternates_;
  std::uint64_t work_per_leaf_;
  std::vector<Batch> batches_;               // By level: the recursion is in one of each at a time.
  std::array<Quad, 5 * max_batch> quads_{};  // On their way from one stage to the next.
  std::uint64_t work_done_ = 0;
  std::uint64_t next_pause_work_ = 0;

  // The step in hand.
  int exponent_ = 0;
  bool from_odd_ = false;
  const std::function<void()>* pause_ = nullptr;
};

}  // namespace petri::hashlife
