#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/os/memory.h"
#include "engines/kernels/tree_forms.h"
#include "life/rule.h"

namespace petri {

// Runs any rule that reaches one cell. Cells with only quiet states around them are passed over.
// The others go through the rule's tree, in whichever form is cheapest for so many (fates-inl.h).
// If the rule has no tree, this remembers what Rule::next said of each 3x3 square: there may be
// 256^9 of those, but a pattern meets only thousands. Threads may share one.
class FateCache {
 public:
  FateCache(const Rule& rule, bool from_odd_generation);

  // Writes the next states of `count` cells, whose rows are `stride` apart, and returns how many
  // are not 0. It may read 16 bytes past the ends of the three rows.
  int step_row(const std::uint8_t* cells, std::ptrdiff_t stride, int count,
               std::uint8_t* next) const;

  // The rest is for fates-inl.h, which takes a run of cells at a time.

  static constexpr int most_run_words = 4;
  static constexpr int most_run_cells = 64 * most_run_words;
  // A bit for each cell of a run.
  using RunBits = std::span<const std::uint64_t>;

  const ByteLookup& restless() const { return restless_; }
  const DecisionTree* tree() const { return tree_; }
  const std::vector<ShuffleStep>& shuffles() const { return shuffles_; }
  const TripleTree& triples() const { return triples_; }
  // In instructions: a vector of cells by shuffles, and one cell by step_singly().
  int shuffling_cost() const { return shuffling_cost_; }
  int single_cost() const { return single_cost_; }

  // These write the next states of the `wanted` cells. `numbers` has those of the triples' first
  // step for the longest run, then those of the second, and so on.
  void step_singly(const std::uint8_t* cells, std::ptrdiff_t stride, RunBits wanted,
                   std::uint8_t* next) const;
  void step_triples(const std::uint16_t* numbers, RunBits wanted, std::uint8_t* next) const;

 private:
  void recall(const std::uint8_t* cells, std::ptrdiff_t stride, RunBits wanted,
              std::uint8_t* next) const;
  std::uint8_t work_out(const std::uint8_t* cell, std::ptrdiff_t stride) const;

  Rule rule_;
  bool from_odd_;
  ByteLookup restless_;
  const DecisionTree* tree_;
  std::vector<ShuffleStep> shuffles_;
  TripleTree triples_;
  int shuffling_cost_ = 0;
  int single_cost_ = 0;
  std::uint64_t key_mask_ = 0;
  Pages entries_;
};

}  // namespace petri
