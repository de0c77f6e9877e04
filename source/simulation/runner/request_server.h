#pragma once

#include <functional>
#include <optional>
#include <string>

#include "simulation/runner/frame_publisher.h"
#include "simulation/runner/play_loop.h"

namespace petri {

// Carries out the requests in the mailbox, shows the progress of long ones, and answers them.
class RequestServer {
 public:
  RequestServer(SimulatorParts& parts, PlayLoop& play, FramePublisher& frames)
      : parts_(parts), play_(play), frames_(frames) {}

  // Those that are there now. False if there were none.
  bool serve_waiting();
  // Whether a request has outlasted its turn. The next serve_waiting() goes on with it.
  bool is_serving() const { return unfinished_.has_value(); }

  // The rest is for requests to call. See Runner.
  Document& document() { return parts_.session.document(); }
  History& history() { return parts_.session.history(); }
  PlayLoop& play() { return play_; }
  void say(std::string text) { parts_.outbox.say(std::move(text)); }

  void rest(bool frees_cells);
  void resume(const Checkpoint& checkpoint);
  void set_playing(bool playing, const Checkpoint& checkpoint);
  // See Session::change.
  bool change(const Change& change, const Checkpoint& checkpoint);
  void pour(const PourMove& move) { play_.pour(move, parts_.outbox.serving); }
  void end_pour(const Checkpoint& checkpoint);
  void discard_pour(const Checkpoint& checkpoint);
  void set_engine(const EngineType* type, const Checkpoint& checkpoint);
  void start_over(const NewBoard& board, const Checkpoint& checkpoint);
  void refit(CellSize size, const Checkpoint& checkpoint);
  void undo(const Checkpoint& checkpoint, const std::function<void()>& if_no_change = {});
  void redo(const Checkpoint& checkpoint, const std::function<void()>& if_nothing = {});
  void rewind(const Checkpoint& checkpoint);
  void go_to(const BigCount& generation, const Checkpoint& checkpoint);

 private:
  // Of the request that is being carried out. The Outbox has what frames tell of it.
  struct Current {
    Request::Kind kind = Request::Kind::Command;
    std::string label;
    double start_seconds = 0;
    double reported_seconds = 0;
    bool gives_way = false;  // To later steering, once it has taken long.
  };

  // How far a go_to has got.
  struct Advance {
    BigCount generation;
    double total_generations = 0;
    BatchSize size;
  };

  void serve(Request request);
  void carry_on(Request request);
  void tell_of(Sequence sequence);
  bool keep_serving(double fraction_done);
  void restore_cells(const Checkpoint& checkpoint);
  void advance_to(Advance advance, const Checkpoint& checkpoint);
  bool is_long_go_to() const;
  void serve_on_the_way();

  SimulatorParts& parts_;
  PlayLoop& play_;
  FramePublisher& frames_;
  Current current_;
  std::optional<Advance> interrupted_;  // By the end of a turn, until carry_on() has seen it.
  std::optional<Request> unfinished_;
};

}  // namespace petri
