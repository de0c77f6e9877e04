#include "engines/hashlife/descent.h"

#include <algorithm>
#include <exception>

namespace petri::hashlife {
namespace {

constexpr int most_descent_levels = 100;  // Each takes a few KiB of the stack.
constexpr std::uint64_t work_between_pauses = 4096;

struct StoreIsLarge : std::exception {};

bool is_large(const NodeStore& store) {
  return store.used_bytes() > 32 << 20 ||
         (store.budget_bytes() != 0 && store.used_bytes() > store.budget_bytes() / 8);
}

}  // namespace

template <typename Cells>
void Descent::intern(const Cells* squares, std::size_t count, Id* ids) {
  for (;;) {
    try {
      return store_.intern_all({squares, count}, ids, 0);
    } catch (const IndexFull&) {
      store_.update_indexes();
    }
  }
}

void Descent::run(Id id, int level, Step step, const std::function<void()>& pause) {
  // The store overflows once, when it leaves its first block. After that it would be collecting,
  // which keeps nothing of a call stack.
  if (overflows_ > 1 || is_large(store_) || level > most_descent_levels) return;
  step_ = step;
  pause_ = &pause;
  next_pause_work_ = work_done_ + work_between_pauses;
  levels_.resize(std::max<std::size_t>(levels_.size(), level + 1));
  store_.set_shared(false);
  try {
    find_results({&id, 1}, level);
  } catch (const StoreIsLarge&) {
    return;
  } catch (const StoreFull&) {
    ++overflows_;
    throw;
  }
}

void Descent::find_results(std::span<const Id> ids, int level) {
  const std::uint32_t code = step_.code(level);
  // No branch could guess which are missing.
  std::array<Id, 9 * most_nodes> missing;
  std::size_t missing_count = 0;
  for (const Id id : ids) {
    Memo& memo = store_.node(id).memo;
    const bool is_known = memo.step() == code;
    memo = is_known ? memo.reused() : memo;
    missing[missing_count] = id;
    missing_count += static_cast<std::size_t>(!is_known) & static_cast<std::size_t>(id != 0);
  }
  Level& batch = levels_[level];
  batch.count = 0;
  for (const Id id : std::span(missing.data(), missing_count)) {
    const Node& node = store_.node(id);
    if (node.memo.step() == code ||
        std::count(batch.nodes.begin(), batch.nodes.begin() + batch.count, id) != 0)
      continue;
    for (const Id child : node.children)
      child < 0 ? store_.prefetch_leaf(child) : store_.prefetch_node(child);
    batch.nodes[batch.count++] = id;
    if (batch.count == most_nodes) compute(batch, level);
  }
  if (batch.count != 0) compute(batch, level);
}

// Empties the batch.
void Descent::compute(Level& batch, int level) {
  if (work_done_ >= next_pause_work_) {
    next_pause_work_ = work_done_ + work_between_pauses;
    if (is_large(store_)) throw StoreIsLarge();
    (*pause_)();
  }
  std::array<Id, most_nodes> results;
  if (level == store_.leaf_level() + 1) {
    work_done_ += batch.count * rule_.work_for_a_leaf();
    std::array<Leaf, most_nodes> middles;
    for (std::size_t at = 0; at < batch.count; ++at) {
      advance_leaves(rule_, store_.leaves(store_.node(batch.nodes[at]).children),
                     1 << std::min(step_.exponent, level - 2), step_.from_odd, middles[at]);
    }
    intern(middles.data(), batch.count, results.data());
  } else {
    work_done_ += 3 * batch.count;
    run_first_stage(batch, level);
    run_second_stage(batch, level);
    intern(quads_.data(), batch.count, results.data());
  }
  for (std::size_t at = 0; at < batch.count; ++at)
    store_.node(batch.nodes[at]).memo = Memo::known(step_.code(level), results[at]);
  batch.count = 0;
}

// Leaves the four squares of each node's second stage in `quads_`.
void Descent::run_first_stage(Level& batch, int level) {
  Id* const corners = batch.squares.data();
  Id* const between = corners + 4 * batch.count;
  for (std::size_t at = 0; at < batch.count; ++at) {
    const Quad& children = store_.node(batch.nodes[at]).children;
    std::ranges::copy(children, corners + 4 * at);
    std::ranges::copy(squares_between(store_, children), &quads_[5 * at]);
  }
  intern(quads_.data(), 5 * batch.count, between);
  find_results({corners, 9 * batch.count}, level - 1);
  for (std::size_t at = 0; at < batch.count; ++at) {
    const auto corner = [&](int which) { return result_of(corners[4 * at + which]); };
    const auto side = [&](int which) { return result_of(between[5 * at + which]); };
    std::ranges::copy(groups_of({corner(0), side(0), corner(1), side(1), side(2), side(3),
                                 corner(2), side(4), corner(3)}),
                      &quads_[4 * at]);
  }
}

// Leaves the quadrants of each node's result in `quads_`. If the first stage has made the whole
// step, this one only takes the middles.
void Descent::run_second_stage(Level& batch, int level) {
  const std::span squares(batch.squares.data(), 4 * batch.count);
  const bool is_short = step_.exponent < level - 2;
  if (!is_short) {
    intern(quads_.data(), squares.size(), squares.data());
    find_results(squares, level - 1);
  }
  for (std::size_t at = 0; at < squares.size(); ++at)
    quads_[at / 4][at % 4] = is_short ? middle_of(quads_[at], level - 2) : result_of(squares[at]);
}

// `level` is that of the four squares.
Id Descent::middle_of(const Quad& quad, int level) {
  if (quad == Quad{}) return 0;
  if (level > store_.leaf_level()) return store_.intern(innermost_of(store_, quad));
  Leaf middle;
  advance_leaves(rule_, store_.leaves(quad), 0, false, middle);
  return store_.intern(middle);
}

}  // namespace petri::hashlife
