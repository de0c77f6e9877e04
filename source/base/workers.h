#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace petri {

// The parallel loop. Copies share one pool of threads.
class Workers {
 public:
  Workers() = default;
  // Starts the threads, or as many of them as the process's limits allow. Zero means one for each
  // core that it may use.
  explicit Workers(int threads);

  int threads() const { return threads_; }

  // Calls body(index, worker) for every index below `count` and waits for them all. `worker` is
  // below threads() and differs between calls that overlap, so it can pick a scratch buffer.
  // Neighbouring indexes tend to go to one thread. An exception in `body` is thrown from here.
  void for_each(std::size_t count,
                const std::function<void(std::size_t index, int worker)>& body) const;

 private:
  class Pool;
  int threads_ = 1;
  std::shared_ptr<Pool> pool_;
};

}  // namespace petri
