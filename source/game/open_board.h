#pragma once

#include "game/editing/cut_and_paste.h"
#include "game/editing/pointer.h"
#include "game/files/autosave_scheduler.h"
#include "game/files/pattern_files.h"
#include "game/files/picture_export.h"
#include "game/play/ambient.h"
#include "game/play/playback.h"
#include "game/play/tour.h"
#include "game/view/benchmark.h"
#include "game/view/hunt.h"
#include "game/view/magnifier.h"
#include "game/view/object_reports.h"

namespace petri {

// What belongs to the program, whichever board is open.
struct ProgramParts {
  Host& host;
  Preferences& preferences;
  Messages& messages;
  Tasks& tasks;
  Toolbox& toolbox;
  RuleShelf& rules;
  Clipboard& clipboard;
};

// What belongs to the one board that is open. Each part knows only those that it is given.
struct OpenBoard {
  // Throws an Error if the board cannot be made. `options.board` must be set.
  OpenBoard(const GameOptions& options, const ProgramParts& program, Autosave& store,
            const Checkpoint& checkpoint);

  // Its view belongs at camera().pixels_of(frame().view.viewport).
  const Frame& frame() const { return runner.frame(); }
  const Camera& camera() const { return navigator.camera(); }

  Runner runner;
  Playback playback;
  Navigator navigator;
  BoardChanges changes;
  Selector selector;
  StatePicker states;
  Gestures gestures;
  Pointer pointer;
  Magnifier magnifier;
  CutAndPaste cut_and_paste;
  PatternFiles files;
  PictureExport pictures;
  ObjectReports reports;
  Hunt hunt;
  Benchmark benchmark;
  KeepAlive keep_alive;
  SceneShow scenes;
  Ambient ambient;
  Tour tour;
  AutosaveScheduler autosave;
};

}  // namespace petri
