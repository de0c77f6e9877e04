#include <algorithm>

#include "scripting/algorithms.h"
#include "scripting/golly/commands.h"
#include "scripting/golly/long_numbers.h"

namespace petri {
namespace {

// Another algorithm brings its own step, and any change its own colours.
void change_rule(LuaScript& script, const RuleAndBoard& wanted, const Algorithm& algorithm) {
  Layer& layer = script.layer();
  const Algorithm& before = algorithm_for(layer.board->rule(), layer.algorithm);
  layer.board->set_rule(wanted);
  layer.algorithm = algorithm.name;
  layer.colours.clear();
  if (&algorithm != &before) layer.step = {};
}

int set_rule(LuaScript& script, Call& call) {
  const std::string text = call.text(1);
  const RuleAndBoard wanted = script.request.rules.find_with_board(text.empty() ? "Life" : text);
  change_rule(script, wanted, algorithm_for(wanted.rule, script.layer().algorithm));
  return 0;
}

int set_algorithm(LuaScript& script, Call& call) {
  const Algorithm* const algorithm = find_algorithm(call.text(1));
  if (algorithm == nullptr) call.refuse(1, "the name of one of Golly's algorithms");
  ScriptBoard& board = script.board();
  if (takes_rule(*algorithm, board.rule())) {
    change_rule(script, {board.rule(), board.topology()}, *algorithm);
  } else {
    change_rule(script, {script.request.rules.find(algorithm->usual_rule), board.topology()},
                *algorithm);
  }
  return 0;
}

int get_algorithm(LuaScript& script, Call& call) {
  if (call.has(1))
    return call.give(algorithms[call.integer_from(1, 0, algorithms.size() - 1)].name);
  return call.give(algorithm_for(script.board().rule(), script.layer().algorithm).name);
}

int run_for(LuaScript& script, const BigCount& generations) {
  Layer& layer = script.layer();
  if (!layer.board->start()) layer.at_start = {layer.selection, script.view(), layer.step};
  layer.board->advance(generations);
  return 0;
}

int reset_board(LuaScript& script, Call&) {
  Layer& layer = script.layer();
  if (layer.board->start() && layer.at_start) {
    layer.selection = layer.at_start->selection;
    script.view() = layer.at_start->view;
    layer.step = layer.at_start->step;
  }
  layer.board->reset();
  return 0;
}

int set_generation(LuaScript& script, Call& call) {
  const auto [sign, size] = long_number_of(call, 1);
  const BigCount& now = script.board().generation();
  script.board().set_generation(sign == '+' ? now + size : sign == '-' ? now - size : size);
  return 0;
}

int get_grid_type(LuaScript& script, Call& call) {
  const Rule& rule = script.board().rule();
  if (rule.grid() == Grid::Hexagonal) return call.give("Hexagonal");
  if (rule.grid() == Grid::Triangular) return call.give("Triangular");
  constexpr unsigned corners = 0b101'000'101;
  const bool lacks_corners = rule.reach() == 1 && (rule.square_mask() & corners) == 0;
  return call.give(lacks_corners ? "von Neumann" : "Square");
}

constexpr ScriptCommand control_command_list[]{
    {"g.run",
     [](LuaScript& script, Call& call) {
       return run_for(script,
                      static_cast<std::uint64_t>(std::max<std::int64_t>(0, call.integer(1))));
     }},
    {"g.step",
     [](LuaScript& script, Call&) { return run_for(script, script.layer().step_generations()); }},
    {"g.setstep",
     [](LuaScript& script, Call& call) {
       constexpr int most = 100;  // So that no step has more digits than a count may.
       script.layer().step.exponent = static_cast<int>(call.integer_from(1, -most, most));
       return 0;
     }},
    {"g.getstep",
     [](LuaScript& script, Call& call) { return call.give(script.layer().step.exponent); }},
    {"g.setbase",
     [](LuaScript& script, Call& call) {
       script.layer().step.base = std::clamp<std::int64_t>(call.integer(1), 2, 2'000'000'000);
       return 0;
     }},
    {"g.getbase",
     [](LuaScript& script, Call& call) { return call.give(script.layer().step_base()); }},
    {"g.reset", reset_board},
    {"g.setgen", set_generation},
    {"g.getgen",
     [](LuaScript& script, Call& call) {
       return call.give(grouped_as_asked(call, script.board().generation().to_string()));
     }},
    {"g.getpop",
     [](LuaScript& script, Call& call) {
       const BigCount population = script.board().population();
       return call.give(grouped_as_asked(call, population.to_string()));
     }},
    {"g.empty", [](LuaScript& script, Call& call) { return call.give(script.board().is_empty()); }},
    {"g.numstates",
     [](LuaScript& script, Call& call) { return call.give(script.board().states()); }},
    {"g.numalgos", [](LuaScript&, Call& call) { return call.give(algorithms.size()); }},
    {"g.setalgo", set_algorithm},
    {"g.getalgo", get_algorithm},
    {"g.setrule", set_rule},
    {"g.getrule",
     [](LuaScript& script, Call& call) {
       return call.give(full_rule_name(script.board().rule(), script.board().topology()));
     }},
    {"g.getwidth",
     [](LuaScript& script, Call& call) { return call.give(script.board().topology().size.width); }},
    {"g.getheight", [](LuaScript& script,
                       Call& call) { return call.give(script.board().topology().size.height); }},
    {"g.getgridtype", get_grid_type},
};

}  // namespace

std::span<const ScriptCommand> golly_control_commands() {
  return control_command_list;
}

}  // namespace petri
