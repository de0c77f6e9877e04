#pragma once

#include <string_view>

namespace petri {

// A rule's file under which every cell moves one to the east.
inline constexpr std::string_view drift_rule = R"(@RULE Drift
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
a,b,c,b
@NAMES
2 heavy
)";

}  // namespace petri
