#include "engines/hashlife/task_pool.h"

#include <algorithm>
#include <thread>

namespace petri::hashlife {
namespace {

// Enough for any batch.
constexpr std::size_t handful = 9 * TaskPool::max_batch;

// Fewer tasks are done sooner by one lane than they are handed to another.
constexpr std::size_t least_shared_tasks = 24;

void move_last(std::size_t count, std::vector<TaskNumber>& from, std::vector<TaskNumber>& to) {
  to.insert(to.end(), from.end() - static_cast<std::ptrdiff_t>(count), from.end());
  from.resize(from.size() - count);
}

}  // namespace

void TaskPool::SpinLock::lock() {
  for (int tries = 1; is_held_.load(std::memory_order_relaxed) ||
                      is_held_.exchange(true, std::memory_order_acquire);
       ++tries) {
    if (tries % 1024 == 0) std::this_thread::yield();
  }
}

void TaskPool::make_spares(int lanes) {
  const std::size_t wanted = handful * (lanes + 1) + tasks_.size() / 8;
  if (spares_.size() >= wanted) return;
  const std::size_t first = std::max<std::size_t>(tasks_.size(), 1);
  tasks_.resize(first + wanted);
  for (std::size_t number = tasks_.size() - 1; number >= first; --number) {
    spares_.push_back(static_cast<TaskNumber>(number));
  }
}

void TaskPool::clear() {
  tasks_.clear();
  spares_.clear();
  for (Lane& lane : lanes_) {
    lane.ready.clear();
    lane.has_ready = false;
    lane.unused.clear();
  }
}

// A task may end in another lane than it started in, so the unused ones must circulate.
bool TaskPool::reserve(int lane, std::size_t count) {
  std::vector<TaskNumber>& unused = lanes_[lane].unused;
  if (unused.size() >= count && unused.size() <= 4 * handful) return true;
  const std::scoped_lock lock(spares_mutex_);
  if (unused.size() >= count) {
    move_last(2 * handful, unused, spares_);
  } else {
    move_last(std::min(handful, spares_.size()), spares_, unused);
  }
  return unused.size() >= count;
}

void TaskPool::push(int lane, std::span<const TaskNumber> ready) {
  Lane& own = lanes_[lane];
  const std::scoped_lock lock(own.lock);
  own.ready.insert(own.ready.end(), ready.begin(), ready.end());
}

void TaskPool::offer(int lane, std::span<const TaskNumber> ready) {
  push(lane, ready);
  lanes_[lane].has_ready = true;
}

std::size_t TaskPool::take(int lane, std::span<TaskNumber> batch) {
  for (std::size_t turn = 0; turn < lanes_.size(); ++turn) {
    const bool is_own = turn == 0;
    Lane& from = lanes_[(lane + turn) % lanes_.size()];
    if (!is_own && !from.has_ready.load(std::memory_order_relaxed)) continue;
    const std::scoped_lock lock(from.lock);
    const std::size_t size = from.ready.size();
    const bool shares =
        is_own && size >= least_shared_tasks && idle_lanes_.load(std::memory_order_relaxed) > 0;
    const auto count =
        static_cast<std::ptrdiff_t>(std::min(batch.size(), shares ? size / 2 : size));
    const auto first = is_own ? from.ready.end() - count : from.ready.begin();
    std::copy_n(first, count, batch.begin());
    from.ready.erase(first, first + count);
    if (from.has_ready.load(std::memory_order_relaxed) == from.ready.empty()) {
      from.has_ready.store(!from.ready.empty(), std::memory_order_relaxed);
    }
    if (count > 0) return count;
  }
  return 0;
}

}  // namespace petri::hashlife
