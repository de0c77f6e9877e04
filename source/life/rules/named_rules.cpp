#include "life/rules/named_rules.h"

#include <array>
#include <string>
#include <utility>

#include "base/text.h"

namespace petri {
namespace {

// A mark is left out only where it parts two words: Conway-- and Life' are rules of their own.
std::string name_key(std::string_view name) {
  constexpr std::string_view marks = "'-_";
  const auto is_mark = [&](std::size_t at) { return marks.find(name[at]) != std::string::npos; };
  std::string key;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool parts_words = is_mark(at) && at > 0 && at + 1 < name.size() && !is_mark(at + 1);
    if (name[at] == '&') {
      key += "and";
    } else if (name[at] != ' ' && !parts_words) {
      key += name[at];
    }
  }
  return lower_case(key);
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
      {"Bugs", "R5,C0,M1,S34..58,B34..45,NM", "Each cell sees 120 others, and rings crawl about"},
      {"Majority", "R4,C0,M1,S41..81,B41..81,NM",
       "Cells side with their district, which leaves smooth islands"},

      {"WireWorld", "WireWorld", "Electrons run along wires that you draw"},
      {"Langton's ant", "Langtons-Ant", "An ant wanders for 10,000 steps, and then builds a road"},
      {"LifeHistory", "LifeHistory",
       "Life that shows where it has been, with marks and boundaries"},
      {"Faders", "2/2/25", "Fronts that sweep on and slowly fade"},
      {"LeapLife", "B2n3/S23-q", "Close to Life, with a small ship that moves like a knight"},
      {"tlife", "B3/S2-i34q", "Close to Life, but the T-tetromino is a spaceship"},
      {"HoneyLife", "B38/S238", "Life, with births and survivals in a full crowd too"},
      {"EightLife", "B3/S238", "Life, with survival in a full crowd too"},
  });
  return rules;
}

std::string_view spelling_for(std::string_view text) {
  const std::string key = name_key(text);
  static constexpr auto other_names = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"conway", "B3/S23"},
      {"conwayslife", "B3/S23"},
      {"gameoflife", "B3/S23"},
      {"conwaysgameoflife", "B3/S23"},
      {"historicallife", "LifeHistory"},
      {"move", "B368/S245"},
      {"pulsarlife", "B3/S238"},
      {"mazectric", "B3/S1234"},
      {"amoeba", "B357/S1358"},
      {"assimilation", "B345/S4567"},
      {"coagulations", "B378/S235678"},
      {"flock", "B3/S12"},
      {"gnarl", "B1/S1"},
      {"longlife", "B345/S5"},
      {"lowdeath", "B368/S238"},
      {"serviettes", "B234/S"},
      {"stains", "B3678/S235678"},
      {"walledcities", "B45678/S2345"},
      {"livefreeordie", "B2/S0"},
      {"pseudolife", "B357/S238"},
      {"fredkin", "B1357/S02468"},
      {"bosco", "R5,C0,M1,S34..58,B34..45,NM"},
      {"boscosrule", "R5,C0,M1,S34..58,B34..45,NM"},
      {"waffle", "R7,C0,M1,S100..200,B75..170,NM"},
      {"bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"},
      {"globe", "R8,C0,M0,S163..223,B74..252,NM"},
      {"majorly", "R7,C0,M1,S113..225,B113..225,NM"},
      {"modernart", "R10,C255,M1,S2..3,B3..3,NM"},
  });
  for (const auto& [name, rule] : other_names) {
    if (name == key) return rule;
  }
  for (const NamedRule& named : named_rules()) {
    if (name_key(named.name) == key) return named.rule;
  }
  return text;
}

}  // namespace petri
