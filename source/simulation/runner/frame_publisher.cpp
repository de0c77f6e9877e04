#include "simulation/runner/frame_publisher.h"

#include <algorithm>
#include <utility>

namespace petri {
namespace {

// The shares of the time that frames may take while the engine could use all of it.
constexpr double routine_frame_share = 0.07;
constexpr double moving_view_frame_share = 0.5;
// A huge board gets a picture at least this often, if that is within the larger share.
constexpr double most_unseen_generations = 32;
constexpr double huge_board_frame_share = 0.16;
constexpr double huge_board_frame_seconds = 0.1;

}  // namespace

double FramePublisher::wait_seconds(bool has_time_to_spare) const {
  const PacingPolicy& policy = parts_.policy;
  const bool has_new_view = parts_.mailbox.has_new_view();
  const bool is_stale = parts_.session.revision() != drawn_revision_;
  const bool is_wanted = parts_.mailbox.was_frame_collected() && play_.is_on_step();
  if (!parts_.outbox.notices.empty()) return 0;
  if (!has_new_view && !(is_stale && is_wanted)) return endless_wait_seconds;
  if (play_.is_idle() && !has_new_view)
    return frame_time_.wait_seconds(parts_.clock(), routine_frame_share, policy.idle_frame_seconds);
  if (has_time_to_spare) return 0;
  const double share = has_new_view ? moving_view_frame_share : routine_frame_share;
  const double routine_wait =
      frame_time_.wait_seconds(parts_.clock(), share, policy.least_frame_rest_seconds);
  if (play_.unseen_generations() <= most_unseen_generations) return routine_wait;
  return std::min(routine_wait,
                  frame_time_.wait_seconds(
                      parts_.clock(), huge_board_frame_share,
                      std::max(huge_board_frame_seconds, policy.least_frame_rest_seconds)));
}

bool FramePublisher::draw() {
  Outbox& outbox = parts_.outbox;
  Session& session = parts_.session;
  const double start = parts_.clock();
  view_is_moving_ = parts_.mailbox.has_new_view() && parts_.patience.was_disturbed_lately();
  const FrameRequest request = parts_.mailbox.take_view(draft_.sequence);
  const bool is_serving = outbox.serving != 0;
  if (is_serving && !outbox.was_overtaken) draft_.sequence = outbox.serving - 1;
  draft_.revision = drawn_revision_ = session.revision();
  draft_.edit_count = session.edit_count();
  const std::optional<Failure> failure = failure_of([&] {
    if (!parts_.is_on_show()) return maker_.fill_figures(draft_, session.history());
    maker_.fill(draft_, session.history(), request, play_.is_playing() || is_serving);
    parts_.picture_notes.hand_over(request, draft_.view);
  });
  drawing_seconds_ = parts_.clock() - start;
  if (!failure) return true;
  draft_.view = {};
  outbox.say(failure->text_for_player(), Notice::Kind::Error);
  return false;
}

void FramePublisher::send() {
  Outbox& outbox = parts_.outbox;
  if (std::string warning = parts_.session.history().take_warning(); !warning.empty())
    outbox.say(std::move(warning));
  play_.describe(draft_);
  draft_.settling = parts_.settle_watch.settling();
  draft_.progress = outbox.progress;
  draft_.notices = std::exchange(outbox.notices, {});
  parts_.mailbox.publish(draft_, outbox.answers);
  frame_time_.spent(parts_.clock() - drawing_seconds_, parts_.clock());
  if (view_is_moving_) parts_.patience.note_disturbance();
}

}  // namespace petri
