#include "simulation/runner/runner.h"

#include <algorithm>
#include <thread>

#include "base/threads.h"
#include "simulation/runner/simulator.h"

namespace petri {

struct Runner::Parts {
  using Work = std::function<void(RequestServer&, const Checkpoint&)>;

  Parts(const NewBoard& board, RunnerOptions options, const Checkpoint& checkpoint)
      : mailbox(std::move(options.wake)),
        simulator(board, options, mailbox, checkpoint),
        clock(options.clock),
        threaded(options.threaded) {}

  Sequence post(Request request) {
    last_posted = last_request = mailbox.post(std::move(request));
    find_thread();
    return last_request;
  }
  Sequence post_without_cells(Request::Kind kind, std::string label, Work work) {
    return post(
        {.kind = kind, .label = std::move(label), .work = std::move(work), .needs_cells = false});
  }
  Sequence post(std::string label, Work work) {
    return post({.label = std::move(label), .work = std::move(work)});
  }

  // For a request that moves in time, and so pauses.
  Sequence steer(Request::Kind kind, std::string label, Work work) {
    playing = false;
    playing_from = post({.kind = kind, .label = std::move(label), .work = std::move(work)});
    return playing_from;
  }

  void find_thread() {
    if (!threaded || !(lacks_thread || mailbox.claim_thread())) return;
    if (thread.joinable()) thread.join();
    thread = try_thread([this] { simulate(); });
    lacks_thread = !thread.joinable();
  }

  void simulate() {
    while (!mailbox.is_closed()) {
      const double seconds = simulator.work();
      if (simulator.rests() && mailbox.release_thread()) return;
      if (seconds > 0) mailbox.wait(seconds);
    }
  }

  void take_turn() {
    const double wait_seconds = simulator.take_turn();
    next_turn_seconds = clock() + wait_seconds;
  }

  bool collect() {
    Answers answers;
    const bool changed = mailbox.collect(frame, answers);
    if (changed) next_turn_seconds = 0;  // A picture may have waited for this one to be taken.
    if (frame.sequence >= playing_from) playing = frame.playing;
    // The thread is ending, and a browser gives it to another only once it has been joined.
    if (rests && frame.sequence == last_posted && !frame.progress && thread.joinable())
      thread.join();
    for (const auto& answer : answers) {
      if (const std::optional<Failure> failure = failure_of(answer)) {
        frame.notices.push_back({Notice::Kind::Error, failure->text_for_player()});
      }
    }
    return changed;
  }

  Mailbox mailbox;
  Simulator simulator;
  Clock clock;
  bool threaded;
  bool lacks_thread = false;  // The system had none to give, so poll() stands in.
  double next_turn_seconds = 0;
  std::thread thread;

  Frame frame;
  bool playing = false;
  Sequence playing_from = 0;
  Sequence last_request = 0;
  Sequence last_posted = 0;  // Views count too.
  bool rests = false;
};

Runner::Runner(const NewBoard& board, RunnerOptions options, const Checkpoint& checkpoint)
    : parts_(std::make_unique<Parts>(board, std::move(options), checkpoint)) {
  parts_->collect();
}

Runner::~Runner() {
  parts_->mailbox.close();
  if (parts_->thread.joinable()) parts_->thread.join();
}

bool Runner::poll() {
  while (!parts_->threaded && parts_->simulator.work() <= 0) {
  }
  if (parts_->lacks_thread) parts_->find_thread();
  if (parts_->lacks_thread) parts_->take_turn();
  return parts_->collect();
}

std::optional<double> Runner::due_seconds() const {
  if (!parts_->lacks_thread) return std::nullopt;
  if (parts_->mailbox.has_work()) return parts_->clock();
  if (parts_->next_turn_seconds == endless_wait_seconds) return std::nullopt;
  return parts_->next_turn_seconds;
}

void Runner::finish(const Checkpoint& checkpoint) {
  constexpr double poll_seconds = 0.05;
  std::vector<Notice> notices;
  for (bool is_done = false; !is_done;) {
    is_done = !parts_->threaded ||
              parts_->mailbox.wait_for_frame(parts_->lacks_thread ? 0 : poll_seconds);
    poll();
    notices.insert(notices.end(), frame().notices.begin(), frame().notices.end());
    if (!is_done && !checkpoint.keep_going(frame().progress.value_or(Progress()).fraction_done))
      cancel();
  }
  parts_->frame.notices = std::move(notices);
}

const Frame& Runner::frame() const {
  return parts_->frame;
}

bool Runner::has_requests() const {
  return frame().sequence < parts_->last_request;
}

Sequence Runner::set_view(const FrameRequest& request) {
  const Sequence sequence = parts_->mailbox.post_view(request);
  if (std::exchange(parts_->last_posted, sequence) != sequence) parts_->find_thread();
  return sequence;
}

Sequence Runner::rest(bool frees_cells) {
  parts_->rests = true;
  return parts_->post_without_cells(
      Request::Kind::Steering, {},
      [frees_cells](RequestServer& server, const Checkpoint&) { server.rest(frees_cells); });
}

Sequence Runner::resume() {
  parts_->rests = false;
  return parts_->post_without_cells(Request::Kind::Query, {}, &RequestServer::resume);
}

bool Runner::is_resting() const {
  return parts_->rests;
}

bool Runner::playing() const {
  return parts_->playing;
}

Sequence Runner::set_playing(bool playing) {
  parts_->playing = playing;
  const auto work = [playing](RequestServer& server, const Checkpoint& checkpoint) {
    server.set_playing(playing, checkpoint);
  };
  return parts_->playing_from = parts_->post_without_cells(Request::Kind::Steering, {}, work);
}

Sequence Runner::set_pace(const Pace& pace) {
  const Pace valid{std::max(slowest_speed, pace.speed), std::max(BigCount(1), pace.step)};
  const auto work = [valid](RequestServer& server, const Checkpoint&) {
    server.play().set_pace(valid);
  };
  return parts_->post_without_cells(Request::Kind::Touch, {}, work);
}

Sequence Runner::set_feeder(Feeder feeder) {
  auto work = [feeder = std::move(feeder)](RequestServer& server, const Checkpoint&) {
    server.play().set_feeder(feeder);
  };
  return parts_->post_without_cells(Request::Kind::Query, {}, std::move(work));
}

Sequence Runner::pour(PourMove move) {
  auto work = [move = std::move(move)](RequestServer& server, const Checkpoint&) {
    server.pour(move);
  };
  return parts_->post_without_cells(Request::Kind::Query, {}, std::move(work));
}

Sequence Runner::end_pour() {
  return parts_->post_without_cells(Request::Kind::Touch, "Editing", &RequestServer::end_pour);
}

Sequence Runner::discard_pour() {
  return parts_->post_without_cells(Request::Kind::Command, "Undoing",
                                    &RequestServer::discard_pour);
}

Sequence Runner::slow_after_next_change() {
  const auto work = [](RequestServer& server, const Checkpoint&) {
    server.play().slow_after_next_change();
  };
  return parts_->post_without_cells(Request::Kind::Query, {}, work);
}

Sequence Runner::step(const BigCount& generations) {
  return parts_->steer(Request::Kind::Command, {},
                       [generations](RequestServer& server, const Checkpoint& checkpoint) {
                         server.go_to(server.document().generation() + generations, checkpoint);
                       });
}

Sequence Runner::step_back(const BigCount& generations) {
  return parts_->steer(Request::Kind::Command, {},
                       [generations](RequestServer& server, const Checkpoint& checkpoint) {
                         const BigCount from = server.document().generation();
                         if (from.is_zero()) server.say("History begins at generation 0");
                         server.go_to(from - generations, checkpoint);
                       });
}

Sequence Runner::go_to(const BigCount& generation) {
  return parts_->steer(Request::Kind::GoTo, {},
                       [generation](RequestServer& server, const Checkpoint& checkpoint) {
                         server.go_to(generation, checkpoint);
                       });
}

Sequence Runner::rewind() {
  return parts_->steer(Request::Kind::Steering, "Going back", &RequestServer::rewind);
}

void Runner::cancel() {
  parts_->mailbox.cancel();
}

Sequence Runner::edit(Edit edit) {
  return edit_with([edit = std::move(edit)](Document&, const Checkpoint&) { return edit; });
}

Sequence Runner::edit_with(EditMaker make_edit, std::function<void()> done) {
  auto work = [make_edit = std::move(make_edit)](RequestServer& server,
                                                 const Checkpoint& checkpoint) {
    server.change(make_edit(server.document(), checkpoint.stage(0, 0.6)), checkpoint.stage(0.6, 1));
  };
  return parts_->post({Request::Kind::Touch, "Editing", std::move(work), std::move(done)});
}

Sequence Runner::set_rule(const Rule& rule, const std::optional<Topology>& topology) {
  return parts_->post(
      "Changing the rule", [=](RequestServer& server, const Checkpoint& checkpoint) {
        const bool is_new = server.change(rule, checkpoint);
        if (!topology || *topology == server.document().topology()) return;
        server.change(Reshape{.topology = *topology, .came_with_rule = is_new}, checkpoint);
      });
}

Sequence Runner::set_topology(const Topology& topology, bool fits_window) {
  return parts_->post("Changing the board",
                      [=](RequestServer& server, const Checkpoint& checkpoint) {
                        server.change(Reshape{topology, false, fits_window}, checkpoint);
                      });
}

Sequence Runner::set_engine(const EngineType* type) {
  return parts_->post("Moving the board", [=](RequestServer& server, const Checkpoint& checkpoint) {
    server.set_engine(type, checkpoint);
  });
}

Sequence Runner::start_over(NewBoard board) {
  auto work = [board = std::move(board)](RequestServer& server, const Checkpoint& checkpoint) {
    server.start_over(board, checkpoint);
  };
  return parts_->post("Showing the board", std::move(work));
}

Sequence Runner::set_info(PatternInfo info) {
  auto work = [info = std::move(info)](RequestServer& server, const Checkpoint& checkpoint) {
    server.change(info, checkpoint);
  };
  return parts_->post({Request::Kind::Touch, "Renaming", std::move(work)});
}

Sequence Runner::refit(CellSize size) {
  const auto work = [size](RequestServer& server, const Checkpoint& checkpoint) {
    server.refit(size, checkpoint);
  };
  return parts_->post({Request::Kind::Refit, "Refitting the board", work});
}

Sequence Runner::undo(std::function<void()> if_no_change) {
  auto work = [instead = std::move(if_no_change)](RequestServer& server,
                                                  const Checkpoint& checkpoint) {
    server.undo(checkpoint, instead);
  };
  return parts_->post_without_cells(Request::Kind::Command, "Undoing", std::move(work));
}

Sequence Runner::redo(std::function<void()> if_nothing) {
  auto work = [instead = std::move(if_nothing)](RequestServer& server,
                                                const Checkpoint& checkpoint) {
    server.redo(checkpoint, instead);
  };
  return parts_->post_without_cells(Request::Kind::Command, "Redoing", std::move(work));
}

Sequence Runner::note_saved(SaveRecord record) {
  auto work = [record = std::move(record)](RequestServer& server, const Checkpoint&) {
    server.history().note_saved(record);
  };
  return parts_->post_without_cells(Request::Kind::Query, {}, std::move(work));
}

Sequence Runner::forget_path(std::string path) {
  auto work = [path = std::move(path)](RequestServer& server, const Checkpoint&) {
    server.history().forget_path(path);
  };
  return parts_->post_without_cells(Request::Kind::Query, {}, std::move(work));
}

Sequence Runner::query(std::string label, Job job, std::function<void()> done, OnFailure failed) {
  auto work = [job = std::move(job)](RequestServer& server, const Checkpoint& checkpoint) {
    job(server.document(), checkpoint);
  };
  return parts_->post({Request::Kind::Query, std::move(label), std::move(work), std::move(done),
                       std::move(failed)});
}

Sequence Runner::copy(const CellRect& area, std::function<void(Pattern)> answer) {
  const auto job = [area](Document& document, const Checkpoint& checkpoint) {
    return copy_across_seams(document.engine(), area, checkpoint);
  };
  return ask("Copying", job, std::move(answer));
}

Sequence Runner::bounds(std::function<void(CellRect)> answer) {
  const auto job = [](Document& document, const Checkpoint&) { return document.engine().bounds(); };
  return ask("Measuring", job, std::move(answer));
}

Sequence Runner::snapshot(std::function<void(World)> answer) {
  const auto job = [](Document& document, const Checkpoint& checkpoint) {
    return document.snapshot(checkpoint);
  };
  return ask("Copying the board", job, std::move(answer));
}

}  // namespace petri
