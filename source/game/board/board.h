#pragma once

#include <memory>

#include "game/board/appearance.h"
#include "game/board/board_feeding.h"
#include "game/board/board_order.h"
#include "game/board/editing/cut_and_paste.h"
#include "game/board/editing/pointer.h"
#include "game/board/files/autosave_scheduler.h"
#include "game/board/files/pattern_files.h"
#include "game/board/files/picture_export.h"
#include "game/board/magnifier.h"
#include "game/board/playback.h"
#include "game/modes/scene_camera.h"
#include "game/preferences.h"
#include "game/study/object_reports.h"

namespace petri {

// What belongs to the program, whichever board is in front.
struct ProgramParts {
  const GameOptions& options;
  Host& host;
  Preferences& preferences;
  Messages& messages;
  Toolbox& toolbox;
  KnownRules& rules;
  Clipboard& clipboard;
  LastChoices& choices;
};

// One board, with all that belongs to it and dies with it. Each part knows only those that it is
// given. It begins hidden. A hidden board rests, and only goes on with its files.
class Board : public Part {
 public:
  struct Making {
    std::uint64_t id = 0;
    const BoardStart& start;
    const BoardSetup& setup;
    std::shared_ptr<Runner> runner;  // It holds `start.board`.
    PixelRect area;
    // Whether it is autosaved even if it stays as it is, since the next start brings it back.
    bool must_be_kept = false;
  };

  Board(const Making& making, const ProgramParts& program, BoardOwner& owner);

  // No other board of this game has it.
  std::uint64_t id() const { return id_; }
  // Its view belongs at camera().pixels_of(frame().view.viewport).
  const Frame& frame() const { return runner.frame(); }
  const Camera& camera() const { return navigator.camera(); }
  // Null if it is none's.
  const Scene* scene() const { return scene_; }
  BoardSetup setup() const;
  // To show with it; see caption.h. Empty unless it came from a link that has one.
  std::string caption() const;
  // For symmetry: that of the board if all of it is in view, and otherwise that of the view.
  CellPoint middle_cell() const;
  bool is_from_file(const std::string& path) const;
  BoardMode mode() const { return mode_; }
  void set_mode(BoardMode mode);
  // Whether the player has edited it and not saved it. While a change is on its way, it says yes.
  bool has_work() const { return changes.is_changing() || autosave.has_work(); }

  bool is_shown() const { return is_shown_; }
  void show(PixelRect area, double now_seconds);
  void hide();
  // What has been drawn so far joins the board.
  void end_gesture();
  // A board in no tab is only kept for undo, or until it is on the disk.
  void set_in_tab(bool is_in_tab);

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;
  std::optional<Progress> progress() const override;
  bool escape(Escape kind) override;
  void stop() override;

  // Takes the Runner's newest frame, as update() does.
  void poll();
  // True once for each new frame.
  bool take_news() { return std::exchange(has_news_, false); }
  bool is_busy() const { return runner.has_requests() || tasks.is_busy(); }
  // Waits for the work that has been asked for so far.
  void finish();
  // The same for the last few steps and edits. Work that proves long is given up, unless it saves
  // the board or brings work back; the checkpoint can give that up too.
  void finish_for_exit(const Checkpoint& checkpoint);
  // See AutosaveScheduler::save_now.
  std::vector<std::string> save_now(const Checkpoint& checkpoint);

 private:
  void show_notices();
  void free_idle_cells();
  void update_parts(double now_seconds);

  ProgramParts program_;
  std::uint64_t id_;
  const Scene* scene_;
  BoardMode mode_;
  bool shows_caption_;
  bool is_shown_ = false;
  bool is_in_tab_ = true;
  bool has_news_ = true;
  // It opened so far out that a stray click would add many cells, and no tool has been chosen.
  bool wants_hand_ = false;
  Sequence freeing_request_ = 0;
  std::optional<CellPoint> symmetry_centre_;  // While it is hidden.
  std::shared_ptr<Runner> owned_runner_;

 public:
  Runner& runner;
  Tasks tasks;
  Appearance appearance;
  Playback playback;
  Navigator navigator;
  BoardChanges changes;
  Selector selector;
  StatePicker states;
  StampPath stamp_path;
  BoardLabels labels;
  LabelTool label_tool;
  Gestures gestures;
  Pointer pointer;
  Magnifier magnifier;
  CutAndPaste cut_and_paste;
  PatternFiles files;
  PictureExport pictures;
  ObjectReports reports;
  SceneCamera scene_camera;
  BoardFeeding feeding;
  AutosaveScheduler autosave;

 private:
  PartList parts_;
};

}  // namespace petri
