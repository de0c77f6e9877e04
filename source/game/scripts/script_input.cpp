#include "game/scripts/script_input.h"

#include <cmath>
#include <utility>

#include "game/scripts/script_events.h"

namespace petri {

bool ScriptInput::take(const Input& input, ScriptLink* listener) {
  const auto dispatch = [&]<typename Event>(const Event& event) {
    if constexpr (std::is_same_v<Event, PointerMoved> || std::is_same_v<Event, PointerLeft> ||
                  std::is_same_v<Event, Resized>) {
      return false;
    } else {
      return handle(event, listener);
    }
  };
  return std::visit(dispatch, input);
}

bool ScriptInput::handle(const KeyPressed& event, ScriptLink* listener) {
  const Command* const command = preferences_.keymap().command_for(event.chord);
  const std::string_view name = command != nullptr ? command->name : "";
  if (listener == nullptr || name == "window.escape" || name == "window.quit" ||
      name == "window.fullscreen")
    return false;
  listener->add_event(event_words(event));
  return true;
}

bool ScriptInput::handle(const KeyReleased& event, ScriptLink* listener) {
  if (listener != nullptr) listener->add_event(event_words(event));
  return false;
}

bool ScriptInput::handle(const ButtonPressed& event, ScriptLink* listener) {
  Board& board = workspace_.current();
  if (listener != nullptr) {
    board.pointer.handle(PointerMoved{event.pixel});
    if (const std::optional<CellPoint> cell = board.pointer.cell()) {
      listener->set_pointer_cell(cell);
      listener->add_event(event_words(event, *cell));
      held_ = event.button;
    }
  }
  if (event.button != Button::Middle) {
    if (listener != nullptr) return true;
    if (!board.gestures.leaves_press_to_view()) say_why_once();
  }
  board.pointer.handle(ButtonPressed{Button::Middle, event.pixel});
  return true;
}

bool ScriptInput::handle(const ButtonReleased& event, ScriptLink* listener) {
  if (held_ == event.button) {
    held_.reset();
    if (listener != nullptr) listener->add_event(event_words(event));
  }
  workspace_.current().pointer.handle(ButtonReleased{Button::Middle, event.pixel});
  return true;
}

bool ScriptInput::handle(const FocusLost& /*event*/, ScriptLink* listener) {
  if (held_) handle(ButtonReleased{*held_}, listener);
  return false;
}

bool ScriptInput::handle(const WheelTurned& event, ScriptLink* listener) {
  if (listener == nullptr) return false;
  wheel_notches_ += event.notches;
  if (std::abs(wheel_notches_) >= 1)
    listener->add_event(event_words(WheelTurned{std::exchange(wheel_notches_, 0), event.pixel}));
  return true;
}

void ScriptInput::take_back(const std::string& words) {
  const std::optional<Input> input = input_of_words(words);
  if (!input) return;
  if (const auto* const wheel = std::get_if<WheelTurned>(&*input))
    return workspace_.current().pointer.handle(*wheel);
  const Command* const command =
      preferences_.keymap().command_for(std::get<KeyPressed>(*input).chord);
  if (command == nullptr) return;
  if (command->suits_script && command->group == "View") return commands_.run(*command);
  say_why_once();
}

void ScriptInput::say_why_once() {
  if (!std::exchange(has_said_why_, true)) workspace_.refuses();
}

}  // namespace petri
