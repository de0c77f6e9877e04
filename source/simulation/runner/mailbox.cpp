#include "simulation/runner/mailbox.h"

#include <chrono>
#include <cmath>
#include <iterator>
#include <utility>

namespace petri {
namespace {

bool is_command(const Request& request) {
  return request.kind != Request::Kind::Query && request.kind != Request::Kind::Refit;
}

template <typename Item>
void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

}  // namespace

Sequence Mailbox::post(Request request) {
  using enum Request::Kind;
  const std::scoped_lock lock(mutex_);
  request.sequence = ++last_posted_;
  const bool replaces_last = (request.kind == Refit || request.kind == GoTo) && !queue_.empty() &&
                             queue_.back().kind == request.kind &&
                             !is_cancelled(queue_.back().sequence);
  if (replaces_last) {
    request.sequence = queue_.back().sequence;
    queue_.back() = std::move(request);
  } else {
    if (request.kind == GoTo || request.kind == Steering) last_steering_ = request.sequence;
    if (is_command(request)) ++queued_commands_;
    ++queued_;
    queue_.push_back(std::move(request));
  }
  ring();
  return last_posted_;
}

Sequence Mailbox::post_view(const FrameRequest& view) {
  const std::scoped_lock lock(mutex_);
  if (view == view_) return last_posted_;
  view_ = view;
  has_new_view_ = true;
  ring();
  return ++last_posted_;
}

void Mailbox::cancel() {
  const std::scoped_lock lock(mutex_);
  cancelled_through_ = last_posted_;
  ++cancellations_;
}

void Mailbox::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  ring();
}

bool Mailbox::collect(Frame& frame, Answers& answers) {
  const std::scoped_lock lock(mutex_);
  frame.notices.clear();
  const bool changed = has_frame_ || progress_;
  if (has_frame_) {
    std::swap(frame, frame_);
    if (frame.has_old_pictures) {
      std::swap(frame.view, frame_.view);
      std::swap(frame.minimap, frame_.minimap);
      std::swap(frame.lens, frame_.lens);
      frame.bounds = frame_.bounds;
    }
    move_to_end(answers_, answers);
    has_frame_ = false;
    ring();
  }
  if (progress_) frame.progress = std::exchange(progress_, std::nullopt);
  return changed;
}

bool Mailbox::wait_for_frame(double seconds) {
  std::unique_lock lock(mutex_);
  return frame_published_.wait_for(lock, std::chrono::duration<double>(seconds),
                                   [&] { return last_published_ == last_posted_; });
}

bool Mailbox::claim_thread() {
  const std::scoped_lock lock(mutex_);
  if (!has_work()) return false;
  return !std::exchange(has_thread_, true);
}

bool Mailbox::release_thread() {
  const std::scoped_lock lock(mutex_);
  has_thread_ = has_work();
  return !has_thread_;
}

Request::Kind Mailbox::next_request_kind() {
  const std::scoped_lock lock(mutex_);
  return queue_.front().kind;
}

Request Mailbox::take_request() {
  const std::scoped_lock lock(mutex_);
  Request request = std::move(queue_.front());
  queue_.pop_front();
  if (is_command(request)) --queued_commands_;
  --queued_;
  return request;
}

FrameRequest Mailbox::take_view(Sequence& through) {
  const std::scoped_lock lock(mutex_);
  has_new_view_ = false;
  through = queue_.empty() ? last_posted_ : queue_.front().sequence - 1;
  return view_;
}

void Mailbox::publish(Frame& frame, Answers& answers) {
  {
    const std::scoped_lock lock(mutex_);
    move_to_end(frame.notices, frame_.notices);
    std::swap(frame.notices, frame_.notices);
    std::swap(frame, frame_);
    move_to_end(answers, answers_);
    progress_.reset();
    last_published_ = frame_.sequence;
    has_frame_ = true;
  }
  frame_published_.notify_one();
  if (wake_) wake_();
}

void Mailbox::publish_progress(Progress progress) {
  {
    const std::scoped_lock lock(mutex_);
    progress_ = std::move(progress);
  }
  if (wake_) wake_();
}

void Mailbox::wait(double seconds) {
  constexpr double longest_timed_wait_seconds = 3600;
  std::unique_lock lock(mutex_);
  const auto is_rung = [&] { return rung_; };
  if (std::isinf(seconds)) {
    caller_acted_.wait(lock, is_rung);
  } else {
    const std::chrono::duration<double> limit(std::min(seconds, longest_timed_wait_seconds));
    caller_acted_.wait_for(lock, limit, is_rung);
  }
  rung_ = false;
}

void Mailbox::ring() {
  rung_ = true;
  caller_acted_.notify_one();
}

}  // namespace petri
