#include "session/session.h"

#include <algorithm>

#include "formats/pattern_file.h"

namespace petri {

bool Session::advance(const BigCount& generations, const Checkpoint& checkpoint,
                      const Skipping& skipping) {
  const BigCount before = document().generation();
  bool was_stopped = false;
  ++revision_;  // Beforehand, since the engine may move on and then throw.
  history_.advance(generations, Checkpoint([&](double done) {
                     was_stopped = was_stopped || !checkpoint.keep_going(done);
                     return !was_stopped;
                   }),
                   skipping);
  if (document().generation() == before) --revision_;
  return was_stopped || document().generation() == before + generations;
}

bool Session::change(const Change& change, const Checkpoint& checkpoint) {
  if (changes_nothing(change, document())) return false;
  history_.change(change, checkpoint);
  ++revision_;
  if (!is_refit(change)) ++edit_count_;
  return true;
}

void Session::paint(const Edit& edit) {
  ++revision_;
  ++edit_count_;
  document().paint(edit);
}

bool Session::refit(CellSize size, const Checkpoint& checkpoint) {
  const CellSize before = document().topology().size;
  if (!document().facts().fits_window || before == size) return false;
  Topology topology = document().topology();
  topology.size = size;
  if (!document().fits_on(topology, checkpoint.stage(0, 0.2)))
    topology.size = {std::max(before.width, size.width), std::max(before.height, size.height)};
  return change(Reshape{topology, true}, checkpoint.stage(0.2, 1));
}

void Session::pour(const Edit& edit, std::uint64_t pour_id, const Checkpoint& checkpoint) {
  history_.change(edit, checkpoint, pour_id);
  ++revision_;
  ++edit_count_;
}

void Session::undo(const Checkpoint& checkpoint) {
  history_.undo(checkpoint);
  ++revision_;
  ++edit_count_;
}

void Session::redo(const Checkpoint& checkpoint) {
  history_.redo(checkpoint);
  ++revision_;
  ++edit_count_;
}

void Session::rewind(const Checkpoint& checkpoint) {
  ++revision_;  // Beforehand, since the board may go back and then fail to refit.
  history_.rewind(checkpoint);
}

void Session::approach(const BigCount& generation, const Checkpoint& checkpoint) {
  history_.approach(generation, checkpoint);
  ++revision_;
}

void Session::recover_on_cpu(const Checkpoint& checkpoint) {
  ++revision_;  // Beforehand, since the cells go even if this fails.
  history_.recover_on_cpu(checkpoint);
}

void Session::set_engine(const EngineType* type, const Checkpoint& checkpoint) {
  if (type == document().options().type) return;
  document().set_engine(type, checkpoint);
  ++revision_;
}

void Session::start_over(const NewBoard& board, const Checkpoint& checkpoint) {
  history_ = History(board, document().options(), {}, checkpoint);
  ++revision_;
  ++edit_count_;
}

std::vector<std::string> Session::save_and_close(const std::string& path,
                                                 const BigCount& generation,
                                                 const Checkpoint& checkpoint) {
  BoardSource board(document().engine());
  board.set_generation(generation);
  if (!board.is_in_parts()) document().free_cells();
  return save_pattern_or_snapshot(path, board, document().facts().info, checkpoint);
}

}  // namespace petri
