#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class PatternFiles;
class Appearance;

// Chooses a pattern file, with a preview.
std::unique_ptr<PanelView> make_open_panel(Host& host, PatternFiles& files,
                                           const Appearance& appearance);

}  // namespace petri
