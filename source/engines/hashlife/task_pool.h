#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "engines/hashlife/node.h"

namespace petri::hashlife {

// TaskPool are numbered from 1.
using TaskNumber = std::uint32_t;

// A node whose result is being worked out. It alternately asks for the results of smaller squares
// and, when the last has come in, is ready for its next stage.
struct alignas(32) Task {
  enum class Stage : std::uint8_t {
    Cells,    // Steps four leaves, and ends.
    Split,    // Asks for nine overlapping squares.
    Group,    // Has those nine, and asks for the four squares that they make.
    Middles,  // The same, but the nine have made the whole step, so it only cuts the four down.
    Join,     // Has the four quadrants of its result, and ends.
  };
  static constexpr std::size_t stages = 5;

  // One of a task's slots is the waiter `16 * number + slot`. Zero ends a list.
  static constexpr std::uint32_t waiters_each = 16;

  Id node = 0;                // Zero while the task is not in use.
  std::uint32_t missing = 0;  // A bit for each slot of `results`.
  std::uint16_t level = 0;
  Stage stage = Stage::Split;
  std::array<Id, 9> results{};
  // For each slot that is missing, the next waiter for the same square.
  std::array<std::uint32_t, 9> next_waiters{};
};

// The tasks in hand, and for each lane (a thread's share of the work) a stack of those that are
// ready. Taking from the top makes the work depth-first, which keeps it in the cache and the tasks
// few. A lane that runs dry steals from the bottom of another, where the largest and most distant
// pieces are.
class TaskPool {
 public:
  // The most that are taken at once. Each may start nine others.
  static constexpr std::size_t max_batch = 128;

  TaskPool(int lanes, int leaf_level) : leaf_level_(leaf_level), lanes_(lanes) {}

  Task& operator[](TaskNumber number) { return tasks_[number]; }

  // For while no lane is working.
  std::span<Task> all() { return tasks_; }
  void make_spares(int lanes);
  void clear();

  // Whether the lane may now start `count` tasks. If not, it needs make_spares().
  bool reserve(int lane, std::size_t count);
  TaskNumber start(int lane, Id node, int level);
  void end(int lane, TaskNumber number);

  // Other lanes learn of these at the lane's next take() or, if it is leaving, from offer().
  void push(int lane, std::span<const TaskNumber> ready);
  void offer(int lane, std::span<const TaskNumber> ready);

  // Fills as much of `batch` as it can from the lane's own stack or another's, and says how much.
  std::size_t take(int lane, std::span<TaskNumber> batch);

  // Lanes leave more to be stolen while any is idle.
  void count_idle(int change) { idle_lanes_.fetch_add(change, std::memory_order_relaxed); }

 private:
  // It is held for nanoseconds, so sleeping on it would cost far more than waiting.
  class SpinLock {
   public:
    void lock();
    void unlock() { is_held_.store(false, std::memory_order_release); }

   private:
    std::atomic<bool> is_held_ = false;
  };

  struct alignas(64) Lane {
    SpinLock lock;
    std::vector<TaskNumber> ready;
    alignas(64) std::atomic<bool> has_ready = false;  // To be read without the lock.
    alignas(64) std::vector<TaskNumber> unused;
  };

  int leaf_level_;
  std::vector<Task> tasks_;
  std::vector<Lane> lanes_;
  std::mutex spares_mutex_;
  std::vector<TaskNumber> spares_;
  alignas(64) std::atomic<int> idle_lanes_ = 0;
};

inline TaskNumber TaskPool::start(int lane, Id node, int level) {
  const TaskNumber number = lanes_[lane].unused.back();
  lanes_[lane].unused.pop_back();
  tasks_[number] = {.node = node,
                    .level = static_cast<std::uint16_t>(level),
                    .stage = level == leaf_level_ + 1 ? Task::Stage::Cells : Task::Stage::Split};
  return number;
}

inline void TaskPool::end(int lane, TaskNumber number) {
  tasks_[number].node = 0;
  lanes_[lane].unused.push_back(number);
}

}  // namespace petri::hashlife
