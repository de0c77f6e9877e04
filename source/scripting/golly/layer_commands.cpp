#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scripting/golly/commands.h"

namespace petri {
namespace {

std::size_t layer_index_of(const LuaScript& script, const Call& call, int index) {
  return static_cast<std::size_t>(call.integer_from(index, 0, std::ssize(script.layers.all) - 1));
}

Layer& named_layer(LuaScript& script, const Call& call, int index) {
  return call.has(index) ? script.layers.all[layer_index_of(script, call, index)] : script.layer();
}

// Clones share a selection and a step, though only the current one hears of a change.
void leave_layer(LuaScript& script) {
  script.view();
  const Layer& current = script.layer();
  for (Layer& layer : script.layers.all) {
    if (layer.board != current.board) continue;
    layer.selection = current.selection;
    layer.step = current.step;
  }
}

// A layer like the current one, after it.
Layer& add_layer_like_current(LuaScript& script, const std::shared_ptr<ScriptBoard>& board) {
  Layers& layers = script.layers;
  if (layers.all.size() == script.most_layers)
    throw Error(fmt::format("this script can have at most {} layers", script.most_layers));
  leave_layer(script);
  Layer layer = script.layer();
  layer.origin.reset();
  layer.board = board;
  ++layers.current_index;
  return *layers.all.insert(layers.all.begin() + std::ptrdiff_t(layers.current_index), layer);
}

std::shared_ptr<ScriptBoard> board_holding(const LuaScript& script, const NewBoard& cells,
                                           const std::optional<World>& start = std::nullopt) {
  std::shared_ptr<ScriptBoard> board = script.make_board(nullptr);
  board->replace(cells, start);
  return board;
}

int add_layer(LuaScript& script, Call& call) {
  const NewBoard empty{{script.board().rule(), script.board().topology()}};
  Layer& layer = add_layer_like_current(script, board_holding(script, empty));
  layer.name = unnamed_layer;
  layer.selection.reset();
  layer.step = {};
  return call.give(script.layers.current_index);
}

int duplicate_layer(LuaScript& script, Call& call) {
  NewBoard copy = script.board().copy(script.checkpoint);
  copy.facts.path.clear();
  add_layer_like_current(script, board_holding(script, copy, script.board().start()));
  return call.give(script.layers.current_index);
}

int clone_layer(LuaScript& script, Call& call) {
  add_layer_like_current(script, std::shared_ptr(script.layer().board));
  return call.give(script.layers.current_index);
}

int delete_layer(LuaScript& script, Call&) {
  Layers& layers = script.layers;
  if (layers.all.size() == 1) throw Error("the only layer cannot be deleted");
  leave_layer(script);
  layers.all.erase(layers.all.begin() + std::ptrdiff_t(layers.current_index));
  if (layers.current_index > 0) --layers.current_index;
  return 0;
}

int move_layer(LuaScript& script, Call& call) {
  std::vector<Layer>& all = script.layers.all;
  const std::size_t from = layer_index_of(script, call, 1);
  const std::size_t to = layer_index_of(script, call, 2);
  leave_layer(script);
  Layer layer = std::move(all[from]);
  all.erase(all.begin() + std::ptrdiff_t(from));
  all.insert(all.begin() + std::ptrdiff_t(to), std::move(layer));
  script.layers.current_index = to;
  return 0;
}

int set_layer(LuaScript& script, Call& call) {
  const std::size_t index = layer_index_of(script, call, 1);
  leave_layer(script);
  script.layers.current_index = index;
  return 0;
}

constexpr ScriptCommand layer_command_list[]{
    {"g.addlayer", add_layer},
    {"g.duplicate", duplicate_layer},
    {"g.clone", clone_layer},
    {"g.dellayer", delete_layer},
    {"g.movelayer", move_layer},
    {"g.setlayer", set_layer},
    {"g.getlayer",
     [](LuaScript& script, Call& call) { return call.give(script.layers.current_index); }},
    {"g.numlayers",
     [](LuaScript& script, Call& call) { return call.give(script.layers.all.size()); }},
    {"g.maxlayers", [](LuaScript& script, Call& call) { return call.give(script.most_layers); }},
    {"g.setname",
     [](LuaScript& script, Call& call) {
       named_layer(script, call, 2).rename(call.text(1));
       return 0;
     }},
    {"g.getname",
     [](LuaScript& script, Call& call) { return call.give(named_layer(script, call, 1).name); }},
};

}  // namespace

std::span<const ScriptCommand> golly_layer_commands() {
  return layer_command_list;
}

}  // namespace petri
