#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "base/clock.h"
#include "session/document.h"
#include "session/history/feeding.h"
#include "session/history/history_options.h"
#include "simulation/frame.h"
#include "simulation/pace.h"

namespace petri {

struct RunnerOptions {
  EngineOptions engine = EngineOptions();
  Clock clock = steady_seconds;
  // Without a thread, all work happens inside poll(), which returns once nothing is due.
  bool threaded = true;
  PacingPolicy pacing;
  // Called on the simulation thread when poll() has something new, so that a window may sleep.
  std::function<void()> wake;
  std::size_t history_budget_bytes = std::size_t{256} << 20;
  HistoryDisk history_disk;
  // What the board starts with. One that holds unsaved work has a drawing_id.
  SaveState save;
  // The board just after its last edit, in an earlier run of the program. Rewind and undo reach it,
  // though the generations since are not on the timeline. It takes the facts of the board itself.
  std::optional<NewBoard> last_edit;
};

// The only path to the board. Requests go in and are carried out in order on the simulation thread,
// between two generations; the newest finished Frame comes out. No request waits or throws: a
// failure keeps the board and comes back as a Notice. One thread makes all the calls.
class Runner {
 public:
  // Starts paused, with frame() describing the board. Throws an Error if it cannot be made.
  Runner(const NewBoard& board, RunnerOptions options, const Checkpoint& checkpoint = {});
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  // Stops at once, and drops the requests that are waiting.
  ~Runner();

  // Takes the newest frame and calls the answers to finished queries. What one of them throws
  // becomes a Notice. True if frame() changed.
  bool poll();
  // If the system gives no thread, each poll() works for a part of a frame in its place. This then
  // says when, by the clock, the next is needed.
  std::optional<double> due_seconds() const;
  // Waits until every request so far has been carried out, polling as it does. The checkpoint can
  // cancel them.
  void finish(const Checkpoint& checkpoint = {});
  const Frame& frame() const;
  // Whether frame() has yet to show some request. A new view is not one.
  bool has_requests() const;

  // Does nothing if it is the same as the last.
  Sequence set_view(const FrameRequest& request);

  // A resting board plays no generations and makes no pictures, but remembers how it was playing
  // and serves requests. A long go_to ends where it has got to. Once poll() has shown the last
  // request, it holds no thread. With `frees_cells` it lets go of the engine too, if history can
  // compute the board again; resume() and any request that needs the cells first do that, or fail.
  Sequence rest(bool frees_cells = false);
  Sequence resume();
  bool is_resting() const;

  // It reflects a request at once, before any frame does.
  bool playing() const;
  Sequence set_playing(bool playing);
  Sequence set_pace(const Pace& pace);

  // Play then seeds the board as it goes, and never stops for want of cells. Null ends that.
  Sequence set_feeder(Feeder feeder);

  // The pour tool is held from its first move to the end. Meanwhile it pours as play goes on, and
  // all of that is one thing to undo. What no generation has taken in joins the board at the end.
  Sequence pour(PourMove move);
  Sequence end_pour();
  // Ends it, and goes back to where it began.
  Sequence discard_pour();

  // If play is too fast to follow, it then drops to a speed that is not, and climbs back.
  Sequence slow_after_next_change();

  // Moving in time pauses. A go_to or set_playing ends an earlier move that has become long.
  Sequence step(const BigCount& generations = 1);
  Sequence step_back(const BigCount& generations = 1);
  // Forward or back. Within the timeline it passes through the edits that were made on the way.
  // Once it shows progress, it holds nothing up: edits, refits, queries and set_pace are carried
  // out where it has got to, and count it as done; any other request ends it there.
  Sequence go_to(const BigCount& generation);
  // Back to the board just after the last edit, or as it began, at the board's present size
  // if its cells fit that.
  Sequence rewind();
  // Stops the long work that has been asked for so far.
  void cancel();

  // Moves the board to another engine. One that a GPU cannot take, or loses, goes to the CPU.
  Sequence set_engine(const EngineType* type);

  // For a board that only shows pictures of another. See Session::start_over.
  Sequence start_over(NewBoard board);

  // Each of these can be undone.
  Sequence edit(Edit edit);
  // For an edit that depends on the cells as they are at that moment, such as turning a selection.
  // `make_edit` runs on the simulation thread, and `done` in poll() if the edit was made.
  using EditMaker = std::function<Edit(Document&, const Checkpoint&)>;
  Sequence edit_with(EditMaker make_edit, std::function<void()> done = {});
  // With a topology too, the two are one thing to undo.
  Sequence set_rule(const Rule& rule, const std::optional<Topology>& topology = std::nullopt);
  // See Document::set_topology. A notice counts the cells that are cut off.
  Sequence set_topology(const Topology& topology, bool fits_window = false);
  // Unsaved work, as a drawing is, but a rewind passes it by and keeps the name.
  Sequence set_info(PatternInfo info);
  // A quiet change of size, which only a board that fits the window takes. If it would cut off a
  // cell, the board only grows.
  Sequence refit(CellSize size);

  // Undo returns to the moment before the last change, or failing that to where the run began.
  // Redo returns to the moment of the undo. Given a callback, undo leaves a board that has only run
  // and been refitted as it is, and poll() calls that instead; so does redo with nothing to redo.
  Sequence undo(std::function<void()> if_no_change = {});
  Sequence redo(std::function<void()> if_nothing = {});

  // See History::note_saved.
  Sequence note_saved(SaveRecord record);
  // For when another board has been saved to this file.
  Sequence forget_path(std::string path);

  // A job runs on the simulation thread and must not change the board; `label` names it if it takes
  // long. Then poll() calls `done`. If the job throws, poll() calls `failed`, or without that
  // there is a Notice.
  using Job = std::function<void(Document&, const Checkpoint&)>;
  using OnFailure = std::function<void(const Failure&)>;
  Sequence query(std::string label, Job job, std::function<void()> done, OnFailure failed = {});

  // The same for a job with a result: answer(job(document, checkpoint)).
  template <typename Question, typename Answer>
  Sequence ask(const std::string& label, Question job, Answer answer,
               const OnFailure& failed = {}) {
    using Result = std::invoke_result_t<Question&, Document&, const Checkpoint&>;
    auto result = std::make_shared<std::optional<Result>>();
    return query(
        label,
        [result, job = std::move(job)](Document& document, const Checkpoint& checkpoint) mutable {
          result->emplace(job(document, checkpoint));
        },
        [result, answer = std::move(answer)]() mutable { answer(std::move(**result)); }, failed);
  }

  // See copy_across_seams.
  Sequence copy(const CellRect& area, std::function<void(Pattern)> answer);
  Sequence bounds(std::function<void(CellRect)> answer);
  Sequence snapshot(std::function<void(World)> answer);

  // Blocks, so it is not for use while frames are being drawn. Returns what the job does, or
  // throws.
  template <typename Question>
  auto wait_for(Question job, const Checkpoint& checkpoint = {}) {
    std::optional<std::invoke_result_t<Question&, Document&, const Checkpoint&>> result;
    Failure failure{Failure::Kind::Cancelled};
    checkpoint.throw_if_stopped(0);
    query(
        "Finishing",
        [&](Document& document, const Checkpoint& progress) { result = job(document, progress); },
        {}, [&](const Failure& what) { failure = what; });
    finish(checkpoint);
    if (!result) failure.raise();
    return std::move(*result);
  }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace petri
