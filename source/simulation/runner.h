#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "base/clock.h"
#include "simulation/document.h"
#include "simulation/frame.h"
#include "simulation/pace.h"

namespace petri {

struct RunnerOptions {
  EngineOptions engine = EngineOptions();
  Clock clock = steady_seconds;
  // Without a thread, all work happens inside poll(), and depends only on the requests and the
  // clock. A poll plays all that is due, up to 1,024 generations, or 64 if the speed is uncapped.
  bool threaded = true;
  // Called on the simulation thread when poll() has something new, so that a window may sleep.
  std::function<void()> wake;
  std::size_t history_budget_bytes = std::size_t{256} << 20;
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

  // Takes the newest frame and calls the answers to finished queries. True if frame() changed.
  bool poll();
  // Waits until every request so far has been carried out, then polls.
  void finish();
  const Frame& frame() const;

  // Does nothing if it is the same as the last.
  Sequence set_view(const FrameRequest& request);

  // These two reflect a request at once, before any frame does.
  bool playing() const;
  const Pace& pace() const;
  Sequence set_playing(bool playing);
  Sequence set_pace(const Pace& pace);

  // Moving in time pauses. A go_to or set_playing ends an earlier journey that has become long.
  Sequence step(const BigCount& generations = 1);
  Sequence step_back(const BigCount& generations = 1);
  // Forward or back. Within the timeline it passes through the edits that were made on the way.
  // Once it shows progress, it holds nothing up: edits, refits, queries and set_pace are carried
  // out where it has got to, and count it as done; any other request ends it there.
  Sequence go_to(const BigCount& generation);
  // Back to the board just after the last edit, open or clear, at the board's present size.
  Sequence rewind();
  // Stops the long work that has been asked for so far.
  void cancel();

  // Each of these can be undone.
  Sequence edit(Edit edit);
  // For an edit that depends on the cells as they are at that moment, such as turning a selection.
  // `make_edit` runs on the simulation thread, and `done` in poll() if the edit was made.
  Sequence edit_with(std::function<Edit(Document&)> make_edit, std::function<void()> done = {});
  // An empty board at generation 0.
  Sequence clear();
  // A soup at generation 0. It fills a bounded board, or `area_on_plane`.
  Sequence randomise(const Soup& soup, const CellRect& area_on_plane = {});
  // `done` is called in poll(), once frame() shows the board, if it was opened.
  Sequence open(NewBoard board, std::function<void()> done = {});
  // With a topology too, the two are one thing to undo.
  Sequence set_rule(const Rule& rule, const std::optional<Topology>& topology = std::nullopt);
  // See Document::set_topology. A notice counts the cells that are cut off.
  Sequence set_topology(const Topology& topology);
  // A quiet change of size that follows the window. Only a plain torus or a board with dead edges
  // takes it.
  Sequence refit(CellSize size);

  // Undo returns to the moment before the last change, or failing that to where the run began.
  // Redo returns to the moment of the undo.
  Sequence undo();
  Sequence redo();

  // A job runs on the simulation thread and must not change the board; `label` names it if it takes
  // long. Then poll() calls `done`. If the job throws, poll() calls `failed` with the message, or
  // without one there is a Notice.
  using Job = std::function<void(Document&, const Checkpoint&)>;
  using Failure = std::function<void(const std::string& message)>;
  Sequence query(std::string label, Job job, std::function<void()> done, Failure failed = {});

  // The same for a job with a result: answer(job(document, checkpoint)).
  template <typename Question, typename Answer>
  Sequence ask(const std::string& label, Question job, Answer answer, const Failure& failed = {}) {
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
  // Every cell and the board's info. The answer has no `soup`.
  Sequence snapshot(std::function<void(NewBoard)> answer, const Failure& failed = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace petri
