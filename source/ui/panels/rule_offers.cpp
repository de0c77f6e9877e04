#include "ui/panels/rule_offers.h"

#include <algorithm>

#include "base/text.h"
#include "game/unseen_folders.h"
#include "life/rules/named_rules.h"
#include "ui/wording.h"

namespace petri {

RuleOffers::RuleOffers(const KnownRules& known, const HostTraits& traits)
    : search_(known.search()), traits_(traits) {
  for (const std::string& name : known.names())
    all_.push_back({name_label(name), name, "From a file that you have added or opened"});
  for (const NamedRule& named : named_rules()) {
    if (std::ranges::count(all_, named.rule, &RuleOffer::rule) == 0)
      all_.push_back(
          {std::string(named.name), std::string(named.rule), std::string(named.summary)});
  }
}

// A pattern may have brought a table of its own, which its name would not find.
void RuleOffers::set_present(const Rule& rule) {
  present_ = rule.name();
  readings_[present_] = {RuleAndBoard{rule}};
}

const RuleOffers::Reading& RuleOffers::read(const std::string& spelling) {
  const auto [found, is_new] = readings_.try_emplace(spelling);
  Reading& reading = found->second;
  try {
    if (is_new) reading.parsed = search_.find_with_board(spelling, &reading.warnings);
  } catch (const Error& error) {
    reading.problem = sentence(without_unseen_folders(error.what(), traits_));
  }
  return reading;
}

std::vector<RuleOffer> RuleOffers::matching(std::string_view typed, bool keeps_all) {
  const std::string text = trimmed(typed).empty() ? present_ : std::string(trimmed(typed));
  const std::string wanted =
      trimmed(typed).empty() || (keeps_all && read(text).parsed) ? "" : lower_case(text);
  std::vector<RuleOffer> offers;
  std::string exact;
  if (const Reading& reading = read(text); reading.parsed) {
    exact = full_rule_name(reading.parsed->rule, reading.parsed->topology);
    readings_.try_emplace(exact, reading);
    offers.push_back(exact == present_
                         ? RuleOffer{"This board's", exact, "The rule that is running now"}
                         : RuleOffer{"Your rule", exact, "Run the board under this rule"});
  }
  for (const RuleOffer& offer : all_) {
    if (offer.rule == exact) {
      offers.front() = offer;
    } else if (lower_case(offer.name + ' ' + offer.rule + ' ' + offer.summary).find(wanted) !=
               std::string::npos) {
      offers.push_back(offer);
    }
  }
  return offers;
}

}  // namespace petri
