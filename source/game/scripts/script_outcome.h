#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "scripting/script_host.h"

namespace petri {

// What a script has made of a layer.
struct LayerOutcome {
  Layer layer;  // Without its board.
  BigCount step_generations = 1;
  std::optional<NewBoard> board;  // Nothing if its tab may stay as it is.
  bool is_as_in_file = false;
  bool has_only_run = false;
};

struct ScriptOutcome {
  ScriptEnding ending;
  std::vector<LayerOutcome> layers;  // Empty if all is to stay as it was.
  std::size_t current_index = 0;
  // Whether the current layer's view is still the one on the screen, as far as the script knows.
  bool keeps_view = false;
  // The first board in front as the script found it, if it looked at that, and what makes that into
  // its LayerOutcome::board, if a modest edit does.
  std::optional<NewBoard> front_before;
  std::optional<Edit> front_edit;
};

// What a script began with.
struct FirstLayers {
  std::vector<std::string> names;
  std::size_t front_index = 0;
  std::optional<NewBoard> front_board;  // With its cells in memory, once it has been asked for.
};

// A copy of the layer's board, which has the layer's name.
NewBoard named_copy(Layer& layer, const Checkpoint& checkpoint);

// For the script's thread, since it copies and compares boards. Throws an Error.
ScriptOutcome outcome_of(Layers& layers, const FirstLayers& first);

}  // namespace petri
