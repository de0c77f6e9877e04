#include "base/workers.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <future>
#include <optional>
#include <vector>

#include <algorithm>
#include <atomic>
#include <climits>
#include <thread>
#include "base/clock.h"
#include "base/os/machine.h"
#include "base/os/memory.h"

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
  return std::min(tbb::info::default_concurrency(), allowed_cores().value_or(INT_MAX));
}

}  // namespace

#ifdef __SANITIZE_THREAD__

// Debian's oneTBB is not instrumented, so ThreadSanitizer cannot see its synchronisation and
// reports races that are not there. Plain threads let it check our code without suppressions.
class Workers::Pool {
 public:
  explicit Pool(int threads) : threads_(threads) {}

  void run(std::size_t count, const LoopBody& body) const {
    std::vector<std::future<void>> shares;
    for (int worker = 0; worker < threads_; ++worker) {
      shares.push_back(std::async(std::launch::async, [&, worker] {
        for (std::size_t index = worker; index < count; index += threads_) body(index, worker);
      }));
    }
    for (auto& share : shares) share.get();
  }

 private:
  int threads_;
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
