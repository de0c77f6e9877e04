// The part of History that decides when keyframes are taken, and takes them.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/failure.h"
#include "session/history/history.h"
#include "session/history/scratch_board.h"

namespace petri {
namespace {

// A keyframe is taken after this many times as much work as it costs, so they take 2% of the time.
constexpr double work_per_keyframe_cost = 50;
constexpr double least_work_per_keyframe_seconds = 0.01;
constexpr double snapshot_seconds_per_byte = 1.5e-9;
// Every piece of work counts for something, so that replays stay short on a coarse clock.
constexpr double least_work_seconds = 2e-4;

// Those on disk cost more and so lie further apart. They may take a larger share, but over a long
// run they spare the disk.
constexpr double work_per_disk_keyframe_cost = 25;
constexpr double lasting_disk_bytes_per_second = 1 << 20;

}  // namespace

Keyframe History::keyframe_of_new_board(const DocumentState& state,
                                        const Checkpoint& checkpoint) const {
  Keyframe keyframe{state, state.memory_bytes(), now_.work_seconds};
  if (keyframe.bytes <= journal_.largest_keyframe_bytes() || disk_folder_.empty()) return keyframe;
  WorldRecipe& world = keyframe.state.board.world;
  if (world.cells.pattern() == nullptr) return keyframe;
  const std::optional<Failure> failure = failure_of([&] {
    const auto stored = stored_in_scratch_file({world.in_memory(), now_.document.options().workers},
                                               disk_folder_, checkpoint);
    world.cells = stored;
    keyframe.bytes = keyframe.state.memory_bytes();
    keyframe.disk_bytes = static_cast<double>(stored->file_bytes);
  });
  if (failure && failure->is_cancelled()) throw Cancelled();
  return keyframe;
}

void History::add_work(Cursor& cursor, double seconds) {
  cursor.work_seconds += std::max(seconds, least_work_seconds);
  cursor.unkept_seconds += std::max(seconds, least_work_seconds);
  if (cursor.unkept_seconds >=
      std::max(least_work_per_keyframe_seconds, work_per_keyframe_cost * keyframe_cost_seconds_)) {
    keep_if_worthwhile(cursor);
  }
}

void History::keep_if_worthwhile(Cursor& cursor) {
  const double start_seconds = clock_();
  double bytes = cursor.document.engine().snapshot_bytes();
  const double expected_seconds = bytes * snapshot_seconds_per_byte;
  bool kept = false;
  if (bytes <= journal_.largest_keyframe_bytes()) {
    cursor.oversized_bytes = 0;
    if (cursor.unkept_seconds < work_per_keyframe_cost * expected_seconds) {
      keyframe_cost_seconds_ = expected_seconds;
      return;
    }
    try {
      Keyframe keyframe{.state = cursor.document.state(), .work_seconds = cursor.work_seconds};
      bytes = keyframe.bytes = keyframe.state.memory_bytes();
      kept = bytes <= journal_.largest_keyframe_bytes();
      if (kept) journal_.add_keyframe(cursor.run, std::move(keyframe));
    } catch (const MemoryError&) {
      kept = false;
    }
  }
  if (kept) {
    cursor.kept_work_seconds = cursor.work_seconds;
  } else if (disk_folder_.empty()) {
    warn_of_no_keyframes({});
  } else {
    cursor.oversized_bytes = bytes;
  }
  cursor.unkept_seconds = 0;
  keyframe_cost_seconds_ = clock_() - start_seconds;
}

double History::disk_keyframe_seconds(const Cursor& cursor) const {
  return std::max(least_work_seconds, cursor.oversized_bytes * disk_seconds_per_byte_);
}

bool History::is_disk_keyframe_due() const {
  const double sparing_seconds =
      std::min(now_.work_seconds / 8, now_.oversized_bytes / lasting_disk_bytes_per_second);
  return now_.oversized_bytes > 0 &&
         now_.work_seconds - now_.kept_work_seconds >=
             std::max(work_per_disk_keyframe_cost * disk_keyframe_seconds(now_), sparing_seconds);
}

void History::keep_on_disk(Cursor& cursor, const Checkpoint& checkpoint) {
  const double start_seconds = clock_();
  const std::optional<Failure> failure = failure_of([&] {
    Document& document = cursor.document;
    const auto stored =
        stored_in_scratch_file(BoardSource(document.engine()), disk_folder_, checkpoint);
    const DocumentState state = document.state_with(stored);
    journal_.add_keyframe(cursor.run, {state, state.memory_bytes(), cursor.work_seconds,
                                       static_cast<double>(stored->file_bytes)});
  });
  const double seconds = clock_() - start_seconds;
  if (failure && failure->is_cancelled()) {
    cursor.kept_work_seconds += work_per_disk_keyframe_cost * seconds;
    return;
  }
  cursor.kept_work_seconds = cursor.work_seconds;
  if (failure) return warn_of_no_keyframes(failure->message);
  disk_seconds_per_byte_ = seconds / cursor.oversized_bytes;
}

void History::warn_of_no_keyframes(std::string_view cause) {
  warn_once(fmt::format(
      "The board is too large for history to keep{}{}{}",
      journal_.has_start() ? " copies, so going back will be slow" : ", so there is no going back",
      cause.empty() ? "" : ": ", cause));
}

}  // namespace petri
