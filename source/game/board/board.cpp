#include "game/board/board.h"

namespace petri {

Board::Board(const GameOptions& options, const ProgramParts& program, Autosave& store,
             const Checkpoint& checkpoint)
    : runner(options.board.value(),
             {.engine = options.engine,
              .clock = options.clock,
              .threaded = options.threaded,
              .pacing = options.pacing,
              .wake = [&host = program.host] { host.wake(); },
              .history_disk = {options.folders.state}},
             checkpoint),
      playback(runner, program.preferences.settings(), options.speed),
      navigator(runner, program.messages, program.preferences.settings(), options.area,
                options.cell_size_px),
      changes(runner, navigator, options),
      selector(runner, changes),
      states(runner, program.toolbox, program.messages),
      gestures(runner, changes, camera(), program.toolbox, selector, states),
      pointer(navigator, gestures, program.toolbox),
      magnifier(navigator, pointer),
      cut_and_paste(runner, program.tasks, program.messages, changes, selector, program.toolbox,
                    program.rules, program.clipboard),
      files(runner, program.tasks, program.messages, changes, selector, program.rules, store,
            options.folders),
      pictures(runner, program.tasks, program.messages, program.preferences, camera(), selector),
      reports(program.host, runner, program.tasks, program.messages, selector, navigator),
      hunt(runner, changes, program.messages, options, [&host = program.host] { host.wake(); }),
      benchmark(program.host, program.tasks, playback, options.benchmark),
      feeding(runner, program.messages, camera(), options),
      scenes({program.preferences, runner, playback, navigator, changes, feeding}, options),
      ambient(program.host, playback, feeding, scenes),
      tour({program.messages, program.toolbox, runner, playback, navigator, changes, feeding},
           options.clock),
      autosave(store, runner, program.messages, options) {
  files.note_recent(frame().facts.path);
  navigator.show_new_board(options.board.value().bounds(), options.cell_size_px);
  if (options.scene != nullptr) scenes.take_up(*options.scene);
  if (navigator.overflows_window()) navigator.refit();
  navigator.update(false);
  pointer.update(options.clock());
  feeding.update();
  playback.set_playing(!options.paused);
}

}  // namespace petri
