#pragma once

#include "game/board/editing/cut_and_paste.h"
#include "game/board/editing/pointer.h"
#include "game/board/files/autosave_scheduler.h"
#include "game/board/files/pattern_files.h"
#include "game/board/files/picture_export.h"
#include "game/board/magnifier.h"
#include "game/board/playback.h"
#include "game/modes/ambient.h"
#include "game/modes/tour.h"
#include "game/study/benchmark.h"
#include "game/study/hunt.h"
#include "game/study/object_reports.h"

namespace petri {

// What belongs to the program, whichever board is open.
struct ProgramParts {
  Host& host;
  Preferences& preferences;
  Messages& messages;
  Tasks& tasks;
  Toolbox& toolbox;
  KnownRules& rules;
  Clipboard& clipboard;
};

// What belongs to the one board that is open. Each part knows only those that it is given.
struct Board {
  // Throws an Error if the board cannot be made. `options.board` must be set.
  Board(const GameOptions& options, const ProgramParts& program, Autosave& store,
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
  BoardFeeding feeding;
  SceneShow scenes;
  Ambient ambient;
  Tour tour;
  AutosaveScheduler autosave;
};

}  // namespace petri
