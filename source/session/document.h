#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engines/catalogue.h"
#include "life/edit.h"
#include "life/new_board.h"
#include "session/edit_log.h"
#include "session/last_edit.h"
#include "session/skipping_engine.h"

namespace petri {

// How a board stands to its file. History numbers the drawings.
struct SaveState {
  std::uint64_t drawing_id = 0;  // The last, or 0.
  std::uint64_t saved_drawing_id = 0;
  // Whether it was saved to BoardFacts::path, and not only opened from there.
  bool owns_path = false;

  friend bool operator==(const SaveState&, const SaveState&) = default;

  bool has_unsaved_drawing() const { return drawing_id != 0 && drawing_id != saved_drawing_id; }
};

// That one moment of a board has been written to a file.
struct SaveRecord {
  std::string path;
  SaveState state;  // As it was at that moment.

  // Tells any moment of the board.
  void tell(BoardFacts& facts, SaveState& other) const;
};

// Tells any moment of a board that another board has been saved to `path`.
void forget_path(const std::string& path, BoardFacts& facts, SaveState& save);

// All that a Document holds, as a value that is cheap to copy.
struct DocumentState {
  NewBoard board;
  CutOff cut_off;
  SaveState save;
  std::optional<EditLog> edit_log;
  LastEdit last_edit;

  // Without `last_edit`, which many states share.
  double memory_bytes() const;
};

// What takes an edit or a new name back, for as long as nothing else has happened to the board.
struct Reversal {
  Edit edit;
  std::uint64_t drawing_id = 0;
  std::optional<Soup> untouched_soup;
  LastEdit last_edit;
  std::optional<PatternInfo> info;  // In place of the edit.
};

// A board in its engine, and what is known about it. Whatever fails (for want of memory, because it
// was cancelled, or because a forced engine cannot do it) throws an Error and keeps the board.
class Document {
 public:
  explicit Document(const NewBoard& board, EngineOptions options = EngineOptions(),
                    const Checkpoint& checkpoint = {})
      : Document(DocumentState{board}, std::move(options), checkpoint) {}
  explicit Document(const DocumentState& state, EngineOptions options = EngineOptions(),
                    const Checkpoint& checkpoint = {});

  // For looking at the cells. They are changed only through the Document.
  Engine& engine() { return *engine_; }
  const EngineOptions& options() const { return options_; }
  const Rule& rule() const { return engine_ ? engine_->rule() : freed_.rule; }
  const Topology& topology() const { return engine_ ? engine_->topology() : freed_.topology; }
  const BigCount& generation() const { return engine_ ? engine_->generation() : freed_.generation; }
  const BoardFacts& facts() const { return facts_; }
  const SaveState& save_state() const { return save_; }
  const EditLog& edit_log() const { return edit_log_; }
  // What a rewind would give. Null unless generations have followed the last change, the board was
  // small then, and it has a History.
  const World* at_last_edit() const;

  // See SkippingEngine for these.
  void advance(const BigCount& generations, const Checkpoint& checkpoint = {},
               const Skipping& skipping = {});
  std::optional<Repetition> repetition() const { return engine_->repetition(); }
  std::optional<BigCount> period() const { return engine_->period(); }
  void assume(const Repetition& repetition) { engine_->assume(repetition); }
  BigCount whole_periods_in(const BigCount& generations) const {
    return engine_->whole_periods_in(generations);
  }

  // With a `drawing_id`, it is work that the player may want to save. Only a clearing that is too
  // large to copy has no reversal.
  std::optional<Reversal> edit(const Edit& edit, std::uint64_t drawing_id = 0,
                               const Checkpoint& checkpoint = {});
  // See Session::paint.
  void paint(const Edit& edit);
  // It counts as a drawing, but leaves the edit log and at_last_edit() as they are.
  Reversal set_info(const PatternInfo& info, std::uint64_t drawing_id);
  void take_back(const Reversal& reversal, const Checkpoint& checkpoint = {});
  // An edit that is nothing to undo, and then one generation: both or neither. The part of it that
  // is `drawn` goes into the edit log.
  void advance_with(const Edit& seeds, const Edit& drawn = {});
  // One generation, which advance() does not do for a board with no cells.
  void advance_while_empty();
  // See carried_over.
  void set_rule(const Rule& rule, const Checkpoint& checkpoint = {});
  // Changes the size or the edges, or moves between a board and the plane; see reshaped. Cells that
  // are cut off come back if the board grows again before the next generation.
  void set_topology(const Topology& topology, bool fits_window = false,
                    const Checkpoint& checkpoint = {});
  // The same for a size that follows the window's, which is no change to rewind to.
  void refit(const Topology& topology, const Checkpoint& checkpoint = {});
  // Whether either would leave every cell unharmed; see loses_no_cell.
  bool fits_on(const Topology& topology, const Checkpoint& checkpoint = {});
  // The cells that the last changes of size left outside the board.
  const Pattern& cut_off() const { return cut_off_.cells; }
  void note_saved(const SaveRecord& record) { record.tell(facts_, save_); }
  void forget_path(const std::string& path) { petri::forget_path(path, facts_, save_); }

  // Without its cells it has no engine(), and can only be asked what is const or be told of files.
  bool has_cells() const { return engine_ != nullptr; }
  void free_cells();
  // `twin` is the same board at the same moment.
  void take_cells_from(Document twin);
  // Moves the cells, if it has them, and has this engine hold them from now on.
  void set_engine(const EngineType* type, const Checkpoint& checkpoint = {});
  // Why the board has gone from its device to the CPU, or cannot skip ahead, once; otherwise empty.
  std::string take_warning();

  // Every cell. Throws a MemoryError with the figures if they would not fit.
  World snapshot(const Checkpoint& checkpoint = {});
  // Takes a snapshot, unless the board is an untouched soup, which its recipe describes.
  DocumentState state(const Checkpoint& checkpoint = {});
  // The same for cells that are kept elsewhere, as in a file.
  DocumentState state_with(CellSource cells) const;

 private:
  std::unique_ptr<SkippingEngine> engine_for(const NewBoard& board, const Checkpoint& checkpoint);
  std::optional<Edit> apply_whole(const Edit& edit, const Checkpoint& checkpoint);
  void reshape(const Topology& topology, bool fits_window, const Checkpoint& checkpoint);

  EngineOptions options_;
  std::string warning_;
  std::unique_ptr<SkippingEngine> engine_;
  World freed_;  // What the engine knew beside the cells.
  BoardFacts facts_;
  SaveState save_;
  CutOff cut_off_;
  std::optional<Soup> untouched_soup_;
  EditLog edit_log_;
  LastEdit last_edit_;
};

// Whether a board with these edges can have any size, and so can follow the window's.
bool can_fit_window(const Topology& topology);

}  // namespace petri
