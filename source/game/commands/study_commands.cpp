#include <string_view>
#include <utility>

#include "game/commands/command_list.h"
#include "game/commands/command_makers.h"
#include "game/game.h"

namespace petri {
namespace {

std::string_view why_no_stress_test(const Game& game) {
  if (game.host.traits().is_in_page) return "A game that is embedded in a page has no stress test";
  return game.stress.is_available() ? "" : "The stress test needs threads, and there are none here";
}

Command on_stress_result(Command command) {
  return anywhere(needing([](const Game& game) { return game.stress.scene().result.has_value(); },
                          "Run a stress test first", std::move(command)));
}

}  // namespace

Commands study_commands() {
  return {
      {"study.identify", "Identify the selection or board", "Ctrl+I",
       [](Game& game) { game.board().reports.identify(); }},
      {"study.census", "Census of objects", "Ctrl+Shift+I",
       [](Game& game) { game.board().reports.take_census(); }},
      {"study.hunt",
       "Hunt through soups for rare objects",
       "F6",
       [](Game& game) {
         const bool opens = !game.host.is_open(Panel::Hunt);
         if (opens && !game.hunt.is_for_boards_rule()) game.hunt.start();
         game.host.set_open(Panel::Hunt, opens);
       },
       {},
       [](const Game& game) { return game.hunt.is_on(); }},
      panel("study.graph", "Population graph", "P", Panel::Graph),
      panel("study.performance", "Performance figures", "F3", Panel::Performance),
      needing([](const Game& game) { return game.host.is_open(Panel::Performance); },
              "Show the performance figures first",
              copying({"study.performance_copy", "Copy the performance figures", "Shift+F3",
                       [](Game& game) { game.host.copy_performance_figures(); }})),
      anywhere(Command{"study.stress", "Stress test", "", [](Game& game) { game.stress.open(); },
                       why_no_stress_test}),
      on_stress_result({"study.stress_copy", "Copy the stress test's result", "",
                        [](Game& game) { game.stress.copy_result(); }}),
      on_stress_result(panel("study.stress_picture", "Save the stress test's result as a picture",
                             "", Panel::ExportStress)),
      {"study.benchmark", "Run the benchmark", "",
       [](Game& game) { game.benchmark.start(game.board().playback); },
       [](const Game& game) -> std::string_view {
         if (game.stress.is_running()) return "A stress test is running";
         if (!game.benchmark.is_available())
           return "The benchmark needs threads, and there are none here";
         return game.benchmark.is_running() ? "The benchmark is already running" : "";
       }},
      panel("study.info", "Edit the name, author and comments", "F2", Panel::Info),
  };
}

}  // namespace petri
