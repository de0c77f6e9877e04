#include <optional>
#include <string_view>

#include "base/text.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

// Both number their states as the pattern files in circulation do.

constexpr std::string_view wireworld_text = R"(@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}
var p={0,2,3}
var q={p}
var r={p}
var s={p}
var t={p}
var u={p}
1,a,b,c,d,e,f,g,h,2
2,a,b,c,d,e,f,g,h,3
3,1,a,p,q,r,s,t,u,1
@COLORS
1 120 200 255
2 255 255 255
3 200 120 50
@NAMES
0 empty
1 electron head
2 electron tail
3 wire
)";

// The ant turns right on a bare cell and left on a painted one, swaps the two, and moves on. So
// each of n, e, s and w is an ant on that side which is coming here, and its capital is anything
// else. Ants that would meet vanish.
constexpr std::string_view langtons_ant_text = R"(@RULE Langtons-Ant
@TABLE
n_states:10
neighborhood:vonNeumann
symmetries:none
var n={3,9}
var e={4,6}
var s={5,7}
var w={2,8}
var N={0,1,e,s,w}
var E={0,1,n,s,w}
var S={0,1,n,e,w}
var W={0,1,n,e,s}
var a={n,N}
var b={a}
var c={a}
var d={a}
var bare={0,6,7,8,9}
var painted={1,2,3,4,5}
bare,N,E,s,W,2
bare,N,E,S,w,3
bare,n,E,S,W,4
bare,N,e,S,W,5
bare,a,b,c,d,0
painted,N,E,s,W,6
painted,N,E,S,w,7
painted,n,E,S,W,8
painted,N,e,S,W,9
painted,a,b,c,d,1
@COLORS
1 70 150 170
2 255 90 70
3 255 130 60
4 255 170 60
5 255 210 80
6 255 120 170
7 240 140 220
8 210 160 255
9 255 235 235
@NAMES
0 bare
1 painted
2 ant facing north
3 ant facing east
4 ant facing south
5 ant facing west
6 ant on paint, north
7 ant on paint, east
8 ant on paint, south
9 ant on paint, west
)";

}  // namespace

std::optional<Rule> parse_built_in_table(std::string_view spelling, std::string_view /*text*/) {
  for (const std::string_view text : {wireworld_text, langtons_ant_text}) {
    if (spelling == lower_case(rule_name_in(text)))
      return parse_rule_file({.text = text, .name = "built in", .is_widely_known = true});
  }
  return std::nullopt;
}

}  // namespace petri
