#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "session/session.h"

namespace petri {

// Evenly spaced moments of a run, from its first generation to its last.
class Stops {
 public:
  // Every generation if that makes no more than `max_count` stops (2 or more). Otherwise the gaps
  // are equal where the length has a fitting divisor, and differ by one where it has not.
  Stops(BigCount run_length, std::uint64_t max_count);

  std::uint64_t count() const { return gaps_ + 1; }
  // In generations from the start of the run.
  BigCount at(std::uint64_t index) const { return gaps_ == 0 ? 0 : length_ * index / gaps_; }
  bool skips_generations() const { return gaps_ < length_; }

 private:
  BigCount length_;
  std::uint64_t gaps_;
};

struct Observer {
  Stops stops;
  std::function<void()> look;
};

// One that needs only the population, which a board that repeats can give without going there.
struct PopulationObserver {
  Stops stops;
  std::function<void(const BigCount& generation, const BigCount& population)> note;
};

struct Observers {
  std::optional<PopulationObserver> population;
  std::optional<Observer> cells;
};

// Takes a board through a run. Unlike the board, it goes on counting once the board is empty.
class ObservedRun {
 public:
  explicit ObservedRun(Session& session)
      : session_(session), first_generation_(session.document().generation()) {}

  // Advances until done() is `length`, pausing only for the observers. If it ends early they
  // get a last look at the generation that it reached. That is the checkpoint's doing, or else the
  // engine could not go on, and the result says why.
  std::optional<std::string> advance(const BigCount& length, const Observers& observers,
                                     const Checkpoint& checkpoint);

  Engine& engine() const { return session_.document().engine(); }
  std::optional<BigCount> period() const { return session_.document().period(); }
  BigCount done() const { return generation() - first_generation_; }
  BigCount generation() const { return engine().generation() + empty_generations_; }
  double step_seconds() const { return step_seconds_; }

 private:
  std::optional<std::string> advance_to(const BigCount& target, const BigCount& length,
                                        const Checkpoint& checkpoint);

  Session& session_;
  BigCount first_generation_;
  BigCount empty_generations_;
  double step_seconds_ = 0;
};

}  // namespace petri
