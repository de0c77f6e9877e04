#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace petri {

// The threads behind Workers where there is no oneTBB. The caller works too, and never waits for a
// helper that has not begun: in a browser, one may take long to start.
class PlainPool {
 public:
  using Body = std::function<void(std::size_t index, int worker)>;

  explicit PlainPool(int threads);
  PlainPool(const PlainPool&) = delete;
  PlainPool& operator=(const PlainPool&) = delete;
  ~PlainPool();

  // See Workers::for_each. While the helpers are busy with another loop, the caller works alone.
  void run(std::size_t count, const Body& body);

 private:
  struct Loop;

  void help(int worker);
  void take_part(Loop& loop, int worker);

  std::mutex mutex_;
  std::condition_variable changed_;
  // These change under the mutex. A thread spins on the atomic ones for a moment before it sleeps.
  Loop* loop_ = nullptr;
  std::atomic<std::uint64_t> loops_begun_ = 0;
  bool is_closing_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace petri
