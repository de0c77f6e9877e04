#include <fmt/format.h>

#include <filesystem>

#include "scripting/golly/commands.h"

// Messages, questions, events, and the ways for a script to end.
namespace petri {
namespace {

using QuestionKind = ScriptQuestion::Kind;

std::string answer_or_end(LuaScript& script, const ScriptQuestion& question) {
  const std::optional<std::string> answer = script.ask(question);
  if (answer || !question.can_cancel) return answer.value_or("");
  script.is_cancelled = true;
  script.supervisor.exit();
  throw Cancelled();
}

int show_notice(LuaScript& script, Call& call) {
  answer_or_end(
      script,
      {.kind = QuestionKind::Notice, .text = call.text(1), .can_cancel = call.flag(2, true)});
  return 0;
}

int ask_for_text(LuaScript& script, Call& call) {
  return call.give(answer_or_end(
      script, {.title = call.text(3, ""), .text = call.text(1), .initial = call.text(2, "")}));
}

int ask_to_choose(LuaScript& script, Call& call) {
  const std::vector<std::string> choices{call.text(3, "Yes"), call.text(4, "No")};
  const std::string cancel = call.text(5, "Cancel");
  const std::optional<std::string> answer = script.ask(
      {QuestionKind::Choice, call.text(1), call.text(2), "", choices, !cancel.empty(), cancel});
  if (!answer) return call.give(cancel.empty() ? choices[1] : cancel);
  return call.give(choices[*answer == shown_text(choices[0]) ? 0 : 1]);
}

int ask_to_save(LuaScript& script, Call& call) {
  const std::optional<std::string> answer =
      script.ask({QuestionKind::Choice, call.text(1), call.text(2), "", {"Yes", "No"}});
  return call.give(!answer ? "cancel" : answer == "Yes" ? "yes" : "no");
}

int get_event(LuaScript& script, Call& call) {
  script.offer_update();
  if (call.flag(1, true)) return call.give(script.next_event());
  script.host.give_up_events();
  return call.give("");
}

int pass_event(LuaScript& script, Call& call) {
  if (const std::string event = call.text(1, ""); !event.empty()) script.host.pass_event(event);
  return 0;
}

int get_pointer_cell(LuaScript& script, Call& call) {
  const std::optional<CellPoint> cell = script.host.pointer_cell();
  return call.give(cell ? fmt::format("{} {}", cell->x, cell->y) : "");
}

int continue_script(LuaScript& script, Call& call) {
  const std::string text = call.text(1, "");
  script.supervisor.allow_tidying();
  script.closing_text = text.find(script_stop_text) == std::string::npos ? text : "";
  return 0;
}

int exit_script(LuaScript& script, Call& call) {
  if (const std::string text = call.text(1, ""); !text.empty()) script.say(text, true);
  script.supervisor.exit();
  throw Cancelled();
}

int refuse_overlay(LuaScript&, Call&) {
  throw Error("Petri has no overlay, so this script runs only in Golly");
}

constexpr ScriptCommand dialogue_command_list[]{
    {"g.show",
     [](LuaScript& script, Call& call) {
       script.say(call.text(1));
       return 0;
     }},
    {"g.error",
     [](LuaScript& script, Call& call) {
       script.say(call.text(1), true);
       return 0;
     }},
    {"g.note", show_notice},
    {"g.warn", show_notice},
    {"g.getstring", ask_for_text},
    {"g.query", ask_to_choose},
    {"g.savechanges", ask_to_save},
    {"g.getevent", get_event},
    {"g.doevent", pass_event},
    {"g.getxy", get_pointer_cell},
    {"g.continue", continue_script},
    {"g.exit", exit_script},
    {"g.millisecs",
     [](LuaScript& script, Call& call) { return call.give(script.age.seconds() * 1000); }},
    {"g.sleep",
     [](LuaScript& script, Call& call) {
       if (const double milliseconds = call.number(1); milliseconds > 0)
         script.sleep(milliseconds / 1000);
       return 0;
     }},
    {"g.os",
     [](LuaScript&, Call& call) {
       return call.give(std::filesystem::path::preferred_separator == '/' ? "Linux" : "Windows");
     }},
    {"g.overlay", refuse_overlay},
    {"g.ovtable", refuse_overlay},
    {"g.sound", [](LuaScript&, Call&) -> int { throw Error("Petri plays no sound"); }},
    {"g.geturl", [](LuaScript&, Call&) -> int { throw Error("a script cannot use the network"); }},
};

}  // namespace

std::span<const ScriptCommand> golly_dialogue_commands() {
  return dialogue_command_list;
}

}  // namespace petri
