#pragma once

#include <optional>

#include "game/scripts/script_link.h"
#include "game/scripts/tab_layers.h"
#include "game/workspace/workspace.h"

namespace petri {

// Shows a running script's pictures, and tells the script where the player looks and points. The
// player's own board stays in sight until there are other cells to show; those go to a stand-in.
class ScriptScreen {
 public:
  // `setup` is for the stand-in.
  ScriptScreen(Workspace& workspace, ScriptLink& link, BoardSetup setup)
      : workspace_(workspace),
        link_(link),
        setup_(std::move(setup)),
        known_view_(view_of(workspace.current())) {}

  void show(ScriptPicture picture);
  void update();
  // Whether a picture is on its way to the screen.
  bool is_waiting() const { return picture_.has_value(); }

 private:
  Workspace& workspace_;
  ScriptLink& link_;
  BoardSetup setup_;
  std::optional<ScriptPicture> picture_;
  Sequence cells_request_ = 0;
  LayerView known_view_;  // To the script.
};

}  // namespace petri
