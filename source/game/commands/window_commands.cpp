#include <utility>

#include "game/board/files/link_copier.h"
#include "game/commands/command_list.h"
#include "game/commands/command_makers.h"
#include "game/game.h"

namespace petri {
namespace {

Command on_tour(Command command) {
  return needing([](const Game& game) { return game.tour.is_on(); }, "The tour is not running",
                 std::move(command));
}

Command link_command(std::string_view name, std::string_view help, std::string_view keys,
                     LinkForm form) {
  return needing([](const Game& game) { return !game.host.traits().link_address.empty(); },
                 "Links are made by Petri in a browser",
                 copying({name, help, keys, [form](Game& game) {
                            copy_link(form, game.board(), game.host, game.messages);
                          }}));
}

Command in_page(Command command) {
  return needing([](const Game& game) { return game.host.traits().is_in_page; },
                 "That is for a game that is embedded in a page", std::move(command));
}

// A recording that is under way can be stopped from any tab.
Command recording(Command command) {
  return anywhere(
      needing([](const Game& game) { return game.recorder.is_on() || !game.stress.is_in_front(); },
              "Only a board can be recorded", std::move(command)));
}

void restart_in_page(Game& game) {
  if (game.workspace.last_link().empty()) return game.board().playback.seek_by(-1);
  game.workspace.restart_link();
}

void open_in_full(Game& game) {
  const std::string& fragment = game.workspace.last_link();
  game.host.open_address(game.host.traits().link_address +
                         (fragment.empty() ? "" : "#" + fragment));
}

}  // namespace

Commands file_commands() {
  return {
      anywhere(panel("file.open", "Open a pattern", "Ctrl+O", Panel::Open)),
      anywhere(keeping(panel("file.boards", "Your boards", "Ctrl+Shift+O", Panel::Boards))),
      {"file.save", "Save", "Ctrl+S",
       [](Game& game) {
         if (!game.board().files.save_again()) game.host.set_open(Panel::SaveAs, true);
       }},
      panel("file.save_as", "Save as", "Ctrl+Shift+S", Panel::SaveAs),
      anywhere(needing(
          [](const Game& game) {
            return !game.host.traits().has_folders() && !game.host.traits().is_in_page;
          },
          "Only Petri in a browser tab of its own has boards to download",
          {"file.download_all", "Download all boards (in a browser)", "",
           [](Game& game) { game.download_all(); }})),
      link_command("file.copy_link", "Copy a link (in a browser)", "Ctrl+Shift+L",
                   LinkForm::Address),
      link_command("file.copy_embed", "Copy embed code (in a browser)", "", LinkForm::EmbedCode),
      in_page({"link.restart", "Back to the start (embedded in a page)", "", restart_in_page}),
      in_page({"link.open_in_full", "Open in Petri (embedded in a page)", "", open_in_full}),
      panel("file.export_png", "Export a PNG of the view or selection", "Ctrl+E", Panel::ExportPng),
      panel("file.export_gif", "Export a looping GIF", "Ctrl+Shift+E", Panel::ExportGif),
      recording(watching(switch_of(
          "file.record", "Record a video of the screen", "F9",
          [](const Game& game) { return game.recorder.is_on(); },
          [](Game& game, bool on) { game.recorder.set_on(on); }))),
      recording(watching({"file.record_gif", "Record the screen as a GIF", "Shift+F9",
                          [](Game& game) {
                            game.recorder.is_on() ? game.recorder.set_on(false)
                                                  : game.recorder.start_gif();
                          }})),
  };
}

Commands window_commands() {
  return {
      anywhere(panel("help.keys", "Help", "F1 ?", Panel::Help)),
      anywhere(
          Command{"help.tour", "Take the tour", "Shift+F1", [](Game& game) { game.start_tour(); }}),
      on_tour({"help.tour_next", "Next part of the tour", "Ctrl+Enter",
               [](Game& game) { game.tour.next(); }}),
      on_tour({"help.tour_end", "End the tour", "", [](Game& game) { game.tour.leave(); }}),
      anywhere(panel("help.palette", "Search all commands", "Ctrl+K", Panel::Palette)),
      anywhere(panel("window.menu", "Menu", "F10", Panel::Menu)),
      anywhere(watching(switch_of(
          "window.fullscreen", "Fullscreen", "F11 Alt+Enter",
          [](const Game& game) { return game.host.is_fullscreen(); },
          [](Game& game, bool on) { game.host.set_fullscreen(on); }))),
      watching(switch_of(
          "window.hide_interface", "Hide the interface", "Tab",
          [](const Game& game) { return game.host.is_interface_hidden(); },
          [](Game& game, bool on) { game.host.set_interface_hidden(on); })),
      switch_of(
          "window.ambient", "Ambient mode", "F8",
          [](const Game& game) { return game.ambient.is_on(); },
          [](Game& game, bool on) { game.set_ambient(on); }),
      anywhere(watching(Command{"window.escape", "Cancel, close, let go or pause", "Esc",
                                [](Game& game) { game.escape(); }})),
      anywhere(keeping(needing(
          [](const Game& game) { return game.host.traits().can_quit; },
          "Close the page to leave; your boards are kept",
          watching({"window.quit", "Quit", "Ctrl+Q", [](Game& game) { game.request_quit(); }})))),
  };
}

}  // namespace petri
