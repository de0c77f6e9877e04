#pragma once

#include <array>
#include <string_view>

#include "life/rule.h"

namespace petri {

// What Golly calls an algorithm. Petri picks its own engine, but scripts tell the families of rules
// apart by these names, and count on the rule and the step that each brings with it.
struct Algorithm {
  std::string_view name;
  std::string_view usual_rule;
  int usual_step_base;
};

inline constexpr std::array<Algorithm, 7> algorithms{
    {{"QuickLife", "B3/S23", 10},
     {"HashLife", "B3/S23", 8},
     {"Generations", "12/34/3", 8},
     {"Larger than Life", "R1,C0,M0,S2..3,B3..3,NM", 10},
     {"JvN", "JvN29", 8},
     {"Super", "LifeSuper", 8},
     {"RuleLoader", "B3/S23", 8}}};

// Null if there is none of that name.
const Algorithm* find_algorithm(std::string_view name);
bool takes_rule(const Algorithm& algorithm, const Rule& rule);
// The one that is named if it takes the rule, and otherwise the first that does.
const Algorithm& algorithm_for(const Rule& rule, std::string_view preferred_name);

}  // namespace petri
