#include "engines/hashlife/batch.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

namespace petri::hashlife {

static_assert(5 * TaskPool::max_batch <= NodeStore::max_searches);

std::uint64_t Batch::run(std::span<const TaskNumber> numbers) {
  stage_counts_ = {};
  for (const TaskNumber number : numbers) {
    const auto stage = static_cast<std::size_t>(tasks_[number].stage);
    by_stage_[stage][stage_counts_[stage]++] = number;
  }
  prefetch();
  list_squares();
  store_.intern_all({quads_.data(), quad_count_}, quad_ids_.data(), lane_);
  store_.intern_all({leaves_.data(), leaf_count_}, leaf_ids_.data(), lane_);
  move_on();
  tasks_.push(lane_, {ready_.data(), std::exchange(ready_count_, 0)});
  return numbers.size() + leaf_count_ * rule_.work_for_a_leaf();
}

[[gnu::always_inline]] inline void Batch::prefetch() const {
  for (const TaskNumber number : at(Task::Stage::Cells)) {
    for (const Id id : store_.node(tasks_[number].node).children) store_.prefetch_leaf(id);
  }
  for (const TaskNumber number : at(Task::Stage::Split)) {
    for (const Id id : store_.node(tasks_[number].node).children) store_.prefetch_node(id);
  }
  for (const TaskNumber number : at(Task::Stage::Middles)) {
    store_.prefetch_squares(tasks_[number].results, tasks_[number].level - 2);
  }
}

// Those that have nothing to wait for go first.
void Batch::list_squares() {
  leaf_count_ = quad_count_ = 0;
  for (const TaskNumber number : at(Task::Stage::Join)) {
    const std::array<Id, 9>& has = tasks_[number].results;
    list({has[0], has[1], has[2], has[3]});
  }
  for (const TaskNumber number : at(Task::Stage::Group)) {
#pragma GCC unroll 4
    for (const Quad& group : groups_of(tasks_[number].results)) list(group);
  }
  for (const TaskNumber number : at(Task::Stage::Cells)) {
    const LeafSquare square = store_.leaves(store_.node(tasks_[number].node).children);
    advance_leaves(rule_, square, 1 << std::min(step_.exponent, store_.leaf_level() - 1),
                   step_.from_odd, leaves_[leaf_count_++]);
  }
  for (const TaskNumber number : at(Task::Stage::Split)) {
#pragma GCC unroll 5
    for (const Quad& square : squares_between(store_, store_.node(tasks_[number].node).children))
      list(square);
  }
  for (const TaskNumber number : at(Task::Stage::Middles)) {
    const Task& task = tasks_[number];
    for (const Quad& group : groups_of(task.results)) list_middle(group, task.level - 2);
  }
}

// `level` is that of the squares in the group.
void Batch::list_middle(const Quad& group, int level) {
  if (level > store_.leaf_level()) {
    list(innermost_of(store_, group));
  } else {
    cut_middle(rule_, store_, group, leaves_[leaf_count_++]);
  }
}

void Batch::move_on() {
  const Id* quads = quad_ids_.data();
  const Id* leaves = leaf_ids_.data();
  for (const TaskNumber number : at(Task::Stage::Join)) finish(number, *quads++);
  for (const TaskNumber number : at(Task::Stage::Group)) {
    ask<4>(number, {quads[0], quads[1], quads[2], quads[3]}, Task::Stage::Join);
    quads += 4;
  }
  for (const TaskNumber number : at(Task::Stage::Cells)) finish(number, *leaves++);
  for (const TaskNumber number : at(Task::Stage::Split)) {
    const Task& task = tasks_[number];
    const auto [nw, ne, sw, se] = store_.node(task.node).children;
    ask<9>(number, {nw, quads[0], ne, quads[1], quads[2], quads[3], sw, quads[4], se},
           is_short(task.level) ? Task::Stage::Middles : Task::Stage::Group);
    quads += 5;
  }
  for (const TaskNumber number : at(Task::Stage::Middles)) {
    Task& task = tasks_[number];
    const Id*& middles = task.level - 2 == store_.leaf_level() ? leaves : quads;
    std::copy_n(std::exchange(middles, middles + 4), 4, task.results.begin());
    task.stage = Task::Stage::Join;
    make_ready(number);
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
    if (!store_.is_shared()) memo = Memo::pending(waiter);
  } while (store_.is_shared() && !memo.compare_exchange(seen, Memo::pending(waiter)));
  if (!seen.is_pending()) make_ready(tasks_.start(lane_, square, level));
}

void Batch::finish(TaskNumber number, Id result) {
  const Task& task = tasks_[number];
  const Memo known = Memo::known(step_.code(task.level), result);
  Memo& memo = store_.node(task.node).memo;
  const Memo pending = store_.is_shared() ? memo.exchange(known) : std::exchange(memo, known);
  for (std::uint32_t waiter = pending.waiter(); waiter != 0;) {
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
  const std::uint32_t bit = 1U << slot;
  const std::uint32_t missing =
      store_.is_shared() ? std::atomic_ref(task.missing).fetch_sub(bit, std::memory_order_acq_rel)
                         : std::exchange(task.missing, task.missing - bit);
  if (missing == bit) make_ready(number);
}

void Batch::make_ready(TaskNumber number) {
  if (ready_count_ == ready_.size())
    tasks_.push(lane_, {ready_.data(), std::exchange(ready_count_, 0)});
  ready_[ready_count_++] = number;
}

}  // namespace petri::hashlife
