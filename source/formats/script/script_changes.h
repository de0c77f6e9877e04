#pragma once

#include <cstddef>

#include "formats/script/viewer_script.h"
#include "life/world.h"

// Changes to the labels in a pattern's comments. All else in those stays as it was written. An
// `index` is one of ViewerScript::labels.
namespace petri {

// On a line of its own, and in the plain style. Returns its index.
std::size_t add_label(PatternInfo& info, CellPoint cell, double zoom, const LabelText& text);
void set_label_text(PatternInfo& info, std::size_t index, const LabelText& text);
void move_label(PatternInfo& info, std::size_t index, CellPoint by);
void remove_label(PatternInfo& info, std::size_t index);

// Every label and arrow, for when the cells under them move.
void move_annotations(PatternInfo& info, CellPoint by);

}  // namespace petri
