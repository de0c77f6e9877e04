#include "base/serial_queue.h"

#include <algorithm>
#include <utility>

#include "base/threads.h"

namespace petri {

SerialQueue::~SerialQueue() {
  cancel();
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  wait();
  if (thread_.joinable()) thread_.join();
}

void SerialQueue::push(Job job) {
  std::unique_lock lock(mutex_);
  entries_.push_back({std::move(job)});
  if (!threaded_ || is_serving_) return;
  if (thread_.joinable()) thread_.join();
  thread_ = try_thread([this] { serve(); });
  is_serving_ = thread_.joinable();
  lacks_thread_ = !is_serving_;
  lock.unlock();
  if (lacks_thread_ && wake_) wake_();
}

void SerialQueue::drop_waiting() {
  const std::scoped_lock lock(mutex_);
  while (!entries_.empty() && !entries_.back().has_begun) entries_.pop_back();
}

void SerialQueue::cancel() {
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : entries_) entry.is_cancelled |= !entry.job.must_complete;
}

void SerialQueue::cancel_first() {
  const std::scoped_lock lock(mutex_);
  if (!entries_.empty()) entries_.front().is_cancelled = true;
}

void SerialQueue::wait() {
  std::unique_lock lock(mutex_);
  while (!is_serving_ && !entries_.empty()) run_first(lock);
  changed_.wait(lock, [&] { return entries_.empty(); });
}

std::vector<SerialQueue::Outcome> SerialQueue::take_outcomes() {
  if (!threaded_ || lacks_thread_) wait();
  std::unique_lock lock(mutex_);
  std::vector<Outcome> outcomes = std::exchange(outcomes_, {});
  const bool is_idle = entries_.empty();
  lock.unlock();
  // The owner of an idle queue may never ask again, and a browser reuses only a joined thread.
  if (is_idle && thread_.joinable()) thread_.join();
  return outcomes;
}

bool SerialQueue::is_busy() const {
  const std::scoped_lock lock(mutex_);
  return !entries_.empty() || !outcomes_.empty();
}

bool SerialQueue::has_job(std::string_view label) const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(entries_,
                             [&](const Entry& entry) { return entry.job.label == label; });
}

std::optional<Progress> SerialQueue::progress() const {
  constexpr double shown_after_seconds = 0.2;
  const std::scoped_lock lock(mutex_);
  if (entries_.empty() || entries_.front().age.seconds() < shown_after_seconds) return std::nullopt;
  return Progress{entries_.front().job.label, entries_.front().fraction_done};
}

void SerialQueue::serve() {
  std::unique_lock lock(mutex_);
  while (!entries_.empty()) {
    run_first(lock);
    changed_.notify_all();
    if (closing_ || !wake_) continue;
    lock.unlock();
    wake_();
    lock.lock();
  }
  is_serving_ = false;
}

void SerialQueue::run_first(std::unique_lock<std::mutex>& lock) {
  Entry& entry = entries_.front();
  entry.has_begun = true;
  Outcome outcome{entry.job.label};
  const Checkpoint checkpoint([&](double fraction_done) {
    const std::scoped_lock inner(mutex_);
    entry.fraction_done = fraction_done;
    return !entry.is_cancelled;
  });
  lock.unlock();
  outcome.failure = failure_of([&] {
    const Work work = std::move(entry.job.work);  // What it holds may take long to free.
    checkpoint.throw_if_stopped(0);
    outcome.finish = work(checkpoint);
  });
  lock.lock();
  outcomes_.push_back(std::move(outcome));
  entries_.pop_front();
}

}  // namespace petri
