#include "simulation/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "base/text.h"
#include "simulation/simulator.h"

namespace petri {
namespace {

DocumentState empty_board_like(const Document& document) {
  return {.board = {.world = {document.rule(), document.topology()}}};
}

DocumentState soup_board_like(const Document& document, const Soup& soup, const CellRect& area) {
  DocumentState state = empty_board_like(document);
  state.origin = soup;
  if (document.topology().is_bounded()) {
    state.board.soup = soup;
  } else {
    state.board.world.cells = soup.pattern(area);
  }
  return state;
}

void change_board_shape(Simulator& simulator, const Reshape& reshape,
                        const Checkpoint& checkpoint) {
  if (reshape.topology == simulator.document().topology()) return;
  simulator.change(reshape, checkpoint);
  const BigCount outside = simulator.document().cut_off().population();
  if (outside.is_zero()) return;
  simulator.say(fmt::format("{} {} outside the new board; undo goes back", format_count(outside),
                            outside == 1 ? "cell lies" : "cells lie"));
}

}  // namespace

struct Runner::Parts {
  using Work = std::function<void(Simulator&, const Checkpoint&)>;

  Parts(const NewBoard& board, RunnerOptions options, const Checkpoint& checkpoint)
      : mailbox(std::move(options.wake)), simulator(board, options, mailbox, checkpoint) {}

  Sequence post(std::string label, Work work, std::function<void()> done = {}) {
    return mailbox.post(
        {.label = std::move(label), .work = std::move(work), .done = std::move(done)});
  }

  // For a request that decides whether the board plays.
  Sequence steer(Request::Kind kind, bool will_play, std::string label, Work work) {
    playing = will_play;
    playing_from = mailbox.post({.kind = kind, .label = std::move(label), .work = std::move(work)});
    return playing_from;
  }

  bool collect() {
    Answers answers;
    const bool changed = mailbox.collect(frame, answers);
    if (frame.sequence >= playing_from) playing = frame.playing;
    for (const auto& answer : answers) answer();
    return changed;
  }

  Mailbox mailbox;
  Simulator simulator;
  std::thread thread;

  Frame frame;
  Pace pace;
  bool playing = false;
  Sequence playing_from = 0;
};

Runner::Runner(const NewBoard& board, RunnerOptions options, const Checkpoint& checkpoint) {
  const bool threaded = options.threaded;
  parts_ = std::make_unique<Parts>(board, std::move(options), checkpoint);
  parts_->collect();
  if (!threaded) return;
  parts_->thread = std::thread([&mailbox = parts_->mailbox, &simulator = parts_->simulator] {
    while (!mailbox.is_closed()) {
      if (const double seconds = simulator.work(); seconds > 0) mailbox.wait(seconds);
    }
  });
}

Runner::~Runner() {
  parts_->mailbox.close();
  if (parts_->thread.joinable()) parts_->thread.join();
}

bool Runner::poll() {
  if (!parts_->thread.joinable()) parts_->simulator.work();
  return parts_->collect();
}

void Runner::finish() {
  if (parts_->thread.joinable()) parts_->mailbox.wait_for_frame();
  poll();
}

const Frame& Runner::frame() const {
  return parts_->frame;
}

Sequence Runner::set_view(const FrameRequest& request) {
  return parts_->mailbox.post_view(request);
}

bool Runner::playing() const {
  return parts_->playing;
}

const Pace& Runner::pace() const {
  return parts_->pace;
}

Sequence Runner::set_playing(bool playing) {
  return parts_->steer(
      Request::Kind::Steering, playing, {},
      [playing](Simulator& simulator, const Checkpoint&) { simulator.set_playing(playing); });
}

Sequence Runner::set_pace(const Pace& pace) {
  parts_->pace = {std::max(slowest_speed, pace.speed), std::max(BigCount(1), pace.step)};
  const auto work = [valid = parts_->pace](Simulator& simulator, const Checkpoint&) {
    simulator.set_pace(valid);
  };
  return parts_->mailbox.post({.kind = Request::Kind::Touch, .work = work});
}

Sequence Runner::step(const BigCount& generations) {
  return parts_->steer(Request::Kind::Command, false, {},
                       [generations](Simulator& simulator, const Checkpoint& checkpoint) {
                         simulator.go_to(simulator.document().generation() + generations,
                                         checkpoint);
                       });
}

Sequence Runner::step_back(const BigCount& generations) {
  return parts_->steer(Request::Kind::Command, false, {},
                       [generations](Simulator& simulator, const Checkpoint& checkpoint) {
                         const BigCount from = simulator.document().generation();
                         if (from.is_zero()) simulator.say("History begins at generation 0");
                         simulator.go_to(from - generations, checkpoint);
                       });
}

Sequence Runner::go_to(const BigCount& generation) {
  return parts_->steer(Request::Kind::Journey, false, {},
                       [generation](Simulator& simulator, const Checkpoint& checkpoint) {
                         simulator.go_to(generation, checkpoint);
                       });
}

Sequence Runner::rewind() {
  return parts_->steer(Request::Kind::Steering, false, "Going back", &Simulator::rewind);
}

void Runner::cancel() {
  parts_->mailbox.cancel();
}

Sequence Runner::edit(Edit edit) {
  return edit_with([edit = std::move(edit)](Document&) { return edit; });
}

Sequence Runner::edit_with(std::function<Edit(Document&)> make_edit, std::function<void()> done) {
  auto work = [make_edit = std::move(make_edit)](Simulator& simulator,
                                                 const Checkpoint& checkpoint) {
    const Edit edit = make_edit(simulator.document());
    if (!edit.empty()) simulator.change(edit, checkpoint);
  };
  return parts_->mailbox.post({Request::Kind::Touch, "Editing", std::move(work), std::move(done)});
}

Sequence Runner::clear() {
  return parts_->post("Clearing", [](Simulator& simulator, const Checkpoint& checkpoint) {
    simulator.replace_board(empty_board_like(simulator.document()), checkpoint);
  });
}

Sequence Runner::randomise(const Soup& soup, const CellRect& area_on_plane) {
  return parts_->post("Filling the board", [=](Simulator& simulator, const Checkpoint& checkpoint) {
    simulator.replace_board(soup_board_like(simulator.document(), soup, area_on_plane), checkpoint);
  });
}

Sequence Runner::open(NewBoard board, std::function<void()> done) {
  const char* const label = board.soup ? "Filling the board" : "Opening";
  return parts_->post(
      label,
      [board = std::move(board)](Simulator& simulator, const Checkpoint& checkpoint) {
        simulator.replace_board({.board = board, .origin = board.soup}, checkpoint);
      },
      std::move(done));
}

Sequence Runner::set_rule(const Rule& rule, const std::optional<Topology>& topology) {
  return parts_->post("Changing the rule", [=](Simulator& simulator, const Checkpoint& checkpoint) {
    const bool is_new = rule != simulator.document().rule();
    if (is_new) simulator.change(rule, checkpoint);
    if (!topology) return;
    change_board_shape(simulator, {.topology = *topology, .came_with_rule = is_new}, checkpoint);
  });
}

Sequence Runner::set_topology(const Topology& topology) {
  return parts_->post("Changing the board",
                      [=](Simulator& simulator, const Checkpoint& checkpoint) {
                        change_board_shape(simulator, {topology}, checkpoint);
                      });
}

Sequence Runner::refit(CellSize size) {
  const auto work = [size](Simulator& simulator, const Checkpoint& checkpoint) {
    Topology topology = simulator.document().topology();
    const bool has_any_size = topology.is_plain_torus() || topology.edges == Edges::Dead;
    if (!has_any_size || topology.size == size) return;
    topology.size = size;
    simulator.change(Reshape{topology, true}, checkpoint);
  };
  return parts_->mailbox.post({Request::Kind::Refit, "Refitting the board", work});
}

Sequence Runner::undo() {
  return parts_->post("Undoing", &Simulator::undo);
}

Sequence Runner::redo() {
  return parts_->post("Redoing", &Simulator::redo);
}

Sequence Runner::query(std::string label, Job job, std::function<void()> done, Failure failed) {
  auto work = [job = std::move(job)](Simulator& simulator, const Checkpoint& checkpoint) {
    job(simulator.document(), checkpoint);
  };
  return parts_->mailbox.post({Request::Kind::Query, std::move(label), std::move(work),
                               std::move(done), std::move(failed)});
}

Sequence Runner::copy(const CellRect& area, std::function<void(Pattern)> answer) {
  const auto job = [area](Document& document, const Checkpoint&) {
    return copy_across_seams(document.engine(), area);
  };
  return ask("Copying", job, std::move(answer));
}

Sequence Runner::bounds(std::function<void(CellRect)> answer) {
  const auto job = [](Document& document, const Checkpoint&) { return document.engine().bounds(); };
  return ask("Measuring", job, std::move(answer));
}

Sequence Runner::snapshot(std::function<void(NewBoard)> answer, const Failure& failed) {
  const auto job = [](Document& document, const Checkpoint&) {
    return NewBoard{.world = document.snapshot(), .info = document.info()};
  };
  return ask("Copying the board", job, std::move(answer), failed);
}

}  // namespace petri
