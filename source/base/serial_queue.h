#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#include "base/checkpoint.h"
#include "base/clock.h"
#include "base/failure.h"

namespace petri {

// Runs jobs one after another on a thread of its own, and keeps what came of each for its owner to
// take. It holds the thread only while it has jobs, since a browser has few. One thread makes all
// the calls.
class SerialQueue {
 public:
  // What is left of a job for the owner's thread to do.
  using Finish = std::function<void()>;
  using Work = std::function<Finish(const Checkpoint&)>;

  struct Job {
    std::string label;
    Work work;
    bool must_complete = false;  // Then only cancel_first() stops it.
  };
  struct Outcome {
    std::string label;
    Finish finish;  // Unset after a failure.
    std::optional<Failure> failure;
  };

  // `wake` is called on the queue's thread after each job. Without a thread, jobs run inside wait()
  // and take_outcomes(). So they do if the system has none to give, and then push() calls `wake`.
  explicit SerialQueue(std::function<void()> wake = {}, bool threaded = true)
      : wake_(std::move(wake)), threaded_(threaded) {}
  SerialQueue(const SerialQueue&) = delete;
  SerialQueue& operator=(const SerialQueue&) = delete;
  // Cancels, and waits for the jobs that must complete.
  ~SerialQueue();

  void push(Job job);
  // Forgets the jobs that have not begun. They have no outcome.
  void drop_waiting();
  void cancel();
  void cancel_first();

  void wait();
  // In the order of the jobs.
  std::vector<Outcome> take_outcomes();
  // Whether the system had no thread for the last job, so that the owner's must wait for it.
  bool lacks_thread() const { return lacks_thread_; }
  // Whether there is any job or outcome.
  bool is_busy() const;
  // Whether a job with this label is waiting or has begun.
  bool has_job(std::string_view label) const;
  std::optional<Progress> progress() const;

 private:
  struct Entry {
    Job job;
    Stopwatch age;
    double fraction_done = 0;
    bool has_begun = false;
    bool is_cancelled = false;
  };

  void serve();
  void run_first(std::unique_lock<std::mutex>& lock);

  std::function<void()> wake_;
  bool threaded_;
  bool lacks_thread_ = false;
  std::thread thread_;

  mutable std::mutex mutex_;  // Guards everything below.
  std::condition_variable changed_;
  std::deque<Entry> entries_;  // Adding or dropping others does not move the one that has begun.
  std::vector<Outcome> outcomes_;
  bool is_serving_ = false;  // Once this is false, the thread is ending and needs no lock.
  bool closing_ = false;
};

}  // namespace petri
