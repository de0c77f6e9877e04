#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "simulation/frame.h"

namespace petri {

class RequestServer;

struct Request {
  enum class Kind {
    Command,  // Breaks off the generations in progress, and ends a long GoTo.
    Touch,    // A command that a long GoTo takes in on its way, as it does the next two.
    Query,    // Breaks off generations only as far as play still gets on.
    Refit,    // A query in that way. It replaces a refit that is last in the queue.
    GoTo,     // Steering that replaces a GoTo that is last in the queue.
    Steering  // A command that also ends a long step, forward or back.
  };

  Kind kind = Kind::Command;
  std::string label;
  std::function<void(RequestServer&, const Checkpoint&)> work;
  // These two are called by the thread that collects frames.
  std::function<void()> done;
  std::function<void(const Failure&)> failed;
  bool needs_cells = true;
  Sequence sequence = 0;
};

using Answers = std::vector<std::function<void()>>;

// All that the Runner's caller and the Simulator share. Frames change hands by swapping, so three
// of them go round and none is copied. The view is not queued: only the newest matters.
class Mailbox {
 public:
  // `wake` is called, by the Simulator's thread, when there is something to collect.
  explicit Mailbox(std::function<void()> wake) : wake_(std::move(wake)) {}

  // The caller's side.
  Sequence post(Request request);
  Sequence post_view(const FrameRequest& view);
  void cancel();
  void close();
  // True if `frame` has changed.
  bool collect(Frame& frame, Answers& answers);
  // Until a frame shows every request. False if none has after this long.
  bool wait_for_frame(double seconds);
  // True if there is work and no thread for it. The caller must then start one.
  bool claim_thread();

  // The Simulator's side. The questions take no lock, so checkpoints may ask them.
  bool is_closed() const { return closed_; }
  bool is_cancelled(Sequence sequence) const { return closed_ || sequence <= cancelled_through_; }
  // For work that no request began.
  std::uint64_t cancellations() const { return cancellations_; }
  bool is_superseded(Sequence sequence) const { return sequence < last_steering_; }
  bool has_commands() const { return queued_commands_ > 0; }
  bool has_new_view() const { return has_new_view_; }
  bool has_work() const { return queued_ > 0 || has_new_view_; }
  bool was_frame_collected() const { return !has_frame_; }

  std::size_t request_count() const { return queued_; }
  // There must be one for these two.
  Request::Kind next_request_kind();
  Request take_request();
  // Also gives the sequence number up to which no request is waiting.
  FrameRequest take_view(Sequence& through);
  // Leaves an older frame in `frame`, to be filled again, and empties `answers`.
  void publish(Frame& frame, Answers& answers);
  void publish_progress(Progress progress);
  // Returns early if the caller has done anything since the last wait. `seconds` may be infinite.
  void wait(double seconds);
  // True if nothing is waiting. The thread must then end.
  bool release_thread();

 private:
  void ring();

  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable caller_acted_;
  std::condition_variable frame_published_;
  bool rung_ = false;
  bool has_thread_ = false;

  std::deque<Request> queue_;
  FrameRequest view_;
  Sequence last_posted_ = 0;

  Frame frame_;
  Answers answers_;
  std::optional<Progress> progress_;  // Newer than the frame.
  Sequence last_published_ = 0;

  // Written only under the lock.
  std::atomic<bool> closed_ = false;
  std::atomic<bool> has_new_view_ = false;
  std::atomic<bool> has_frame_ = false;
  std::atomic<std::size_t> queued_ = 0;
  std::atomic<std::size_t> queued_commands_ = 0;
  std::atomic<Sequence> cancelled_through_ = 0;
  std::atomic<std::uint64_t> cancellations_ = 0;
  std::atomic<Sequence> last_steering_ = 0;
};

}  // namespace petri
