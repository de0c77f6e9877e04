#include "base/workers.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <future>
#include <optional>
#include <vector>

namespace petri {

using LoopBody = std::function<void(std::size_t, int)>;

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
    run(threads, [](std::size_t, int) {});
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
    : threads_(threads > 0 ? threads : tbb::info::default_concurrency()),
      pool_(threads_ > 1 ? std::make_shared<Pool>(threads_) : nullptr) {}

void Workers::for_each(std::size_t count, const LoopBody& body) const {
  if (pool_ && count > 1) {
    pool_->run(count, body);
  } else {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
  }
}

}  // namespace petri
