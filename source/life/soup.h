#pragma once

#include <cstdint>

#include "life/pattern.h"

namespace petri {

// Random cells. Each word of 64 depends only on the density, the seed and its place, so any engine
// can fill any part in any order. Users repeat runs by seed: the cells must never change.
class Soup {
 public:
  // `density` is from 0 to 1.
  Soup(double density, std::uint64_t seed);

  // A fresh seed that is short enough to type.
  static std::uint64_t random_seed();

  friend bool operator==(const Soup&, const Soup&) = default;

  double density() const { return density_; }
  std::uint64_t seed() const { return seed_; }
  // For a GPU, which has its own version of word().
  std::uint64_t key() const { return key_; }
  std::uint64_t threshold() const { return threshold_; }

  // The cells from x = 64 * column in row y, counted from the top-left corner of the filled area.
  // Bit 0 is the leftmost.
  std::uint64_t word(std::int64_t column, std::int64_t y) const;

  // The soup that fills `area`. Throws MemoryError or Cancelled.
  Pattern pattern(const CellRect& area, const Checkpoint& checkpoint = {}) const;

 private:
  double density_;
  std::uint64_t seed_;
  std::uint64_t key_;
  std::uint64_t threshold_;  // The density as a binary fraction.
};

}  // namespace petri
