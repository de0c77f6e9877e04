#include <algorithm>

#include "scripting/golly/cell_arrays.h"
#include "scripting/golly/commands.h"
#include "scripting/golly/long_numbers.h"

namespace petri {
namespace {

std::int64_t coordinate_of(const Call& call, int index) {
  const LongNumber number = long_number_of(call, index);
  const auto size =
      static_cast<std::int64_t>(std::min<std::uint64_t>(number.size.saturated(), max_coordinate));
  return number.sign == '-' ? -size : size;
}

int is_visible(LuaScript& script, Call& call) {
  const std::optional<CellRect> area = rectangle_of(call, 1);
  if (!area) call.refuse(1, "a rectangle with four numbers");
  return call.give(script.view().shows(*area, script.request.view_px));
}

constexpr ScriptCommand viewing_command_list[]{
    {"g.setpos",
     [](LuaScript& script, Call& call) {
       script.view().centre = {coordinate_of(call, 1), coordinate_of(call, 2)};
       return 0;
     }},
    {"g.getpos",
     [](LuaScript& script, Call& call) {
       const CellPoint centre = script.view().centre;
       std::array texts{grouped_as_asked(call, std::to_string(centre.x)),
                        grouped_as_asked(call, std::to_string(centre.y))};
       return call.give(texts[0], texts[1]);
     }},
    {"g.setmag",
     [](LuaScript& script, Call& call) {
       script.view().magnification = static_cast<int>(std::clamp<std::int64_t>(
           call.integer(1), LayerView::least_magnification, LayerView::most_magnification));
       return 0;
     }},
    {"g.getmag",
     [](LuaScript& script, Call& call) { return call.give(script.view().magnification); }},
    {"g.fit",
     [](LuaScript& script, Call&) {
       script.view() = LayerView::of(script.board().bounds(), script.request.view_px);
       return 0;
     }},
    {"g.fitsel",
     [](LuaScript& script, Call&) {
       script.view() = LayerView::of(script.required_selection(), script.request.view_px);
       return 0;
     }},
    {"g.visrect", is_visible},
    {"g.getview",
     [](LuaScript& script, Call& call) {
       return call.give(script.request.view_px.width, script.request.view_px.height);
     }},
    {"g.autoupdate",
     [](LuaScript& script, Call& call) {
       script.updates_always = call.flag(1, false);
       return 0;
     }},
    {"g.update",
     [](LuaScript& script, Call&) {
       script.update();
       return 0;
     }},
};

}  // namespace

std::span<const ScriptCommand> golly_viewing_commands() {
  return viewing_command_list;
}

}  // namespace petri
