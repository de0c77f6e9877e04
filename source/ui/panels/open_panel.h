#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class CutAndPaste;
class PatternFiles;
class Scripts;

// Chooses a pattern file to open or to take as a stamp, or a script to run, with a preview.
std::unique_ptr<PanelView> make_open_panel(Host& host, PatternFiles& files,
                                           CutAndPaste& cut_and_paste, Scripts& scripts,
                                           const Appearance& appearance, Panel which);

}  // namespace petri
