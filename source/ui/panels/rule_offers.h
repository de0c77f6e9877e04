#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/known_rules.h"

namespace petri {

struct RuleOffer {
  std::string name;
  std::string rule;  // Its spelling, with any board.
  std::string summary;
};

// What the rule panel lists: the rule that was typed or is running, the player's own, and the
// well-known ones.
class RuleOffers {
 public:
  // What a spelling comes to.
  struct Reading {
    std::optional<RuleAndBoard> parsed;
    std::string problem;  // If there is none.
    std::vector<std::string> warnings;
  };

  RuleOffers(const KnownRules& known, const HostTraits& traits);

  // The spelling of the rule that is running.
  const std::string& present() const { return present_; }
  void set_present(const Rule& rule);

  // The rule that `typed` spells, or with no text the present one, comes first. Those that mention
  // the text follow it; or with `keeps_all`, if it is a rule, all of them.
  std::vector<RuleOffer> matching(std::string_view typed, bool keeps_all);
  // A file is read when it is first asked for, and only then.
  const Reading& read(const std::string& spelling);

 private:
  const RuleSearch& search_;
  const HostTraits& traits_;
  std::string present_;
  std::vector<RuleOffer> all_;
  std::map<std::string, Reading> readings_;
};

}  // namespace petri
