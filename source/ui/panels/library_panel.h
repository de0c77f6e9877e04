#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class CutAndPaste;
class Messages;
class PatternFiles;
class Workspace;

// The patterns that can be picked up as stamps, and the words of Life.
std::unique_ptr<PanelView> make_library_panel(Host& host, PatternFiles& files,
                                              CutAndPaste& cut_and_paste, Messages& messages,
                                              const Appearance& appearance, Workspace& workspace);

}  // namespace petri
