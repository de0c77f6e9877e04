#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engines/hashlife/tree.h"
#include "engines/kernels/tree_forms.h"

namespace petri::hashlife {

// Steps a pattern in which only a few cells are restless (see restless_states), one generation at
// a time and only around those cells. They are called ants here, as they are in a turmite.
//
// An ant that wanders over its own trail seldom meets the same square twice, so the recursion makes
// new nodes at every level, for a change of two cells. This follows it through plain tiles, which
// are drawn from the tree as it comes to them and put back at the end of the step.
class Crawler {
 public:
  // From the tree's centre.
  using Ants = std::vector<CellPoint>;

  static bool runs(const Rule& rule) { return rule.tree() != nullptr; }

  Crawler(NodeStore& store, const Rule& rule);

  // Nothing if there are none, or too many.
  std::optional<Ants> find_ants(const Tree& tree);
  // For when the nodes have new ids.
  void forget_nodes() { is_quiet_.clear(); }

  // Roughly, on any machine whose recursion takes Recursion::seconds_for_work.
  double seconds_per_generation(const Ants& ants) const;
  // Of a step that takes a few milliseconds.
  static int longest_exponent(const Ants& ants);

  // Nothing if the ants become too many, or go too far. Throws StoreFull.
  std::optional<Tree> advance(const Tree& tree, const Ants& ants, std::uint64_t generations);

 private:
  // Where an ant with no other near it goes, as an offset in a tile. It is 0 unless the ant may
  // change just one of its neighbours.
  struct Heading {
    bool is_known = false;
    int offset = 0;
  };
  template <std::size_t Steps>
  class Crawl;

  int heading_of(std::uint8_t state);
  bool add_ants(Id id, int level, CellPoint corner, Ants& ants);

  NodeStore& store_;
  Rule rule_;
  ByteLookup restless_;
  std::array<Heading, 256> headings_;  // By state.
  double tiles_per_generation_ = 0;    // In the last long step.
  std::vector<bool> is_quiet_;         // By id, for the nodes that are known to hold no ant.
};

}  // namespace petri::hashlife
