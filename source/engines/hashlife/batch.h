#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engines/hashlife/node_store.h"
#include "engines/hashlife/task_pool.h"

namespace petri::hashlife {

// A step of 2^exponent generations.
struct Step {
  int exponent = 0;
  // Parity is the same all through a step: any stage that another follows is of even length.
  bool from_odd = false;

  friend bool operator==(const Step&, const Step&) = default;

  // What a Memo at this level must say.
  std::uint32_t code(int level) const {
    return 2 * std::min(exponent, level - 2) + (from_odd ? 2 : 1);
  }
};

// The five squares that lie across the borders of four.
inline std::array<Quad, 5> squares_between(const NodeStore& store, const Quad& children) {
  const Quad nw = store.node(children[0]).children;
  const Quad ne = store.node(children[1]).children;
  const Quad sw = store.node(children[2]).children;
  const Quad se = store.node(children[3]).children;
  return {{{nw[1], ne[0], nw[3], ne[2]},
           {nw[2], nw[3], sw[0], sw[1]},
           {nw[3], ne[2], sw[1], se[0]},
           {ne[2], ne[3], se[0], se[1]},
           {sw[1], se[0], sw[3], se[2]}}};
}

// The four squares that nine make, three by three.
inline std::array<Quad, 4> groups_of(const std::array<Id, 9>& nine) {
  return {{{nine[0], nine[1], nine[3], nine[4]},
           {nine[1], nine[2], nine[4], nine[5]},
           {nine[3], nine[4], nine[6], nine[7]},
           {nine[4], nine[5], nine[7], nine[8]}}};
}

// The quadrants of four nodes that meet in their middle.
inline Quad innermost_of(const NodeStore& store, const Quad& nodes) {
  const auto inner = [&](int corner) { return store.node(nodes[corner]).children[3 - corner]; };
  return {inner(0), inner(1), inner(2), inner(3)};
}

// The cells of four leaves that meet in their middle.
inline void cut_middle(const LeafRule& rule, const NodeStore& store, const Quad& leaves,
                       Leaf& middle) {
  if (differ(leaves, {})) return advance_leaves(rule, store.leaves(leaves), 0, false, middle);
  middle = {};
}

// Takes ready tasks through their next stage side by side, so that their waits for memory overlap.
class Batch {
 public:
  Batch(NodeStore& store, TaskPool& tasks, const LeafRule& rule, Step step, int lane)
      : store_(store), tasks_(tasks), rule_(rule), step_(step), lane_(lane) {}

  // Pushes the tasks that have become ready, and returns a measure of the time that it took. If it
  // throws StoreFull or IndexFull, the tasks are as they were.
  std::uint64_t run(std::span<const TaskNumber> numbers);

 private:
  bool is_short(int level) const { return step_.exponent < level - 2; }

  // The batch's tasks of one stage. Going a stage at a time spares the CPU many wrong guesses.
  std::span<const TaskNumber> at(Task::Stage stage) const {
    const auto index = static_cast<std::size_t>(stage);
    return {by_stage_[index].data(), stage_counts_[index]};
  }

  void prefetch() const;
  void list_squares();

  void list_middle(const Quad& group, int level);
  void move_on();
  void list(const Quad& quad) { quads_[quad_count_++] = quad; }
  template <std::size_t N>
  void ask(TaskNumber number, const std::array<Id, N>& squares, Task::Stage next_stage);
  void wait_for(Id square, int level, std::uint32_t waiter);
  void finish(TaskNumber number, Id result);
  void deliver(std::uint32_t waiter, Id result);
  void make_ready(TaskNumber number);

  NodeStore& store_;
  TaskPool& tasks_;
  const LeafRule& rule_;
  Step step_;
  int lane_;

  std::array<std::array<TaskNumber, TaskPool::max_batch>, Task::stages> by_stage_;
  std::array<std::size_t, Task::stages> stage_counts_{};

  // The squares that the tasks need ids for, in that order.
  std::array<Leaf, 4 * TaskPool::max_batch> leaves_;
  std::array<Quad, 5 * TaskPool::max_batch> quads_;
  std::array<Id, 4 * TaskPool::max_batch> leaf_ids_;
  std::array<Id, 5 * TaskPool::max_batch> quad_ids_;
  std::size_t leaf_count_ = 0;
  std::size_t quad_count_ = 0;

  std::array<TaskNumber, 9 * TaskPool::max_batch> ready_;
  std::size_t ready_count_ = 0;
};

}  // namespace petri::hashlife
