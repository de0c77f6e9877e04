#include "commands/tasks.h"

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/error.h"

namespace petri {

class Tasks::Queue {
 public:
  enum class Stop { No, ByPlayer, ByExit };

  Queue(bool threaded, std::function<void()> wake) : wake_(std::move(wake)) {
    if (threaded) thread_ = std::thread([this] { serve(); });
  }
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  ~Queue() {
    cancel(Stop::ByExit);
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) thread_.join();
  }

  void push(std::string label, Work work, OnExit on_exit) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back({{std::move(label)}, std::move(work), on_exit});
    changed_.notify_all();
  }

  std::vector<Finish> take_finished(bool wait) {
    std::unique_lock lock(mutex_);
    while (!thread_.joinable() && !tasks_.empty()) run_first(lock);
    if (wait) changed_.wait(lock, [&] { return tasks_.empty(); });
    return std::exchange(finished_, {});
  }

  void cancel(Stop stop) {
    const std::lock_guard lock(mutex_);
    for (Task& task : tasks_) {
      const bool is_shown = stop == Stop::ByPlayer && &task == &tasks_.front();
      if (task.stop == Stop::No && (is_shown || task.on_exit == OnExit::Cancel)) task.stop = stop;
    }
  }

  bool is_busy() const {
    const std::lock_guard lock(mutex_);
    return !tasks_.empty() || !finished_.empty();
  }

  std::optional<Progress> progress() const {
    constexpr double shown_after_seconds = 0.2;
    const std::lock_guard lock(mutex_);
    if (tasks_.empty() || tasks_.front().age.seconds() < shown_after_seconds) return std::nullopt;
    return tasks_.front().progress;
  }

 private:
  struct Task {
    Progress progress;
    Work work;
    OnExit on_exit;
    Stopwatch age;
    Stop stop = Stop::No;
  };

  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return closing_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      run_first(lock);
      changed_.notify_all();
      if (closing_) continue;
      lock.unlock();
      wake_();
      lock.lock();
    }
  }

  void run_first(std::unique_lock<std::mutex>& lock) {
    Task& task = tasks_.front();
    lock.unlock();
    Finish finish = run(task);
    lock.lock();
    finished_.push_back(std::move(finish));
    tasks_.pop_front();
  }

  Finish run(Task& task) {
    const Work work = std::move(task.work);
    const Checkpoint checkpoint([&](double fraction_done) {
      const std::lock_guard lock(mutex_);
      task.progress.fraction_done = fraction_done;
      return task.stop == Stop::No;
    });
    try {
      checkpoint.throw_if_stopped(0);
      return work(checkpoint);
    } catch (const Cancelled&) {
      const std::lock_guard lock(mutex_);
      if (task.stop != Stop::ByExit) return [] { throw Cancelled(); };
      return [text = task.progress.label + ": stopped by quitting"] { throw Error(text); };
    } catch (...) {
      return [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
  }

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;  // The first is running. Adding others does not move it.
  std::vector<Finish> finished_;
  bool closing_ = false;
  std::thread thread_;
};

Tasks::Tasks(Messages& messages, bool threaded, std::function<void()> wake)
    : messages_(messages),
      queue_(std::make_unique<Queue>(threaded, wake)),
      aside_(std::make_unique<Queue>(threaded, std::move(wake))) {}

Tasks::~Tasks() = default;

void Tasks::start(std::string label, Work work, OnExit on_exit) {
  queue_->push(std::move(label), std::move(work), on_exit);
}

void Tasks::start_aside(std::string label, Work work) {
  aside_->push(std::move(label), std::move(work), OnExit::Cancel);
}

void Tasks::poll() {
  collect(false);
}

void Tasks::finish() {
  collect(true);
}

void Tasks::collect(bool wait) {
  for (Queue* const queue : {queue_.get(), aside_.get()}) {
    for (const Finish& rest : queue->take_finished(wait)) messages_.report_errors(rest);
  }
}

void Tasks::cancel() {
  (queue_->progress() ? queue_ : aside_)->cancel(Queue::Stop::ByPlayer);
}

void Tasks::cancel_for_exit() {
  queue_->cancel(Queue::Stop::ByExit);
  aside_->cancel(Queue::Stop::ByExit);
}

bool Tasks::is_busy() const {
  return queue_->is_busy() || aside_->is_busy();
}

std::optional<Progress> Tasks::progress() const {
  const std::optional<Progress> first = queue_->progress();
  return first ? first : aside_->progress();
}

}  // namespace petri
