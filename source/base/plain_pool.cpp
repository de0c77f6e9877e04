#include "base/plain_pool.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/clock.h"

namespace petri {
namespace {

// Of the loop that this thread is in, which a loop inside it must keep to.
thread_local std::pair<const PlainPool*, int> place_in_pool{};

// Waking a thread that sleeps takes longer than many a generation.
template <typename Condition>
void spin_briefly_until(Condition holds) {
  for (const Stopwatch waited; !holds() && waited.seconds() < 2e-4;) std::this_thread::yield();
}

}  // namespace

struct PlainPool::Loop {
  std::size_t count;
  std::size_t share;
  const Body& body;
  std::atomic<std::size_t> next = 0;
  std::atomic<int> helpers = 0;
  std::exception_ptr failure;
};

PlainPool::PlainPool(int threads) {
  for (int worker = 1; worker < threads; ++worker)
    helpers_.emplace_back([this, worker] { help(worker); });
}

PlainPool::~PlainPool() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void PlainPool::take_part(Loop& loop, int worker) {
  const auto outer_place = std::exchange(place_in_pool, {this, worker});
  try {
    for (std::size_t first = 0; (first = loop.next.fetch_add(loop.share)) < loop.count;) {
      for (std::size_t at = first; at < std::min(first + loop.share, loop.count); ++at)
        loop.body(at, worker);
    }
  } catch (...) {
    loop.next = loop.count;
    const std::scoped_lock lock(mutex_);
    if (!loop.failure) loop.failure = std::current_exception();
  }
  place_in_pool = outer_place;
}

void PlainPool::help(int worker) {
  for (std::uint64_t seen = 0;;) {
    spin_briefly_until([&] { return loops_begun_ != seen; });
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closing_ || loops_begun_ != seen; });
    if (is_closing_) return;
    seen = loops_begun_;
    Loop* const loop = loop_;
    if (loop == nullptr) continue;
    ++loop->helpers;
    lock.unlock();
    take_part(*loop, worker);
    lock.lock();
    if (--loop->helpers == 0) changed_.notify_all();
  }
}

void PlainPool::run(std::size_t count, const Body& body) {
  constexpr std::size_t shares_per_thread = 8;
  Loop loop{count, std::max<std::size_t>(1, count / (shares_per_thread * (helpers_.size() + 1))),
            body};
  const bool is_inner = place_in_pool.first == this;
  std::unique_lock lock(mutex_);
  if (!is_inner && loop_ == nullptr) {
    loop_ = &loop;
    ++loops_begun_;
    changed_.notify_all();
  }
  lock.unlock();
  take_part(loop, is_inner ? place_in_pool.second : 0);
  spin_briefly_until([&] { return loop.helpers == 0; });
  lock.lock();
  if (loop_ == &loop) loop_ = nullptr;
  changed_.wait(lock, [&] { return loop.helpers == 0; });
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace petri
