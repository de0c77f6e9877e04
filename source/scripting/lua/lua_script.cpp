#include "scripting/lua/lua_script.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "formats/text_encoding.h"

namespace petri {
namespace {

constexpr std::size_t most_said_bytes = 1 << 20;

}  // namespace

std::string shown_text(std::string_view bytes) {
  std::string text;
  while (true) {
    const std::size_t end = bytes.find('\n');
    text += one_line(bytes.substr(0, end), ' ');
    if (end == std::string_view::npos) return text;
    text += '\n';
    bytes.remove_prefix(end + 1);
  }
}

LuaScript::LuaScript(ScriptRequest wanted, ScriptHost& script_host, Supervisor& its_supervisor)
    : request(std::move(wanted)),
      host(script_host),
      supervisor(its_supervisor),
      checkpoint([&its_supervisor](double) { return !its_supervisor.must_end(); }),
      files(request),
      layers(std::move(request.layers)),
      most_layers(layers.all.size() + 9),
      evolver(request.engine, checkpoint),
      options{{"drawingstate", request.drawing_state}} {
  request.rules.folders.push_back(files.script_folder());
  request.rules.folders.push_back(files.rules_folder());
  if (!files.golly_folder().empty() && files.script_folder().starts_with(files.golly_folder()))
    request.rules.folders.push_back(files.golly_folder() + "/Rules");
  for (std::size_t origin = 0; origin < layers.all.size(); ++origin) {
    layers.all[origin].origin = origin;
    layers.all[origin].board = make_board([&script_host, origin](const Checkpoint& loading) {
      return script_host.board_of(origin, loading);
    });
  }
  shown_board_ = &board();
}

std::shared_ptr<ScriptBoard> LuaScript::make_board(ScriptBoard::Source source) const {
  return std::make_shared<ScriptBoard>(std::move(source), request.engine, checkpoint);
}

std::optional<CellRect> LuaScript::selection() {
  if (!layer().selection) return std::nullopt;
  const CellRect area = layer().selection->intersected(board().topology().rect());
  return area.empty() ? std::nullopt : std::optional(area);
}

CellRect LuaScript::required_selection() {
  const std::optional<CellRect> area = selection();
  if (!area) throw Error("there is no selection");
  return *area;
}

LayerView& LuaScript::view() {
  if (shown_board_ == &board()) layer().view = host.moved_view().value_or(layer().view);
  return layer().view;
}

void LuaScript::say(std::string_view text, bool is_error) {
  host.say(shown_text(text.substr(0, most_said_bytes)), is_error);
}

void LuaScript::print(std::string_view text) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    checkpoint.throw_if_stopped(0);
    say(std::exchange(unfinished_line_, {}).append(text.substr(0, end)));
    text.remove_prefix(end + 1);
  }
  unfinished_line_ += text;
  if (unfinished_line_.size() >= most_said_bytes) finish_printing();
}

void LuaScript::finish_printing() {
  if (!unfinished_line_.empty()) say(std::exchange(unfinished_line_, {}));
}

std::optional<std::string> LuaScript::ask(ScriptQuestion question) {
  for (std::string* const text :
       {&question.title, &question.text, &question.initial, &question.cancel_label})
    *text = shown_text(*text);
  for (std::string& choice : question.choices) choice = shown_text(choice);
  // The question may well be about the board.
  constexpr double longest_wait_seconds = 0.1;
  update();
  for (const Stopwatch waited; has_unseen_update_ && waited.seconds() < longest_wait_seconds;)
    sleep(0.005);
  std::optional<std::string> answer = host.ask(question, checkpoint);
  checkpoint.throw_if_stopped(0);
  return answer;
}

std::string LuaScript::next_event() {
  constexpr std::string_view file_word = "file ";
  std::string event = host.next_event();
  if (event.starts_with(file_word))
    files.allow(event.substr(file_word.size()), ScriptFiles::Use::Read);
  return event;
}

void LuaScript::update() {
  view();
  has_unseen_update_ = !host.show(layer(), checkpoint);
  if (!has_unseen_update_) shown_board_ = &board();
}

void LuaScript::sleep(double seconds) {
  constexpr double longest_nap_seconds = 0.01;
  const Stopwatch slept;
  do {
    offer_update();
    checkpoint.throw_if_stopped(0);
    std::this_thread::sleep_for(std::chrono::duration<double>(
        std::clamp(seconds - slept.seconds(), 0.0, longest_nap_seconds)));
  } while (slept.seconds() < seconds);
}

bool LuaScript::may_go_on_with(const ScriptCommand& command) const {
  const std::string_view name = command.name;
  return !supervisor.is_overdue() && (name == "g.continue" || !name.starts_with("g."));
}

}  // namespace petri
