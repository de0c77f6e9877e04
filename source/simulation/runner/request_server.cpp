#include "simulation/runner/request_server.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/short_count.h"
#include "base/text.h"

namespace petri {
namespace {

// Whether so many batches of 2^exponent are left that they would take many seconds. Each must also
// be of enough generations that little is lost by breaking it off.
bool is_far_jump(int exponent, const BigCount& left) {
  return exponent >= 6 && left.bit_width() > exponent + 10;
}

}  // namespace

bool RequestServer::serve_waiting() {
  Mailbox& mailbox = parts_.mailbox;
  std::optional<Request> begun = std::exchange(unfinished_, std::nullopt);
  if (begun) carry_on(std::move(*begun));
  const std::size_t count = mailbox.request_count();
  for (std::size_t served = 0; served < count && !mailbox.is_closed() && !unfinished_; ++served) {
    if (mailbox.request_count() == 0) break;  // A long go_to has served the rest.
    serve(mailbox.take_request());
  }
  return begun || count > 0;
}

void RequestServer::tell_of(Sequence sequence) {
  parts_.outbox.serving = sequence;
  parts_.outbox.was_overtaken = false;
  parts_.outbox.progress.reset();
}

void RequestServer::serve(Request request) {
  tell_of(request.sequence);
  current_ = {request.kind, request.label, parts_.clock()};
  carry_on(std::move(request));
}

void RequestServer::carry_on(Request request) {
  Outbox& outbox = parts_.outbox;
  const std::optional<Failure> failure = failure_of([&] {
    const Checkpoint checkpoint([this](double done) { return keep_serving(done); });
    if (request.needs_cells) restore_cells(checkpoint);
    request.work(*this, checkpoint);
  });
  if (const std::optional<Advance> advance = std::exchange(interrupted_, std::nullopt)) {
    request.work = [rest = *advance](RequestServer& server, const Checkpoint& checkpoint) {
      server.advance_to(rest, checkpoint);
    };
    unfinished_ = std::move(request);
    return;
  }
  const bool gave_way = current_.gives_way && !parts_.mailbox.is_cancelled(request.sequence);
  if (!failure) {
    if (request.done) outbox.answers.push_back(std::move(request.done));
  } else if (request.failed) {
    outbox.answers.emplace_back(
        [failed = std::move(request.failed), what = *failure] { failed(what); });
  } else if (!failure->is_cancelled()) {
    outbox.say(failure->text_for_player(), Notice::Kind::Error);
  } else if (!gave_way) {
    say(current_.label + ": cancelled");
  }
  tell_of(0);
}

bool RequestServer::keep_serving(double fraction_done) {
  constexpr double long_work_seconds = 0.15;
  Mailbox& mailbox = parts_.mailbox;
  Outbox& outbox = parts_.outbox;
  if (mailbox.is_cancelled(outbox.serving)) return false;
  const double now = parts_.clock();
  if (now - current_.start_seconds < long_work_seconds) return true;
  if (!outbox.progress || now - current_.reported_seconds >= progress_interval_seconds) {
    current_.reported_seconds = now;
    const Progress progress{current_.label, fraction_done};
    outbox.progress = progress;
    // A query leaves the board whole, so the player can look round while it is being saved.
    if (current_.kind == Request::Kind::Query && mailbox.has_new_view() &&
        frames_.wait_seconds(false) <= 0)
      frames_.publish();
    mailbox.publish_progress(progress);
  }
  return !(current_.gives_way && mailbox.is_superseded(outbox.serving));
}

void RequestServer::rest(bool frees_cells) {
  parts_.rests = true;
  if (!frees_cells || !document().has_cells()) return;
  frames_.publish();  // The cells are counted while they are there.
  history().free_cells();
}

void RequestServer::resume(const Checkpoint& checkpoint) {
  if (std::exchange(parts_.rests, false)) play_.restart();
  restore_cells(checkpoint);
}

void RequestServer::restore_cells(const Checkpoint& checkpoint) {
  if (document().has_cells()) return;
  std::string label = std::exchange(current_.label, "Bringing the board back");
  history().restore_cells(checkpoint);
  current_.label = std::move(label);
  play_.forget_cost();
  play_.restart();
}

void RequestServer::set_playing(bool playing, const Checkpoint& checkpoint) {
  if (playing && !parts_.rests) restore_cells(checkpoint);
  play_.set_playing(playing);
}

bool RequestServer::change(const Change& change, const Checkpoint& checkpoint) {
  if (!parts_.session.change(change, checkpoint)) return false;
  if (!std::holds_alternative<PatternInfo>(change)) play_.note_change();
  if (const auto* edit = std::get_if<Edit>(&change)) parts_.picture_notes.note_stroke(*edit);
  const BigCount outside = document().cut_off().population();
  if (std::holds_alternative<Reshape>(change) && !outside.is_zero()) {
    say(fmt::format("{} {} outside the new board; undo goes back", format_count(outside),
                    outside == 1 ? "cell lies" : "cells lie"));
  }
  return true;
}

void RequestServer::end_pour(const Checkpoint& checkpoint) {
  HeldPour pour = play_.release_pour();
  restore_cells(checkpoint);
  const Poured poured = pour.take();
  const Edit rest = poured.after();
  if (rest.empty() && !history().is_in_pour(pour.id())) return;
  parts_.session.pour(rest, pour.id(), checkpoint);
  parts_.picture_notes.note_poured(poured);
  play_.note_change();
}

void RequestServer::discard_pour(const Checkpoint& checkpoint) {
  if (!history().is_in_pour(play_.release_pour().id())) return;
  undo(checkpoint);
  history().forget_redo();
}

void RequestServer::set_engine(const EngineType* type, const Checkpoint& checkpoint) {
  parts_.session.set_engine(type, checkpoint);
  play_.forget_cost();
}

void RequestServer::start_over(const NewBoard& board, const Checkpoint& checkpoint) {
  parts_.session.start_over(board, checkpoint);
  play_.note_change();
}

void RequestServer::refit(CellSize size, const Checkpoint& checkpoint) {
  if (parts_.session.refit(size, checkpoint)) play_.note_change();
}

void RequestServer::undo(const Checkpoint& checkpoint, const std::function<void()>& if_no_change) {
  if (if_no_change && !history().has_change_to_undo())
    return parts_.outbox.answers.push_back(if_no_change);
  if (!history().can_undo()) return say("Nothing to undo");
  restore_cells(checkpoint);
  parts_.session.undo(checkpoint);
  frames_.forget_populations();
  play_.note_change();
}

void RequestServer::redo(const Checkpoint& checkpoint, const std::function<void()>& if_nothing) {
  if (if_nothing && !history().can_redo()) return parts_.outbox.answers.push_back(if_nothing);
  if (!history().can_redo()) return say("Nothing to redo");
  restore_cells(checkpoint);
  parts_.session.redo(checkpoint);
  frames_.forget_populations();
  play_.note_change();
}

void RequestServer::rewind(const Checkpoint& checkpoint) {
  play_.set_playing(false);
  play_.note_change();
  parts_.session.rewind(checkpoint);
}

void RequestServer::go_to(const BigCount& generation, const Checkpoint& checkpoint) {
  play_.set_playing(false);
  current_.gives_way = true;
  current_.label = fmt::format("Going to generation {}", short_count(generation));
  parts_.session.approach(generation, checkpoint);
  play_.note_change();
  if (generation < document().generation()) {
    say(fmt::format("History begins at generation {}", short_count(document().generation())));
  }
  advance_to({generation, (generation - document().generation()).to_double()}, checkpoint);
}

// In batches like those of uncapped play, so that it can be watched. An engine that prefers long
// steps gets all that is left, since working up to its best step can take ten times as long.
// Whole periods of a board that repeats take no time, so they go at once too. A far jump on the
// plane is also asked for whole, or the engine would never see that long steps are worth trying.
void RequestServer::advance_to(Advance advance, const Checkpoint& checkpoint) {
  const BigCount& generation = advance.generation;
  const double total = advance.total_generations;
  BatchSize& size = advance.size;
  const Mailbox& mailbox = parts_.mailbox;
  const auto has_requests_to_serve = [&] { return is_long_go_to() && mailbox.request_count() > 0; };
  const auto takes_long_steps = [&] { return document().engine().pacing().prefers_long_steps; };
  while (document().generation() < generation) {
    const BigCount before = document().generation();
    const BigCount left = generation - before;
    const int exponent = std::min(size.exponent(), left.bit_width() - 1);
    const BigCount usual = BigCount::power_of_two(exponent);
    const BatchLimits limits = parts_.batch_limits();
    const bool is_far = document().topology().is_plane() && is_far_jump(exponent, left);
    const BigCount batch =
        is_far || takes_long_steps() ? left : std::max(usual, document().whole_periods_in(left));
    const Checkpoint stage =
        checkpoint.stage(1 - left.to_double() / total, 1 - (left - batch).to_double() / total);
    const double start = parts_.clock();
    const Checkpoint keep_going([&](double fraction) {
      if (!stage.keep_going(fraction)) return false;
      // An engine of long steps remembers what it has worked out, and goes on from there.
      const bool is_overdue = takes_long_steps()
                                  ? parts_.is_turn_over(turn_grace_seconds)
                                  : is_far && parts_.clock() - start > limits.slow_seconds;
      if (is_overdue && !document().engine().background_work()) return false;
      const bool is_awaited = mailbox.has_new_view() || has_requests_to_serve();
      return !(is_awaited && parts_.patience.has_run_out(start));
    });
    parts_.patience.begin_batch();
    if (!parts_.session.advance(batch, keep_going, {.later_generations = left - batch}))
      return play_.stop_at_empty_board();
    if (document().generation() == generation) return;
    const double done = (document().generation() - before).to_double();
    stage.throw_if_stopped(done / batch.to_double());

    if (!is_far || done < usual.to_double())
      size.adapt(exponent, done / (is_far ? usual : batch).to_double(), parts_.clock() - start,
                 limits);
    if (has_requests_to_serve()) serve_on_the_way();
    if (frames_.wait_seconds(false) <= 0) frames_.publish();
    if (history().is_disk_keyframe_due()) history().keep_on_disk(stage.stage(1, 1));
    if (parts_.is_turn_over()) {
      interrupted_ = std::move(advance);
      return;
    }
  }
}

bool RequestServer::is_long_go_to() const {
  return current_.kind == Request::Kind::GoTo && parts_.outbox.progress;
}

// A go_to may last for hours, so drawing and saving must not wait for its end.
void RequestServer::serve_on_the_way() {
  using enum Request::Kind;
  Outbox& outbox = parts_.outbox;
  const Current go_to = current_;
  const Sequence sequence = outbox.serving;
  const std::optional<Progress> progress = outbox.progress;
  for (std::size_t left = parts_.mailbox.request_count(); left > 0; --left) {
    const Request::Kind kind = parts_.mailbox.next_request_kind();
    if (kind != Touch && kind != Query && kind != Refit) throw Cancelled();
    serve(parts_.mailbox.take_request());
    current_ = go_to;
    outbox.serving = sequence;
    outbox.progress = progress;
    outbox.was_overtaken = true;
  }
  frames_.publish();
}

}  // namespace petri
