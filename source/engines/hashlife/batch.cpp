#include "engines/hashlife/batch.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

namespace petri::hashlife {

static_assert(5 * Tasks::max_batch <= NodeStore::max_searches);

std::uint64_t Batch::run(std::span<const TaskNumber> numbers) {
  for (const TaskNumber number : numbers) prefetch(tasks_[number]);
  next_leaf_ = next_quad_ = 0;
  for (const TaskNumber number : numbers) list_squares(tasks_[number]);
  store_.intern_all({quads_.data(), next_quad_}, quad_ids_.data(), lane_);
  store_.intern_all({leaves_.data(), next_leaf_}, leaf_ids_.data(), lane_);

  next_leaf_ = next_quad_ = 0;
  for (const TaskNumber number : numbers) move_on(number);
  tasks_.push(lane_, {ready_.data(), std::exchange(ready_count_, 0)});
  return numbers.size() + next_leaf_ * (rule_.counts ? 4 : 64);
}

void Batch::prefetch(const Task& task) const {
  const auto fetch = [&](std::span<const Id> squares, int level) {
    for (const Id id : squares)
      level == Leaf::level ? store_.prefetch_leaf(id) : store_.prefetch_node(id);
  };
  if (task.stage == Task::Stage::Split) fetch(store_.node(task.node).children, task.level - 1);
  if (task.stage == Task::Stage::Group && is_short(task)) fetch(task.results, task.level - 2);
}

void Batch::list_squares(const Task& task) {
  const auto list = [&](const Quad& quad) { quads_[next_quad_++] = quad; };
  const std::array<Id, 9>& has = task.results;
  if (task.stage == Task::Stage::Join) return list({has[0], has[1], has[2], has[3]});

  if (task.stage == Task::Stage::Group) {
    const std::array<Quad, 4> groups{{{has[0], has[1], has[3], has[4]},
                                      {has[1], has[2], has[4], has[5]},
                                      {has[3], has[4], has[6], has[7]},
                                      {has[4], has[5], has[7], has[8]}}};
    if (is_short(task)) return list_middles(groups, task.level - 2);
    for (const Quad& group : groups) list(group);
    return;
  }

  const Quad& children = store_.node(task.node).children;
  if (task.level == lowest_level) {
    const int generations = 1 << std::min(step_.exponent, lowest_level - 2);
    return advance_leaves(rule_, store_.leaves(children), generations, step_.from_odd,
                          leaves_[next_leaf_++]);
  }
  const Quad nw = store_.node(children[0]).children;
  const Quad ne = store_.node(children[1]).children;
  const Quad sw = store_.node(children[2]).children;
  const Quad se = store_.node(children[3]).children;
  list({nw[1], ne[0], nw[3], ne[2]});
  list({nw[2], nw[3], sw[0], sw[1]});
  list({nw[3], ne[2], sw[1], se[0]});
  list({ne[2], ne[3], se[0], se[1]});
  list({sw[1], se[0], sw[3], se[2]});
}

// `level` is that of the squares in each group.
void Batch::list_middles(const std::array<Quad, 4>& groups, int level) {
  for (const Quad& group : groups) {
    if (level > Leaf::level) {
      const auto inner = [&](int at) { return store_.node(group[at]).children[3 - at]; };
      quads_[next_quad_++] = {inner(0), inner(1), inner(2), inner(3)};
    } else if (group == Quad{}) {
      leaves_[next_leaf_++] = {};
    } else {
      advance_leaves(rule_, store_.leaves(group), 0, false, leaves_[next_leaf_++]);
    }
  }
}

void Batch::move_on(TaskNumber number) {
  Task& task = tasks_[number];
  const auto next_quads = [&](std::size_t count) {
    return &quad_ids_[std::exchange(next_quad_, next_quad_ + count)];
  };
  const auto next_leaves = [&](std::size_t count) {
    return &leaf_ids_[std::exchange(next_leaf_, next_leaf_ + count)];
  };
  if (task.stage == Task::Stage::Join) return finish(number, *next_quads(1));
  if (task.level == lowest_level) return finish(number, *next_leaves(1));

  if (task.stage == Task::Stage::Split) {
    const auto [nw, ne, sw, se] = store_.node(task.node).children;
    const Id* const between = next_quads(5);
    ask<9>(number, {nw, between[0], ne, between[1], between[2], between[3], sw, between[4], se},
           Task::Stage::Group);
  } else if (is_short(task)) {
    std::copy_n(task.level - 2 == Leaf::level ? next_leaves(4) : next_quads(4), 4,
                task.results.begin());
    task.stage = Task::Stage::Join;
    make_ready(number);
  } else {
    const Id* const groups = next_quads(4);
    ask<4>(number, {groups[0], groups[1], groups[2], groups[3]}, Task::Stage::Join);
  }
}

// From its last wait_for on, the task may be in another thread's hands.
template <std::size_t N>
[[gnu::always_inline]] inline void Batch::ask(TaskNumber number, const std::array<Id, N>& squares,
                                              Task::Stage next_stage) {
  Task& task = tasks_[number];
  const int level = task.level - 1;
  const std::uint32_t code = step_.code(level);

  // No branch could guess which are missing.
  unsigned missing = 0;
  unsigned newly_reused = 0;
#pragma GCC unroll 9
  for (std::size_t slot = 0; slot < N; ++slot) {
    const Memo memo = store_.node(squares[slot]).memo.load();
    const unsigned is_known = memo.step() == code ? 1 : 0;
    task.results[slot] = memo.result() & -static_cast<Id>(is_known);
    missing |= (~is_known & unsigned{squares[slot] != 0}) << slot;
    newly_reused |= (is_known & unsigned{!memo.is_reused()}) << slot;
  }
  for (; newly_reused != 0; newly_reused &= newly_reused - 1) {
    const int slot = std::countr_zero(newly_reused);
    store_.node(squares[slot]).memo.store(Memo::known(code, task.results[slot]).reused());
  }

  task.stage = next_stage;
  if (missing == 0) return make_ready(number);
  task.missing = missing;
  for (; missing != 0; missing &= missing - 1) {
    const int slot = std::countr_zero(missing);
    wait_for(squares[slot], level, number * Task::waiters_each + slot);
  }
}

// The first to want a square starts its task.
void Batch::wait_for(Id square, int level, std::uint32_t waiter) {
  Memo& memo = store_.node(square).memo;
  Memo seen = memo.load();
  do {
    if (seen.step() == step_.code(level)) return deliver(waiter, seen.result());
    tasks_[waiter / Task::waiters_each].next_waiters[waiter % Task::waiters_each] = seen.waiter();
  } while (!memo.compare_exchange(seen, Memo::pending(waiter)));
  if (!seen.is_pending()) make_ready(tasks_.start(lane_, square, level));
}

void Batch::finish(TaskNumber number, Id result) {
  const Task& task = tasks_[number];
  const Memo known = Memo::known(step_.code(task.level), result);
  for (std::uint32_t waiter = store_.node(task.node).memo.exchange(known).waiter(); waiter != 0;) {
    const std::uint32_t next =
        tasks_[waiter / Task::waiters_each].next_waiters[waiter % Task::waiters_each];
    deliver(std::exchange(waiter, next), result);
  }
  tasks_.end(lane_, number);
}

void Batch::deliver(std::uint32_t waiter, Id result) {
  const TaskNumber number = waiter / Task::waiters_each;
  const std::uint32_t slot = waiter % Task::waiters_each;
  Task& task = tasks_[number];
  task.results[slot] = result;
  if (std::atomic_ref(task.missing).fetch_sub(1U << slot, std::memory_order_acq_rel) == 1U << slot)
    make_ready(number);
}

void Batch::make_ready(TaskNumber number) {
  if (ready_count_ == ready_.size())
    tasks_.push(lane_, {ready_.data(), std::exchange(ready_count_, 0)});
  ready_[ready_count_++] = number;
}

}  // namespace petri::hashlife
