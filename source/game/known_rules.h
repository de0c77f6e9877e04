#pragma once

#include <string>
#include <utility>
#include <vector>

#include "formats/rule_search.h"
#include "game/messages.h"

namespace petri {

// The rules with files that the player has: in folders, and those met since the game began.
class KnownRules {
 public:
  KnownRules(RuleSearch search, Messages& messages)
      : search_(std::move(search)), messages_(messages) {}

  const RuleSearch& search() const { return search_; }

  // Of the files in the player's folders, unread, and of the rules met. In alphabetical order.
  std::vector<std::string> names() const;

  // So that a pasted pattern may name it.
  void note(const Rule& rule);

  // Puts its file in the player's folder, if there is one, and says so. It never takes the name of
  // a rule that behaves otherwise. A file that it does replace, for its colours or names, is kept
  // as ".old".
  void install(const Rule& offered);

 private:
  RuleSearch search_;
  Messages& messages_;
};

}  // namespace petri
