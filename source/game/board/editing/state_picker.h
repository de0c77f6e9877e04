#pragma once

#include <optional>
#include <utility>

#include "game/messages.h"
#include "game/toolbox.h"
#include "simulation/runner/runner.h"

namespace petri {

// Chooses which of the rule's states the tools draw in.
class StatePicker : public Part {
 public:
  StatePicker(Runner& runner, Toolbox& toolbox, Messages& messages)
      : runner_(runner), toolbox_(toolbox), messages_(messages) {}

  bool has_choice() const { return runner_.frame().rule.states() > 2; }
  int state() const { return toolbox_.settings().state; }
  void choose(int state);

  // Round and round, past state 0, which is the eraser's.
  void move_by(int steps);

  // Takes the state of this cell; or with none, of the next cell that is clicked.
  void pick(std::optional<CellPoint> cell);
  bool awaits_click() const { return awaits_click_; }

  bool escape(Escape kind) override {
    return kind == Escape::Aid && std::exchange(awaits_click_, false);
  }

  // Goes back to state 1 if the rule no longer has the one chosen.
  void update(double now_seconds) override;

 private:
  void say_state();

  Runner& runner_;
  Toolbox& toolbox_;
  Messages& messages_;
  bool awaits_click_ = false;
};

}  // namespace petri
