#pragma once

#include <optional>
#include <string>

#include "simulation/history/history.h"
#include "simulation/runner/frame_maker.h"
#include "simulation/runner/mailbox.h"
#include "simulation/runner/pacer.h"
#include "simulation/runner/runner.h"

namespace petri {

// What the simulation thread does, without the thread: it serves requests, plays generations and
// publishes frames, and decides how the time is shared among the three.
class Simulator {
 public:
  // Publishes the first frame.
  Simulator(const NewBoard& board, const RunnerOptions& options, Mailbox& mailbox,
            const Checkpoint& checkpoint);

  // Does one round. Returns the seconds until the next is due, unless the mailbox rings first.
  double work();
  bool rests() const { return rests_; }

  // The rest is for requests to call. See Runner.
  Document& document() { return history_.document(); }
  void rest(bool frees_cells);
  void resume(const Checkpoint& checkpoint);
  void restore_cells(const Checkpoint& checkpoint);
  void set_playing(bool playing);
  void set_pace(const Pace& pace);
  void set_feeder(Feeder feeder);
  void change(const Change& change, const Checkpoint& checkpoint);
  void note_saved(const SaveRecord& record) { history_.note_saved(record); }
  void forget_path(const std::string& path) { history_.forget_path(path); }
  void join_boards_after(std::uint64_t board_id) { history_.join_boards_after(board_id); }
  bool can_undo() const { return history_.can_undo(); }
  void undo(const Checkpoint& checkpoint, const std::function<void()>& if_no_change = {});
  void redo(const Checkpoint& checkpoint, const std::function<void()>& if_nothing = {});
  void go_to(const BigCount& generation, const Checkpoint& checkpoint);
  void rewind(const Checkpoint& checkpoint);
  void say(std::string text, Notice::Kind kind = Notice::Kind::Info);

 private:
  // The request being carried out.
  struct Task {
    Sequence sequence = 0;
    Request::Kind kind = Request::Kind::Command;
    std::string label;
    double start_seconds = 0;
    double reported_seconds = 0;
    bool is_journey = false;
    bool has_let_others_pass = false;
    std::optional<Progress> progress;

    bool is_long_go_to() const { return kind == Request::Kind::Journey && progress; }
  };

  // Long work that no request began.
  struct Chore {
    double start_seconds = 0;
    std::uint64_t cancellations = 0;
    std::optional<double> shown_seconds;
  };

  // False if the player has stopped it.
  bool show_chore(Chore& chore, const Progress& progress);
  void end_chore(const Chore& chore);
  void keep_on_disk();

  void serve(Request request);
  bool keep_serving(double fraction_done);
  void travel_forward(const BigCount& generation, const Checkpoint& checkpoint);
  void serve_on_the_way();

  void restart_play();
  void send_pace();
  bool is_on_show() const { return !rests_ && history_.document().has_cells(); }
  double play_wait_seconds() const;
  void play();
  // False if the board has died on the way.
  bool advance_fed(const BigCount& generations, const Checkpoint& keep_going);
  // Advances until done or `keep_going` says otherwise; false if the board has died instead.
  bool advance(const BigCount& generations, const Checkpoint& keep_going);
  bool should_yield(double batch_start);
  bool view_is_moving() const;
  void stop_at_empty_board();
  void stop_after(const Failure& failure);
  void board_changed();

  double frame_wait_seconds(bool has_time_to_spare) const;
  void publish();

  Clock clock_;
  PacingPolicy policy_;
  Mailbox& mailbox_;
  History history_;
  Pace pace_;
  Pacer pacer_;
  bool playing_ = false;
  bool waits_for_cells_ = false;
  bool is_resting_ = false;
  bool rests_ = false;
  std::set<std::uint64_t> boards_left_paused_;
  TimeShare play_time_;
  Feeder feeder_;
  double fed_seconds_ = 0;
  SpeedMeter speed_;
  double unmetered_generations_ = 0;
  double last_batch_generations_ = 0;
  // It measures against the time spent on generations alone.
  SpeedMeter engine_speed_;
  double engine_seconds_ = 0;
  Task task_;

  std::uint64_t revision_ = 1;
  std::uint64_t edit_count_ = 0;
  // How long a batch runs before a new view or a query may break it off. It grows each time that
  // this has cost a whole batch, so that they cannot starve play.
  double patience_seconds_ = 0;
  double last_disturbed_seconds_;

  FrameMaker frame_maker_;
  Frame draft_;
  std::vector<Notice> notices_;
  Answers answers_;

  std::uint64_t published_revision_ = 0;
  TimeShare frame_time_;
};

}  // namespace petri
