#include "game/board/editing/state_picker.h"

#include <fmt/format.h>
#include <cstdint>
#include <optional>
#include <string>

namespace petri {

void StatePicker::choose(int state) {
  awaits_click_ = false;
  toolbox_.set_state(static_cast<std::uint8_t>(state));
  if (toolbox_.tool() == Tool::Eraser || toolbox_.tool() == Tool::Hand ||
      toolbox_.tool() == Tool::Label)
    toolbox_.choose(Tool::Pencil);
}

void StatePicker::move_by(int steps) {
  choose(1 + static_cast<int>(floor_mod(state() - 1 + steps, runner_.frame().rule.states() - 1)));
  say_state();
}

void StatePicker::pick(std::optional<CellPoint> cell) {
  awaits_click_ = !cell && !awaits_click_;
  if (awaits_click_)
    messages_.show({.text = "Click a cell to draw in its state",
                    .holds = [this] { return awaits_click_; },
                    .text_for_thumbs = "Tap a cell to draw in its state"});
  if (!cell) return;
  runner_.copy(CellRect::at(*cell, {1, 1}), [this](const Pattern& cells) {
    if (cells.empty())
      return messages_.show({.text = "That cell is empty; the right button erases",
                             .text_for_thumbs = "That cell is empty"});
    choose(cells.max_state() < runner_.frame().rule.states() ? cells.max_state() : 1);
    say_state();
  });
}

void StatePicker::update(double /*now_seconds*/) {
  if (state() >= runner_.frame().rule.states()) toolbox_.set_state(1);
  awaits_click_ = awaits_click_ && has_choice();
}

void StatePicker::say_state() {
  const std::string number = fmt::format("state {}", state());
  const std::string name = runner_.frame().rule.name_of(toolbox_.settings().state);
  messages_.say("Drawing in " + number + (name == number ? "" : ": " + name));
}

}  // namespace petri
