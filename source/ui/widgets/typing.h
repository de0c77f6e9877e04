#pragma once

#include <cstddef>
#include <string_view>

#include "ui/widgets/text_editor.h"
#include "ui/widgets/widgets.h"

// What the controls that hold text have in common.
namespace petri {

// For the one that has the focus. It leaves Enter, Esc, Tab and the up and down keys, and a
// sideways arrow too when the caret has nowhere to go.
void take_typing(Widgets& ui, TextEditor& editor);

// Where the caret goes for a click this far from the line's start.
std::size_t index_nearest(Canvas& canvas, std::string_view line, float offset);

void draw_field_frame(Widgets& ui, const Box& box, const Touch& touch);

}  // namespace petri
