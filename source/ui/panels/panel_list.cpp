#include "ui/panels/panel_list.h"

#include "game/game.h"
#include "ui/panels/analysis_panel.h"
#include "ui/panels/benchmark_panel.h"
#include "ui/panels/board_panel.h"
#include "ui/panels/boards_panel.h"
#include "ui/panels/help_panel.h"
#include "ui/panels/hunt_panel.h"
#include "ui/panels/info_panel.h"
#include "ui/panels/label_panel.h"
#include "ui/panels/library_panel.h"
#include "ui/panels/menu_panel.h"
#include "ui/panels/open_panel.h"
#include "ui/panels/palette_panel.h"
#include "ui/panels/prompts.h"
#include "ui/panels/rule_panel.h"
#include "ui/panels/save_panel.h"
#include "ui/panels/scenes_panel.h"
#include "ui/panels/script_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/stress/stress_sheet.h"

namespace petri {
namespace {

PictureSaving picture_saving(Panel panel, Game& game) {
  return {game.board().pictures.choices(), [panel, &game](const std::string& path) {
            if (panel != Panel::ExportStress) return game.export_picture(path);
            export_png(game.tasks, game.messages, path,
                       stress_picture(game.stress.scene(), game.board().appearance.usual_look()));
          }};
}

}  // namespace

std::unique_ptr<PanelView> make_panel(Panel panel, Game& game) {
  Host& host = game.host;
  Board& board = game.board();
  switch (panel) {
    case Panel::Help:
      return make_help_panel(host, game.commands);
    case Panel::Menu:
      return make_menu_panel(host, game.commands, board.files);
    case Panel::Settings:
      return make_settings_panel(host, game.preferences, board.appearance, board.playback);
    case Panel::Palette:
      return make_palette_panel(host, game.commands, game.workspace, game.scripts);
    case Panel::Library:
      return make_library_panel(host, board.files, board.cut_and_paste, game.messages,
                                board.appearance, game.workspace);
    case Panel::Scenes:
      return make_scenes_panel(host, game.scenes, board.appearance);
    case Panel::Open:
    case Panel::OpenStamp:
      return make_open_panel(host, board.files, board.cut_and_paste, game.scripts, board.appearance,
                             panel);
    case Panel::Boards:
      return make_boards_panel(host, game.commands, game.boards, game.messages, board.appearance);
    case Panel::SaveAs:
    case Panel::ExportPng:
    case Panel::ExportGif:
    case Panel::ExportStress:
      return make_save_panel(host, board.files, picture_saving(panel, game), board.selector,
                             board.changes, board.frame(), game.messages, board.appearance, panel);
    case Panel::SaveToLibrary:
      return make_library_name_prompt(host, board.files);
    case Panel::Rule:
      return make_rule_panel(host, board.changes, board.frame(), board.appearance, game.rules,
                             game.messages);
    case Panel::Board:
      return make_board_panel(host, board.changes, board.navigator);
    case Panel::Info:
      return make_info_panel(host, board.changes, board.frame());
    case Panel::Label:
      return make_label_panel(host, board.label_tool);
    case Panel::Analysis:
      return make_analysis_panel(host, board.reports);
    case Panel::Hunt:
      return make_hunt_panel(host, game.hunt, board.reports, board.appearance);
    case Panel::Benchmark:
      return make_benchmark_panel(host, game.benchmark, game.messages);
    case Panel::GoToGeneration:
      return make_generation_prompt(host, board.playback, board.frame());
    case Panel::GoToCell:
      return make_cell_prompt(host, board.navigator);
    case Panel::ScriptQuestion:
      return make_script_panel(host, game.scripts, game.messages);
    case Panel::Graph:
    case Panel::Timeline:
    case Panel::Minimap:
    case Panel::Performance:
    case Panel::CloseUp:
      break;
  }
  return nullptr;
}

}  // namespace petri
