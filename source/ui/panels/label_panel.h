#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class LabelTool;

// Asks for the text of the tool's draft. However it is closed, what was typed is kept.
std::unique_ptr<PanelView> make_label_panel(Host& host, LabelTool& tool);

}  // namespace petri
