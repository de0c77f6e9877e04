#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class CutAndPaste;
class PatternFiles;

// Chooses a pattern file to open or to take as a stamp, with a preview.
std::unique_ptr<PanelView> make_open_panel(Host& host, PatternFiles& files,
                                           CutAndPaste& cut_and_paste, const Appearance& appearance,
                                           Panel which);

}  // namespace petri
