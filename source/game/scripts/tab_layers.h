#pragma once

#include <string_view>

#include "game/workspace/tabs.h"
#include "scripting/layers.h"

// Between a tab and what a script knows of it.
namespace petri {

// Without its board.
Layer layer_of(const Tab& tab);

LayerView view_of(const Board& board);
void look_from(Board& board, const LayerView& view);

}  // namespace petri
