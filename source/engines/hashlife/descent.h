#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engines/hashlife/batch.h"

namespace petri::hashlife {

// The recursion on the call stack of one thread, a few nodes of a level at a time. While the store
// fits the cache, or each result needs the one before, there is no waiting to overlap, and this is
// spared the bookkeeping of tasks.
class Descent {
 public:
  Descent(NodeStore& store, const LeafRule& rule, int threads)
      : store_(store), rule_(rule), has_other_threads_(threads > 1) {}

  // Gives `id` its result, unless tasks are or become quicker. No node may be
  // pending. Whatever `pause` or the store throws, the results so far are kept.
  void run(Id id, int level, Step step, const std::function<void()>& pause);

  std::uint64_t work_done() const { return work_done_; }

 private:
  static constexpr std::size_t most_nodes = 32;

  // The nodes in hand at one level, and the squares of the level below that they ask about.
  struct Level {
    std::array<Id, most_nodes> nodes;
    std::size_t count = 0;
    // By an id's low byte, where in `nodes` it was last put.
    std::array<std::uint8_t, 256> places;
    std::array<Id, 9 * most_nodes> squares;
    std::array<Id, 9 * most_nodes> results;
  };

  bool suits_tasks() const;
  void find_results(std::span<const Id> ids, int level, Id* results);
  void compute(Level& batch, int level);
  void run_first_stage(Level& batch, int level);
  void run_second_stage(Level& batch, int level);
  void cut_middles(Level& batch, int level);

  NodeStore& store_;
  const LeafRule& rule_;
  bool has_other_threads_;
  Step step_;
  const std::function<void()>* pause_ = nullptr;
  std::vector<Level> levels_;
  std::array<Quad, 5 * most_nodes> quads_{};
  std::array<Leaf, 4 * most_nodes> leaves_{};
  std::uint64_t work_done_ = 0;
  std::uint64_t next_pause_work_ = 0;
  std::size_t recent_nodes_ = 0;
  std::size_t recent_batches_ = 0;
  int overflows_ = 0;
};

}  // namespace petri::hashlife
