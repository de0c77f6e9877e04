#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "game/board/editing/lively_rule.h"
#include "game/commands/command_list.h"
#include "game/commands/command_makers.h"
#include "game/game.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

Command seek_command(std::string_view name, std::string_view help, std::string_view keys,
                     double fraction) {
  return repeating({name, help, keys, [=](Game& game) {
                      game.host.set_open(Panel::Timeline, true);
                      game.board().playback.seek_by(fraction);
                    }});
}

Command pan_command(std::string_view name, std::string_view help, std::string_view keys,
                    PixelPoint toward) {
  return repeating(watching({name, help, keys, [=](Game& game) {
                               const PixelRect area = game.board().camera().area();
                               const int pixels = std::max(game.board().camera().zoom().pixels,
                                                           std::min(area.width, area.height) / 8);
                               game.board().navigator.pan({-toward.x * pixels, -toward.y * pixels});
                             }}));
}

Command on_tabs(Command command) {
  return needing([](const Game& game) { return game.workspace.tabs().size() > 1; },
                 "There is no other tab", repeating(std::move(command)));
}

void take_lively_rule(Game& game) {
  game.board().changes.set_lively_rule([&messages = game.messages](const LivelyRule& found) {
    messages.say("Rule " + found.rule.name() +
                 (found.soup ? ", on a new soup; undo goes back" : ""));
  });
}

}  // namespace

Commands play_commands() {
  const auto speed = [](const Game& game) { return game.board().playback.speed_label(); };
  const auto step = [](const Game& game) {
    return "A step is " + counted_noun(game.board().playback.step(), "generation");
  };
  return {
      switch_of(
          "play.toggle", "Play or pause", "Space",
          [](const Game& game) { return game.board().playback.is_meant_to_play(); },
          [](Game& game, bool on) { game.board().playback.set_playing(on); }),
      repeating({"play.step", "Step on", ".", [](Game& game) { game.board().playback.step_on(); }}),
      repeating(
          {"play.back", "Step back", ",", [](Game& game) { game.board().playback.step_back(); }}),
      repeating(saying(speed, {"play.faster", "Faster",
                               "+ =", [](Game& game) { game.board().playback.speed_up(); }})),
      repeating(saying(speed, {"play.slower", "Slower", "-",
                               [](Game& game) { game.board().playback.slow_down(); }})),
      saying(speed, switch_of(
                        "play.top_speed", "Top speed", "T",
                        [](const Game& game) { return game.board().playback.is_top_speed(); },
                        [](Game& game, bool on) { game.board().playback.set_top_speed(on); })),
      saying(
          [](const Game& game) -> std::string {
            return game.board().feeding.is_on() ? "Keeping the board alive"
                                                : "Leaving the board to itself";
          },
          switch_of(
              "play.keep_alive", "Keep the board alive", "K",
              [](const Game& game) { return game.board().feeding.is_on(); },
              [](Game& game, bool on) { game.board().feeding.set_on(on); })),
      setting("play.slow_after_drawing", "Slow down after drawing", "",
              &Settings::slow_after_drawing),
      anywhere(panel("play.scenes", "Scenes", "F4", Panel::Scenes)),
      anywhere(Command{"play.surprise", "Surprise me with a scene", "Shift+F4",
                       [](Game& game) { game.scenes.start_surprise(); }}),
      repeating(saying(step, {"play.longer_step", "Longer step: show every Nth generation", ">",
                              [](Game& game) { game.board().playback.lengthen_step(); }})),
      repeating(saying(step, {"play.shorter_step", "Shorter step", "<",
                              [](Game& game) { game.board().playback.shorten_step(); }})),
      {"play.rewind", "Rewind to the last edit, open or clear", "Ctrl+R",
       [](Game& game) { game.board().playback.rewind(); }},
      panel("play.go_to", "Go to a generation", "Ctrl+G", Panel::GoToGeneration),
      panel("play.timeline", "Timeline", "H", Panel::Timeline),
      seek_command("play.seek_back", "Back along the timeline", "Alt+Left", -0.05),
      seek_command("play.seek_on", "On along the timeline", "Alt+Right", 0.05),
      seek_command("play.seek_start", "To the start of the timeline", "Alt+Home", -1),
      seek_command("play.seek_end", "To the end of the timeline", "Alt+End", 1),
  };
}

Commands view_commands() {
  return {
      repeating(watching(
          {"view.zoom_in", "Zoom in", "]",
           [](Game& game) { game.board().navigator.zoom_by(1, game.board().pointer.focus()); }})),
      repeating(watching(
          {"view.zoom_out", "Zoom out", "[",
           [](Game& game) { game.board().navigator.zoom_by(-1, game.board().pointer.focus()); }})),
      repeating({"view.larger_cells", "Larger cells", "PageUp",
                 [](Game& game) { game.board().navigator.enlarge_cells(); }}),
      repeating({"view.smaller_cells", "Smaller cells", "PageDown",
                 [](Game& game) { game.board().navigator.shrink_cells(); }}),
      pan_command("view.pan_left", "Pan left", "Ctrl+Left", {-1, 0}),
      pan_command("view.pan_right", "Pan right", "Ctrl+Right", {1, 0}),
      pan_command("view.pan_up", "Pan up", "Ctrl+Up", {0, -1}),
      pan_command("view.pan_down", "Pan down", "Ctrl+Down", {0, 1}),
      watching({"view.fit", "Fit the pattern in view", "F",
                [](Game& game) { game.board().navigator.fit_pattern(); }}),
      watching({"view.home", "Show the whole board, or the plane's origin", "Home",
                [](Game& game) { game.board().navigator.show_new_board({}); }}),
      watching(switch_of(
          "view.follow", "Follow the pattern", "Shift+F",
          [](const Game& game) { return game.board().navigator.is_following(); },
          [](Game& game, bool on) {
            game.board().navigator.set_following(on);
            game.messages.say(on ? "Following the pattern" : "No longer following");
          })),
      switch_of(
          "view.activity", "Show where cells still change", "Shift+A",
          [](const Game& game) { return game.board().navigator.shows_activity(); },
          [](Game& game, bool on) {
            game.board().navigator.set_shows_activity(on);
            game.messages.say(
                on ? "Bright where cells change as the board runs, dim where they are still"
                   : "Showing the cells");
          }),
      needing([](const Game& game) { return game.board().labels.any(); },
              "This board has no labels or arrows",
              switch_of(
                  "view.labels", "Show or hide labels and arrows", "",
                  [](const Game& game) { return game.board().labels.are_shown(); },
                  [](Game& game, bool on) {
                    game.board().labels.set_shown(on);
                    if (!on && game.toolbox.tool() == Tool::Label) game.toolbox.put_down();
                    game.messages.say(on ? "Labels are shown" : "Labels are hidden");
                  })),
      {"view.magnify", "Hold to magnify the cells at the pointer", "Z",
       [](Game& game) { game.magnify(); }},
      switch_of(
          "view.close_up", "Keep a close-up beside a board that is too large to see", "Shift+Z",
          [](const Game& game) { return game.host.is_open(Panel::CloseUp); },
          [](Game& game, bool on) {
            game.host.set_open(Panel::CloseUp, on);
            if (on && !game.board().magnifier.is_close_up_useful())
              game.messages.say("The close-up shows whenever the cells are too small to see");
          }),
      panel("view.jump", "Jump to a coordinate", "Ctrl+J", Panel::GoToCell),
      panel("view.minimap", "Minimap", "Shift+M", Panel::Minimap),
  };
}

Commands board_commands() {
  return {
      {"board.clear", "Clear the board", "Ctrl+N",
       [](Game& game) { game.board().changes.clear(); }},
      {"board.random", "Random soup", "Ctrl+Shift+N",
       [](Game& game) { game.board().changes.randomise(); }},
      panel("board.setup", "Board size, edges, density and seed", "Ctrl+B", Panel::Board),
      panel("board.rule", "Choose a rule", "U", Panel::Rule),
      {"board.random_rule", "Random rule that is lively", "Shift+U", take_lively_rule},
      needing(
          [](const Game& game) { return without_marks(game.board().frame().rule).states() == 2; },
          "Only a rule with two states can have marks",
          {"board.marks",
           "Marks: history, labels and boundaries",
           "Shift+H",
           [](Game& game) { game.board().changes.toggle_marks(); },
           {},
           [](const Game& game) { return game.board().frame().rule.has_marks(); }}),
      {"board.plane",
       "Unbounded plane",
       "Ctrl+P",
       [](Game& game) { game.board().changes.toggle_plane(); },
       {},
       [](const Game& game) { return game.board().frame().topology.is_plane(); }},
      needing(
          [](const Game& game) { return !game.board().frame().topology.is_plane(); },
          "The unbounded plane has no edges",
          {"board.dead_edges",
           "Dead edges",
           "",
           [](Game& game) { game.board().changes.toggle_dead_edges(); },
           {},
           [](const Game& game) { return game.board().frame().topology.edges == Edges::Dead; }}),
      needing([](const Game& game) { return game.board().navigator.overflows_window(); },
              "Only a board that has outgrown the window that it fitted can be cropped to it",
              {"board.crop", "Crop the board to the window", "",
               [](Game& game) { game.board().changes.crop_to_window(); }}),
      {"board.fit_window",
       "Board fits the window",
       "",
       [](Game& game) { game.board().changes.toggle_fit_to_window(); },
       {},
       [](const Game& game) { return game.board().navigator.fits_window(); }},
  };
}

Commands tab_commands() {
  return {
      {"tab.new", "New tab", "Shift+T", [](Game& game) { game.workspace.open_empty_tab(); }},
      on_tabs({"tab.next", "Next tab", "Ctrl+Tab Ctrl+PageDown",
               [](Game& game) { game.workspace.show_next(1); }}),
      on_tabs({"tab.previous", "Previous tab", "Ctrl+Shift+Tab Ctrl+PageUp",
               [](Game& game) { game.workspace.show_next(-1); }}),
      {"tab.close", "Close the tab", "Ctrl+W",
       [](Game& game) { game.workspace.close(game.workspace.current_index()); }},
      needing([](const Game& game) { return game.workspace.can_reopen(); },
              "No tab has been closed",
              {"tab.reopen", "Reopen the last closed tab", "Ctrl+Shift+T",
               [](Game& game) { game.workspace.reopen(); }}),
  };
}

}  // namespace petri
