#include "life/rules/named_rules.h"

#include <array>

#include "base/text.h"

namespace petri {
namespace {

std::string name_key(std::string_view name) {
  std::string key;
  for (const char letter : lower_case(name)) {
    if (letter == '&') {
      key += "and";
    } else if (std::string_view(" '-_").find(letter) == std::string_view::npos) {
      key += letter;
    }
  }
  return key;
}

}  // namespace

std::span<const NamedRule> named_rules() {
  static constexpr auto rules = std::to_array<NamedRule>({
      {"Life", "B3/S23", "Conway's rule: gliders, guns and long-lived chaos"},
      {"HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself"},
      {"Day & Night", "B3678/S34678", "Live and dead regions obey the same law"},
      {"Seeds", "B2/S", "Nothing survives a step, yet nearly everything explodes"},
      {"Life without Death", "B3/S012345678", "Ink blots that send out ladders"},
      {"Maze", "B3/S12345", "Grows into winding corridors"},
      {"Coral", "B3/S45678", "Slow growth with a rough, solid texture"},
      {"Diamoeba", "B35678/S5678", "Solid diamonds with restless edges"},
      {"Anneal", "B4678/S35678", "Blobs whose borders smooth themselves out"},
      {"2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them"},
      {"Morley", "B368/S245", "Settles quickly, and is rich in slow spaceships"},
      {"Replicator", "B1357/S1357", "Every pattern turns into copies of itself"},
      {"34 Life", "B34/S34", "Small oscillators, and soups that boil for ever"},
      {"DryLife", "B37/S23", "Life with one more birth, enough to keep soups growing"},
      {"Pedestrian Life", "B38/S23", "Life with natural guns and an oblique spaceship"},
      {"Brian's Brain", "/2/3", "Three states, and swarms of ships at light speed"},
      {"Star Wars", "345/2/4", "Fixed walls that fire streams of ships"},
      {"Fireworks", "2/13/21", "Bursts that leave long fading tails"},
      {"Just Friends", "B2-a/S12", "A birth needs two parents that are not side by side"},
      {"Hex Life", "B2/S34H", "Six neighbours, as on a honeycomb"},
  });
  return rules;
}

std::string_view spelling_for(std::string_view text) {
  const std::string key = name_key(text);
  if (key == "conway" || key == "conwayslife") return "B3/S23";
  for (const NamedRule& named : named_rules()) {
    if (name_key(named.name) == key) return named.rule;
  }
  return text;
}

}  // namespace petri
