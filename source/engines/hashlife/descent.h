#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engines/hashlife/batch.h"

namespace petri::hashlife {

// The recursion on the call stack of one thread, a few nodes of a level at a time. While the store
// fits the cache there is no waiting to overlap, and this is spared the bookkeeping of tasks.
class Descent {
 public:
  Descent(NodeStore& store, const LeafRule& rule) : store_(store), rule_(rule) {}

  // Gives `id` its result, unless the store is or becomes too large for that to pay. No node may be
  // pending. Whatever `pause` or the store throws, the results so far are kept.
  void run(Id id, int level, Step step, const std::function<void()>& pause);

  std::uint64_t work_done() const { return work_done_; }

 private:
  static constexpr std::size_t most_nodes = 32;

  struct Level {
    std::array<Id, most_nodes> nodes;
    std::size_t count = 0;
    std::array<Id, 9 * most_nodes> squares;
  };

  void find_results(std::span<const Id> ids, int level);
  void compute(Level& batch, int level);
  void run_first_stage(Level& batch, int level);
  void run_second_stage(Level& batch, int level);
  Id middle_of(const Quad& quad, int level);
  Id result_of(Id id) const { return store_.node(id).memo.result(); }
  template <typename Cells>
  void intern(const Cells* squares, std::size_t count, Id* ids);

  NodeStore& store_;
  const LeafRule& rule_;
  Step step_;
  const std::function<void()>* pause_ = nullptr;
  std::vector<Level> levels_;
  std::array<Quad, 5 * most_nodes> quads_{};
  std::uint64_t work_done_ = 0;
  std::uint64_t next_pause_work_ = 0;
  int overflows_ = 0;
};

}  // namespace petri::hashlife
