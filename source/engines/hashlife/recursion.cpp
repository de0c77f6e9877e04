#include "engines/hashlife/recursion.h"

#include <algorithm>

namespace petri::hashlife {
namespace {

constexpr int lowest_node_level = Leaf::level + 1;
constexpr std::uint64_t work_between_pauses = 2048;

}  // namespace

Recursion::Recursion(NodeStore& store, const Rule& rule)
    : store_(store),
      rule_(*rule.as<LifeLike>()),
      alternates_(rule.alternates()),
      work_per_leaf_(rule_.counts ? 1 : 16) {}

Id Recursion::advance(Id id, int level, int exponent, bool from_odd,
                      const std::function<void()>& pause) {
  exponent_ = exponent;
  from_odd_ = from_odd && alternates_;
  pause_ = &pause;
  next_pause_work_ = work_done_ + work_between_pauses;
  batches_.resize(std::max<std::size_t>(batches_.size(), level + 1));
  find_results({&id, 1}, level);
  return store_.node(id).result;
}

std::vector<Id> Recursion::take_work_in_progress() {
  std::vector<Id> ids;
  const auto add = [&](Id id) { ids.insert(ids.end(), {id, store_.node(id).result}); };
  for (const Batch& batch : batches_) {
    std::for_each_n(batch.first.begin(), 9 * batch.size, add);
    std::for_each_n(batch.second.begin(), 4 * batch.size, add);
  }
  batches_.clear();
  return ids;
}

// Parity is the same all through a step: any stage that another follows is of even length.
std::uint16_t Recursion::step_code(int level) const {
  return static_cast<std::uint16_t>(2 * std::min(exponent_, level - 2) + (from_odd_ ? 2 : 1));
}

void Recursion::find_results(std::span<const Id> ids, int level) {
  const std::uint16_t step = step_code(level);
  // No branch could guess which are missing.
  std::array<Id, 9 * max_batch> missing;
  std::size_t missing_count = 0;
  for (const Id id : ids) {
    Node& node = store_.node(id);
    node.reused = node.step == step;
    missing[missing_count] = id;
    missing_count +=
        static_cast<std::size_t>(node.step != step) & static_cast<std::size_t>(id != 0);
  }
  Batch& batch = batches_[level];
  batch.size = 0;
  for (const Id id : std::span(missing.data(), missing_count)) {
    const Node& node = store_.node(id);
    if (node.step == step) continue;  // An earlier batch had it too.
    const auto end = batch.nodes.begin() + batch.size;
    if (std::find(batch.nodes.begin(), end, id) != end) continue;
    for (const Id child : node.children) store_.prefetch(child);
    batch.nodes[batch.size++] = id;
    if (batch.size == max_batch) compute(batch, level);
  }
  if (batch.size != 0) compute(batch, level);
}

// Empties the batch.
void Recursion::compute(Batch& batch, int level) {
  if (work_done_ >= next_pause_work_) {
    next_pause_work_ = work_done_ + work_between_pauses;
    (*pause_)();
    store_.update_indexes(*pause_);
  }
  std::array<Id, max_batch> results;
  if (level == lowest_node_level) {
    work_done_ += work_per_leaf_ * batch.size;
    run_kernels(batch, results.data());
  } else {
    work_done_ += batch.size;
    run_first_stage(batch, level);
    run_second_stage(batch, level);
    store_.intern_all({quads_.data(), batch.size}, results.data());
  }
  for (std::size_t at = 0; at < batch.size; ++at) {
    Node& node = store_.node(batch.nodes[at]);
    node.result = results[at];
    node.step = step_code(level);
  }
  batch.size = 0;
}

void Recursion::run_kernels(const Batch& batch, Id* results) {
  const int generations = 1 << std::min(exponent_, lowest_node_level - 2);
  std::array<Leaf, max_batch> middles;
  for (std::size_t at = 0; at < batch.size; ++at) {
    const LeafSquare square = store_.leaves(store_.node(batch.nodes[at]).children);
    advance_leaves(rule_, square, generations, from_odd_, middles[at]);
  }
  store_.intern_all({middles.data(), batch.size}, results);
}

// Leaves the four squares of each node's second stage in `quads_`.
void Recursion::run_first_stage(Batch& batch, int level) {
  Id* const corners = batch.first.data();
  Id* const between = corners + 4 * batch.size;
  for (std::size_t at = 0; at < batch.size; ++at) {
    const Quad& children = store_.node(batch.nodes[at]).children;
    std::ranges::copy(children, corners + 4 * at);
    const Quad nw = store_.node(children[0]).children;
    const Quad ne = store_.node(children[1]).children;
    const Quad sw = store_.node(children[2]).children;
    const Quad se = store_.node(children[3]).children;
    quads_[5 * at] = {nw[1], ne[0], nw[3], ne[2]};
    quads_[5 * at + 1] = {nw[2], nw[3], sw[0], sw[1]};
    quads_[5 * at + 2] = {nw[3], ne[2], sw[1], se[0]};
    quads_[5 * at + 3] = {ne[2], ne[3], se[0], se[1]};
    quads_[5 * at + 4] = {sw[1], se[0], sw[3], se[2]};
  }
  store_.intern_all({quads_.data(), 5 * batch.size}, between);
  find_results({corners, 9 * batch.size}, level - 1);
  for (std::size_t at = 0; at < batch.size; ++at) {
    const auto [nw, ne, sw, se] = results_of<4>(corners + 4 * at);
    const auto [north, west, centre, east, south] = results_of<5>(between + 5 * at);
    quads_[4 * at] = {nw, north, west, centre};
    quads_[4 * at + 1] = {north, ne, centre, east};
    quads_[4 * at + 2] = {west, centre, sw, south};
    quads_[4 * at + 3] = {centre, east, south, se};
  }
}

// Leaves the quadrants of each node's result in `quads_`. If the first stage has made the whole
// step, this one only takes the middles.
void Recursion::run_second_stage(Batch& batch, int level) {
  if (exponent_ < level - 2) {
    for (std::size_t at = 0; at < 4 * batch.size; ++at) {
      quads_[at / 4][at % 4] = middle_of(quads_[at], level - 2);
    }
    return;
  }
  store_.intern_all({quads_.data(), 4 * batch.size}, batch.second.data());
  find_results({batch.second.data(), 4 * batch.size}, level - 1);
  for (std::size_t at = 0; at < batch.size; ++at) quads_[at] = results_of<4>(&batch.second[4 * at]);
}

template <std::size_t N>
std::array<Id, N> Recursion::results_of(const Id* ids) const {
  std::array<Id, N> results;
#pragma GCC unroll 5
  for (std::size_t at = 0; at < N; ++at) results[at] = store_.node(ids[at]).result;
  return results;
}

// `level` is that of the four squares.
Id Recursion::middle_of(const Quad& quad, int level) {
  if (quad == Quad{}) return 0;
  if (level == Leaf::level) {
    Leaf middle;
    advance_leaves(rule_, store_.leaves(quad), 0, false, middle);
    return store_.intern(middle);
  }
  const auto inner = [&](int at) { return store_.node(quad[at]).children[3 - at]; };
  return store_.intern(Quad{inner(0), inner(1), inner(2), inner(3)});
}

}  // namespace petri::hashlife
