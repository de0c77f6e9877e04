#include <algorithm>
#include <utility>

#include "scripting/algorithms.h"
#include "scripting/golly/cell_arrays.h"
#include "scripting/golly/commands.h"

// The settings of Golly's own window. Petri's has other ones, so these are only remembered.
namespace petri {
namespace {

struct GollyOption {
  std::string_view name;
  int usual;
  int least;
  int most;
};

constexpr GollyOption golly_options[]{
    {"autofit", 0, 0, 1},        {"boldspacing", 10, 2, 1000}, {"drawingstate", 1, 0, 255},
    {"fullscreen", 0, 0, 1},     {"hyperspeed", 0, 0, 1},      {"maxdelay", 2000, 0, 5000},
    {"mindelay", 250, 0, 5000},  {"opacity", 80, 1, 100},      {"restoreview", 1, 0, 1},
    {"savexrle", 1, 0, 1},       {"showallstates", 0, 0, 1},   {"showboldlines", 1, 0, 1},
    {"showbuttons", 0, 0, 4},    {"showcellborders", 1, 0, 1}, {"showeditbar", 1, 0, 1},
    {"showexact", 0, 0, 1},      {"showfiles", 0, 0, 1},       {"showgrid", 1, 0, 1},
    {"showhashinfo", 0, 0, 1},   {"showicons", 0, 0, 1},       {"showlayerbar", 1, 0, 1},
    {"showoverlay", 0, 0, 1},    {"showpopulation", 1, 0, 1},  {"showprogress", 1, 0, 1},
    {"showscrollbars", 0, 0, 1}, {"showstatusbar", 1, 0, 1},   {"showtimeline", 0, 0, 1},
    {"showtoolbar", 1, 0, 1},    {"smartscale", 0, 0, 1},      {"stacklayers", 0, 0, 1},
    {"swapcolors", 0, 0, 1},     {"switchlayers", 1, 0, 1},    {"synccursors", 1, 0, 1},
    {"syncviews", 0, 0, 1},      {"tilelayers", 0, 0, 1},
};

const GollyOption& option_named(const Call& call) {
  const std::string name = call.text(1);
  for (const GollyOption& option : golly_options) {
    if (option.name == name) return option;
  }
  call.refuse(1, "the name of one of Golly's options");
}

std::int64_t& value_of(LuaScript& script, const GollyOption& option) {
  std::int64_t& value =
      script.options.try_emplace(std::string(option.name), option.usual).first->second;
  if (option.name == "drawingstate")
    value = std::min<std::int64_t>(value, script.board().states() - 1);
  return value;
}

int set_option(LuaScript& script, Call& call) {
  const GollyOption& option = option_named(call);
  const std::int64_t value = std::clamp<std::int64_t>(call.integer(2), option.least, option.most);
  return call.give(std::exchange(value_of(script, option), value));
}

std::array<std::int64_t, 3>& named_colour(LuaScript& script, const Call& call) {
  const std::string name = call.text(1);
  if (name != "border" && name != "paste" && name != "select" && find_algorithm(name) == nullptr)
    call.refuse(1, "'border', 'paste', 'select' or an algorithm");
  return script.named_colours.try_emplace(name, std::array<std::int64_t, 3>{128, 128, 128})
      .first->second;
}

int set_named_colour(LuaScript& script, Call& call) {
  const std::array wanted{call.integer_from(2, 0, 255), call.integer_from(3, 0, 255),
                          call.integer_from(4, 0, 255)};
  const auto [red, green, blue] = std::exchange(named_colour(script, call), wanted);
  return call.give(red, green, blue);
}

using Channels = std::span<const std::int64_t>;

// The colour of a live state on the way from one colour to another.
std::uint32_t shade_for(int state, int states, Channels from, Channels to) {
  std::uint32_t colour = 0;
  for (std::size_t at = 0; at < 3; ++at) {
    const std::int64_t first = from[at] & 255;
    const std::int64_t way = ((to[at] & 255) - first) * (state - 1) / std::max(1, states - 2);
    colour = colour << 8 | static_cast<std::uint32_t>(first + way);
  }
  return colour;
}

std::uint32_t colour_in(const Layer& layer, int state) {
  if (const auto set = layer.colours.find(state); set != layer.colours.end()) return set->second;
  const Rule& rule = layer.board->rule();
  if (const auto own = rule.colour_of(static_cast<std::uint8_t>(state))) return *own;
  if (state == 0 || rule.states() == 2) return state == 0 ? 0x000000 : 0xFFFFFF;
  constexpr std::array<std::int64_t, 3> red{255, 0, 0};
  constexpr std::array<std::int64_t, 3> yellow{255, 255, 0};
  return shade_for(state, rule.states(), red, yellow);
}

int set_state_colours(LuaScript& script, Call& call) {
  const std::vector<std::int64_t> list = call.integers(1);
  const Channels values = list;
  const int states = script.board().states();
  std::map<int, std::uint32_t>& colours = script.layer().colours;
  const auto shade_live_states = [&](Channels from, Channels to) {
    for (int state = 1; state < states; ++state)
      colours[state] = shade_for(state, states, from, to);
  };
  if (values.empty()) colours.clear();
  if (values.size() == 6) {
    shade_live_states(values, values.subspan(3));
    return 0;
  }
  if (values.size() % 4 != 0) call.refuse(1, "an array of 6 numbers, or of 4 for each state");
  for (std::size_t at = 0; at < values.size(); at += 4) {
    const Channels colour = values.subspan(at + 1);
    if (values[at] == -1) {
      shade_live_states(colour, colour);
    } else {
      colours[CellArray::checked_state(values[at], states)] = shade_for(1, states, colour, colour);
    }
  }
  return 0;
}

int get_state_colours(LuaScript& script, Call& call) {
  const int states = script.board().states();
  const std::int64_t wanted = call.has(1) ? call.integer_from(1, -1, states - 1) : -1;
  std::vector<std::uint32_t> values;
  for (int state = 0; state < states; ++state) {
    if (wanted != -1 && wanted != state) continue;
    const std::uint32_t colour = colour_in(script.layer(), state);
    values.insert(values.end(),
                  {std::uint32_t(state), colour >> 16, colour >> 8 & 255, colour & 255});
  }
  return call.give_array(values);
}

int set_cursor(LuaScript& script, Call& call) {
  constexpr std::array<std::string_view, 6> names{"Draw", "Pick",    "Select",
                                                  "Move", "Zoom In", "Zoom Out"};
  const std::string name = call.text(1);
  if (std::find(names.begin(), names.end(), name) == names.end())
    call.refuse(1, "the name of one of Golly's cursors");
  return call.give(std::exchange(script.cursor, name));
}

int do_nothing(LuaScript&, Call&) {
  return 0;
}

constexpr ScriptCommand option_command_list[]{
    {"g.setoption", set_option},
    {"g.getoption",
     [](LuaScript& script, Call& call) { return call.give(value_of(script, option_named(call))); }},
    {"g.setcolor", set_named_colour},
    {"g.getcolor",
     [](LuaScript& script, Call& call) {
       const auto [red, green, blue] = named_colour(script, call);
       return call.give(red, green, blue);
     }},
    {"g.setcolors", set_state_colours},
    {"g.getcolors", get_state_colours},
    {"g.setcursor", set_cursor},
    {"g.getcursor", [](LuaScript& script, Call& call) { return call.give(script.cursor); }},
    {"g.setview", do_nothing},
    {"g.settitle", do_nothing},
    {"g.check", do_nothing},
};

}  // namespace

std::span<const ScriptCommand> golly_option_commands() {
  return option_command_list;
}

}  // namespace petri
