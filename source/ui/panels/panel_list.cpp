#include "ui/panels/panel_list.h"

#include "game/game.h"
#include "ui/panels/analysis_panel.h"
#include "ui/panels/benchmark_panel.h"
#include "ui/panels/board_panel.h"
#include "ui/panels/help_panel.h"
#include "ui/panels/hunt_panel.h"
#include "ui/panels/info_panel.h"
#include "ui/panels/library_panel.h"
#include "ui/panels/menu_panel.h"
#include "ui/panels/open_panel.h"
#include "ui/panels/palette_panel.h"
#include "ui/panels/prompts.h"
#include "ui/panels/rule_panel.h"
#include "ui/panels/save_panel.h"
#include "ui/panels/scenes_panel.h"
#include "ui/panels/settings_panel.h"

namespace petri {

std::unique_ptr<PanelView> make_panel(Panel panel, Game& game) {
  using std::make_unique;
  Host& host = game.host;
  Board& board = game.board();
  switch (panel) {
    case Panel::Help:
      return make_unique<HelpPanel>(host, game.commands);
    case Panel::Menu:
      return make_unique<MenuPanel>(host, game.commands, board.files);
    case Panel::Settings:
      return make_unique<SettingsPanel>(host, game.preferences, board.playback);
    case Panel::Palette:
      return make_unique<PalettePanel>(host, game.commands);
    case Panel::Library:
      return make_unique<LibraryPanel>(host, board.files, board.cut_and_paste, game.preferences);
    case Panel::Scenes:
      return make_unique<ScenesPanel>(host, board.scenes, game.preferences);
    case Panel::Open:
      return make_unique<OpenPanel>(host, board.files, game.preferences);
    case Panel::SaveAs:
    case Panel::ExportPng:
    case Panel::ExportGif:
      return make_unique<SavePanel>(host, board.files, board.pictures, board.selector,
                                    game.messages, game.preferences, panel);
    case Panel::SaveToLibrary:
      return make_unique<Prompt>(host, library_name_prompt(board.files));
    case Panel::Rule:
      return make_unique<RulePanel>(host, board.changes, board.frame(), game.preferences,
                                    game.rules.search());
    case Panel::Board:
      return make_unique<BoardPanel>(host, board.changes, board.navigator);
    case Panel::Info:
      return make_unique<InfoPanel>(host, board.frame());
    case Panel::Analysis:
      return make_unique<AnalysisPanel>(host, board.reports);
    case Panel::Hunt:
      return make_unique<HuntPanel>(host, board.hunt, board.reports, board.playback,
                                    game.preferences);
    case Panel::Benchmark:
      return make_unique<BenchmarkPanel>(host, board.benchmark, game.messages);
    case Panel::GoToGeneration:
      return make_unique<Prompt>(host, generation_prompt(board.playback, board.frame()));
    case Panel::GoToCell:
      return make_unique<Prompt>(host, cell_prompt(board.navigator));
    case Panel::Graph:
    case Panel::Timeline:
    case Panel::Minimap:
    case Panel::Performance:
      break;
  }
  return nullptr;
}

}  // namespace petri
