#include <fmt/format.h>

#include "game/commands/command_list.h"
#include "game/commands/command_makers.h"
#include "game/game.h"
#include "game/rule_mutation.h"

namespace petri {
namespace {

// Ash may not show what the change does, so a soup is offered.
void take_mutated_rule(Game& game) {
  Board& board = game.board();
  board.runner.ask(
      "Mutating the rule",
      [seed = board.changes.fresh_soup().seed()](Document& document, const Checkpoint& checkpoint) {
        return mutated(document.rule(), seed, checkpoint);
      },
      [&board, &game](const Mutation& found) {
        if (!board.is_shown()) return;
        board.changes.set_rule({found.rule});
        const auto holds = [&board, &host = game.host, actions = board.changes.counts().actions] {
          return board.changes.counts().actions == actions && !host.is_open(Panel::Rule);
        };
        game.messages.show(
            {.text = fmt::format("Rule {}, now {}", found.rule.name(), found.change()),
             .offers = {{"New soup", "board.random"}},
             .holds = holds});
      });
}

}  // namespace

Commands rule_commands() {
  return {needing(
      [](const Game& game) { return RuleTerms::of(game.board().frame().rule).has_value(); },
      why_no_mutation,
      {"board.mutate_rule", "Mutate the rule: one small change", "Ctrl+U", take_mutated_rule})};
}

}  // namespace petri
