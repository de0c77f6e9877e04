#include "engines/hashlife/descent.h"

#include <algorithm>
#include <cstring>
#include <exception>

namespace petri::hashlife {
namespace {

constexpr int most_descent_levels = 100;  // Each takes a few KiB of the stack.
constexpr std::uint64_t work_between_pauses = 4096;

struct TasksAreQuicker : std::exception {};

}  // namespace

// Tasks pay by overlapping their waits and by sharing out their work, so the wider the batches are,
// the sooner they do.
bool Descent::suits_tasks() const {
  const std::size_t used = store_.used_bytes();
  if (store_.budget_bytes() != 0 && used > store_.budget_bytes() / 8) return true;
  const std::size_t width = recent_nodes_ / (recent_batches_ + 1);
  if (width >= 16 && has_other_threads_) return used > 8 << 20;
  return used > (width >= 4 ? 32U : 256U) << 20;
}

void Descent::run(Id id, int level, Step step, const std::function<void()>& pause) {
  // The store overflows once, when it leaves its first block. After that it would be collecting,
  // which keeps nothing of a call stack.
  if (overflows_ > 1 || suits_tasks() || level > most_descent_levels) return;
  step_ = step;
  pause_ = &pause;
  next_pause_work_ = work_done_ + work_between_pauses;
  levels_.resize(std::max<std::size_t>(levels_.size(), level + 1));
  store_.set_shared(false);
  try {
    Id result = 0;
    find_results({&id, 1}, level, &result);
  } catch (const TasksAreQuicker&) {
    return;
  } catch (const StoreFull&) {
    ++overflows_;
    throw;
  }
}

void Descent::find_results(std::span<const Id> ids, int level, Id* results) {
  const std::uint32_t code = step_.code(level);
  Node* const nodes = &store_.node(0);
  // No branch could guess which are missing. Their marks of reuse go when they get a result.
  std::array<std::uint16_t, 9 * most_nodes> missing;
  std::size_t missing_count = 0;
  for (std::size_t at = 0; at < ids.size(); ++at) {
    const Id id = ids[at];
    const Memo memo = nodes[id].memo;
    nodes[id].memo = memo.reused();
    results[at] = memo.known_result();
    missing[missing_count] = static_cast<std::uint16_t>(at);
    missing_count +=
        static_cast<std::size_t>(memo.step() != code) & static_cast<std::size_t>(id != 0);
  }
  if (missing_count == 0) return;

  Level& batch = levels_[level];
  batch.count = 0;
  for (const std::size_t at : std::span(missing.data(), missing_count)) {
    const Id id = ids[at];
    // A node that is asked for twice seldom gets in twice, and that does no harm.
    std::uint8_t& place = batch.places[id & 255];
    if (nodes[id].memo.step() == code || (batch.nodes[place] == id && place < batch.count))
      continue;
    store_.prefetch_squares(nodes[id].children, level - 1);
    place = static_cast<std::uint8_t>(batch.count);
    batch.nodes[batch.count++] = id;
    if (batch.count == most_nodes) compute(batch, level);
  }
  if (batch.count != 0) compute(batch, level);
  for (const std::size_t at : std::span(missing.data(), missing_count))
    results[at] = nodes[ids[at]].memo.known_result();
}

// Empties the batch.
void Descent::compute(Level& batch, int level) {
  if (work_done_ >= next_pause_work_) {
    next_pause_work_ = work_done_ + work_between_pauses;
    recent_nodes_ -= recent_nodes_ / 32;
    recent_batches_ -= recent_batches_ / 32;
    if (suits_tasks()) throw TasksAreQuicker();
    (*pause_)();
  }
  recent_nodes_ += batch.count;
  ++recent_batches_;
  std::array<Id, most_nodes> results;
  if (level == store_.leaf_level() + 1) {
    work_done_ += batch.count * rule_.work_for_a_leaf();
    for (std::size_t at = 0; at < batch.count; ++at) {
      advance_leaves(rule_, store_.leaves(store_.node(batch.nodes[at]).children),
                     1 << std::min(step_.exponent, level - 2), step_.from_odd, leaves_[at]);
    }
    store_.intern_alone(leaves_.data(), batch.count, results.data());
  } else {
    work_done_ += 3 * batch.count;
    run_first_stage(batch, level);
    step_.exponent < level - 2 ? cut_middles(batch, level) : run_second_stage(batch, level);
    std::memcpy(quads_.data(), batch.results.data(), batch.count * sizeof(Quad));
    store_.intern_alone(quads_.data(), batch.count, results.data());
  }
  const std::uint32_t code = step_.code(level);
  for (std::size_t at = 0; at < batch.count; ++at)
    store_.node(batch.nodes[at]).memo = Memo::known(code, results[at]);
  batch.count = 0;
}

// Leaves the four squares of each node's second stage in `quads_`.
void Descent::run_first_stage(Level& batch, int level) {
  const std::size_t count = batch.count;
  for (std::size_t at = 0; at < count; ++at) {
    const Quad children = store_.node(batch.nodes[at]).children;
    std::memcpy(&batch.squares[4 * at], &children, sizeof children);
    const std::array<Quad, 5> between = squares_between(store_, children);
#pragma GCC unroll 5
    for (std::size_t which = 0; which < 5; ++which) quads_[5 * at + which] = between[which];
  }
  store_.intern_alone(quads_.data(), 5 * count, &batch.squares[4 * count]);
  find_results({batch.squares.data(), 9 * count}, level - 1, batch.results.data());
  for (std::size_t at = 0; at < count; ++at) {
    const Id* const corners = &batch.results[4 * at];
    const Id* const sides = &batch.results[4 * count + 5 * at];
    const std::array<Quad, 4> groups =
        groups_of({corners[0], sides[0], corners[1], sides[1], sides[2], sides[3], corners[2],
                   sides[4], corners[3]});
#pragma GCC unroll 4
    for (std::size_t which = 0; which < 4; ++which) quads_[4 * at + which] = groups[which];
  }
}

// Leaves the quadrants of each node's result in the batch's `results`.
void Descent::run_second_stage(Level& batch, int level) {
  store_.intern_alone(quads_.data(), 4 * batch.count, batch.squares.data());
  find_results({batch.squares.data(), 4 * batch.count}, level - 1, batch.results.data());
}

// The same, when the first stage has made the whole step.
void Descent::cut_middles(Level& batch, int level) {
  const std::size_t count = 4 * batch.count;
  store_.prefetch_squares({batch.results.data(), 9 * batch.count}, level - 2);
  if (level - 2 > store_.leaf_level()) {
    for (Quad& group : std::span(quads_.data(), count)) group = innermost_of(store_, group);
    return store_.intern_alone(quads_.data(), count, batch.results.data());
  }
  for (std::size_t at = 0; at < count; ++at) cut_middle(rule_, store_, quads_[at], leaves_[at]);
  store_.intern_alone(leaves_.data(), count, batch.results.data());
}

}  // namespace petri::hashlife
