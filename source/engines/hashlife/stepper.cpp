#include "engines/hashlife/stepper.h"

#include <algorithm>
#include <bit>

namespace petri::hashlife {
namespace {

constexpr int lowest_node_level = Leaf::level + 1;
constexpr std::uint64_t work_between_pauses = 2048;

}  // namespace

Stepper::Stepper(NodeStore& store, const Rule& rule)
    : store_(store),
      rule_(rule),
      alternates_(rule.alternates()),
      work_per_leaf_(rule_.kind == LeafRule::Kind::General      ? 32
                     : rule_.kind == LeafRule::Kind::Totalistic ? 2
                                                                : 1) {}

Id Stepper::advance(Id id, int level, int exponent, bool from_odd,
                    const std::function<void()>& pause) {
  exponent_ = exponent;
  from_odd_ = from_odd && alternates_;
  pause_ = &pause;
  next_pause_work_ = work_done_ + work_between_pauses;
  frames_.resize(std::max<std::size_t>(frames_.size(), level + 1));
  return results_of<1>({id}, level)[0];
}

std::vector<Id> Stepper::take_work_in_progress() {
  std::vector<Id> ids;
  const auto add = [&](Id id) { ids.insert(ids.end(), {id, store_.node(id).result}); };
  for (const Frame& frame : frames_) {
    std::ranges::for_each(frame.first, add);
    std::ranges::for_each(frame.second, add);
  }
  frames_.clear();
  return ids;
}

// Parity is the same all through a step: any stage that another follows is of even length.
std::uint16_t Stepper::step_code(int level) const {
  return static_cast<std::uint16_t>(2 * std::min(exponent_, level - 2) + (from_odd_ ? 2 : 1));
}

template <std::size_t N>
std::array<Id, N> Stepper::results_of(const std::array<Id, N>& ids, int level) {
  const std::uint16_t step = step_code(level);
  unsigned missing = 0;
#pragma GCC unroll 9
  for (std::size_t at = 0; at < N; ++at) {
    Node& node = store_.node(ids[at]);
    const bool known = node.step == step;
    node.reused = known;
    missing |= static_cast<unsigned>(!known & (ids[at] != 0)) << at;
  }
  if (level == lowest_node_level) {
    if (missing != 0) compute_from_leaves(ids, missing);
  } else {
    for (unsigned rest = missing; rest != 0; rest &= rest - 1) {
      for (const Id child : store_.node(ids[std::countr_zero(rest)]).children) {
        __builtin_prefetch(&store_.node(child));
      }
    }
    for (; missing != 0; missing &= missing - 1) {
      const Id id = ids[std::countr_zero(missing)];
      Node& node = store_.node(id);
      if (node.step == step) continue;
      node.result = compute(id, level);
      node.step = step;
    }
  }
  std::array<Id, N> results;
#pragma GCC unroll 9
  for (std::size_t at = 0; at < N; ++at) results[at] = store_.node(ids[at]).result;
  return results;
}

// All the kernels run before any search, so that they hide its wait for memory.
template <std::size_t N>
void Stepper::compute_from_leaves(const std::array<Id, N>& ids, unsigned missing) {
  for (unsigned rest = missing; rest != 0; rest &= rest - 1) {
    for (const Leaf* leaf : store_.leaves(store_.node(ids[std::countr_zero(rest)]).children)) {
      __builtin_prefetch(&leaf->words.front());
      __builtin_prefetch(&leaf->words.back());
    }
  }
  const int generations = 1 << std::min(exponent_, lowest_node_level - 2);
  std::array<Leaf, N> middles;
  std::array<std::uint64_t, N> hashes;
  for (unsigned rest = missing; rest != 0; rest &= rest - 1) {
    const int at = std::countr_zero(rest);
    advance_leaves(rule_, store_.leaves(store_.node(ids[at]).children), generations, from_odd_,
                   middles[at]);
    hashes[at] = store_.announce(middles[at]);
    work_done_ += work_per_leaf_;
  }
  for (; missing != 0; missing &= missing - 1) {
    const int at = std::countr_zero(missing);
    Node& node = store_.node(ids[at]);
    node.result = store_.intern(middles[at], hashes[at]);
    node.step = step_code(lowest_node_level);
  }
}

// `level` is that of the four squares.
Id Stepper::middle_of(const Quad& quad, int level) {
  if (quad == Quad{}) return 0;
  if (level == Leaf::level) {
    Leaf middle;
    advance_leaves(rule_, store_.leaves(quad), 0, false, middle);
    return store_.intern(middle);
  }
  const auto inner = [&](int at) { return store_.node(quad[at]).children[3 - at]; };
  return store_.intern(Quad{inner(0), inner(1), inner(2), inner(3)});
}

Id Stepper::compute(Id id, int level) {
  if (++work_done_ >= next_pause_work_) {
    next_pause_work_ = work_done_ + work_between_pauses;
    (*pause_)();
    store_.update_indexes(*pause_);
  }
  const Quad corners = store_.node(id).children;
  const Quad nw = store_.node(corners[0]).children;
  const Quad ne = store_.node(corners[1]).children;
  const Quad sw = store_.node(corners[2]).children;
  const Quad se = store_.node(corners[3]).children;
  const std::array<Id, 5> between = store_.intern_all<5>({{{nw[1], ne[0], nw[3], ne[2]},
                                                           {nw[2], nw[3], sw[0], sw[1]},
                                                           {nw[3], ne[2], sw[1], se[0]},
                                                           {ne[2], ne[3], se[0], se[1]},
                                                           {sw[1], se[0], sw[3], se[2]}}});
  Frame& frame = frames_[level];
  frame.first = {corners[0], between[0], corners[1], between[1], between[2],
                 between[3], corners[2], between[4], corners[3]};
  const std::array<Id, 9> r = results_of(frame.first, level - 1);
  const std::array<Quad, 4> quads = {{{r[0], r[1], r[3], r[4]},
                                      {r[1], r[2], r[4], r[5]},
                                      {r[3], r[4], r[6], r[7]},
                                      {r[4], r[5], r[7], r[8]}}};
  if (exponent_ < level - 2) {
    Quad middles;
    for (int at = 0; at < 4; ++at) middles[at] = middle_of(quads[at], level - 2);
    return store_.intern(middles);
  }
  frame.second = store_.intern_all(quads);
  return store_.intern(results_of(frame.second, level - 1));
}

}  // namespace petri::hashlife
