#include "base/workers.h"

#ifdef PETRI_HAS_TBB
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

#include <algorithm>
#include <atomic>
#include <climits>
#include <optional>
#include <thread>
#include "base/clock.h"
#include "base/os/machine.h"
#include "base/os/memory.h"
#include "base/plain_pool.h"

namespace petri {

using LoopBody = std::function<void(std::size_t, int)>;

namespace {

// A thread that oneTBB cannot start ends the process, so they are tried first. Some are left for
// the rest of the program, and most of the memory for the board.
int threads_within_limits(int wanted) {
  constexpr int spare_threads = 6;
  constexpr std::size_t stack_bytes = 4 << 20;  // As oneTBB gives them.
  if (wanted <= 1) return 1;
  const auto helpers = static_cast<int>(
      std::min<std::uint64_t>(wanted - 1, available_memory_bytes() / 5 / stack_bytes));
  return 1 + std::max(0, startable_threads(helpers + spare_threads, stack_bytes) - spare_threads);
}

int usable_cores() {
#ifdef PETRI_HAS_TBB
  const int cores = tbb::info::default_concurrency();
#else
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
#endif
  return std::min(cores, allowed_cores().value_or(INT_MAX));
}

}  // namespace

#ifndef PETRI_HAS_TBB

class Workers::Pool : public PlainPool {
  using PlainPool::PlainPool;
};

#else

class Workers::Pool {
 public:
  explicit Pool(int threads) : arena_(threads) {
    // oneTBB otherwise warns, and holds back threads beyond the number of cores.
    if (threads > tbb::info::default_concurrency()) {
      allowance_.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    // It starts threads only while work is waiting, and later there may be no room for them.
    std::atomic<int> arrived = 0;
    run(threads, [&, age = Stopwatch()](std::size_t, int) {
      ++arrived;
      while (arrived < threads && age.seconds() < 0.002 * threads) std::this_thread::yield();
    });
  }

  void run(std::size_t count, const LoopBody& body) {
    arena_.execute([&] {
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto& range) {
        const int worker = tbb::this_task_arena::current_thread_index();
        for (std::size_t index = range.begin(); index < range.end(); ++index) body(index, worker);
      });
    });
  }

 private:
  std::optional<tbb::global_control> allowance_;
  tbb::task_arena arena_;
};

#endif

Workers::Workers(int threads)
    : threads_(threads_within_limits(threads > 0 ? threads : usable_cores())),
      pool_(threads_ > 1 ? std::make_shared<Pool>(threads_) : nullptr) {}

void Workers::for_each(std::size_t count, const LoopBody& body) const {
  if (pool_ && count > 1) {
    pool_->run(count, body);
  } else {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
  }
}

}  // namespace petri
