#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "session/board_imprint.h"

namespace petri {

// Proves that a bounded board has come back to where it was, at little cost to one that never does.
//
// It remembers one moment of the board, and now and then looks for it again. The moment may have
// come before the board settled, or the period may be longer than the wait, so it is replaced after
// ever longer waits (Brent's method). A look stops at the first of these that differs:
//
//   1. the few blocks that gave the board away at earlier looks;
//   2. the population;
//   3. a hash of every block.
//
// Only a board that passes all three is copied. It goes round once more, and is then compared with
// the copy cell by cell.
//
// Looks are far enough apart to take a hundredth of the time. If they are 2,048 generations apart,
// an odd period must pass 2,048 times before one of them meets its end. So while the board seems to
// have settled, and nearly all of the run is still to come, they may take as long as the steps do.
//
// Since the clock has a say, the period is some multiple of the shortest, and need not be the same
// in two runs. It is even, so it holds for a rule that alternates.
class PeriodFinder {
 public:
  // See BoardCopy for the budget.
  explicit PeriodFinder(std::uint64_t memory_budget_bytes)
      : memory_budget_bytes_(memory_budget_bytes) {}

  // Tells it how much of the whole run is still to come.
  void expect(const BigCount& generations);
  // How many of the generations that are `left` to run next.
  BigCount next_step(const Engine& engine, const BigCount& left) const;
  // After each such step. The engine may also be advanced between them, but not edited. False if
  // the checkpoint stopped it.
  bool follow(Engine& engine, const BigCount& step, double step_seconds,
              const Checkpoint& checkpoint);

  const std::optional<BigCount>& period() const { return period_; }
  // That the board seems to repeat but there is no room to prove it, once; otherwise empty.
  std::string take_warning() { return std::exchange(warning_, {}); }
  // Throws a MemoryError if that is so, and the generations that are `left` before the `goal` would
  // take more than an hour to compute.
  void require_end_in_sight(const BigCount& left, const BigCount& goal) const;
  // Lets go of its hashes and its copy, for when the period is known from elsewhere.
  void forget_moment() { moment_.reset(); }

 private:
  struct Moment {
    BigCount generation;
    BigCount longest_wait;  // In generations.
    BigCount population;
    BoardHashes hashes;
    std::vector<BlockHash> telltales;  // The one that differed last comes first.
    std::optional<BoardCopy> copy;
    int counts = 0;  // Of the population, at the first looks.
    int equal_counts = 0;

    bool passes_glance(Engine& engine);
    bool seems_settled() const { return equal_counts >= 4; }
  };

  // Why the first copy was refused, and the steps since, which show how fast the settled board is.
  struct Shortage {
    std::string cause;
    Obstacle obstacle = Obstacle::None;
    double generations = 0;
    double seconds = 0;
  };

  BigCount stride(const Engine& engine) const;
  BigCount since_moment(const Engine& engine) const;
  void look(Engine& engine, const Checkpoint& checkpoint);
  void adapt_stride(double glance_seconds);
  void compare(Engine& engine, Moment& moment, const Checkpoint& checkpoint);
  bool can_afford_reading(Engine& engine);
  void remember(Engine& engine, const Checkpoint& checkpoint);

  std::uint64_t memory_budget_bytes_;
  std::optional<Moment> moment_;
  std::optional<BigCount> period_;

  double looking_share_ = 0;  // Of the time spent stepping.
  int stride_exponent_ = 0;   // Looks are the least stride, doubled so often, apart.
  BigCount generations_followed_;
  BigCount generations_since_look_;
  double seconds_since_look_ = 0;
  // The time that reading the whole board has earned, less what it has taken.
  double spare_seconds_ = 0;
  double read_seconds_ = 0;  // Of the last such reading.

  std::optional<Shortage> shortage_;
  std::string warning_;
};

}  // namespace petri
