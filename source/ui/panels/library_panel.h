#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class CutAndPaste;
class PatternFiles;
class Appearance;

// The patterns that can be picked up as stamps.
std::unique_ptr<PanelView> make_library_panel(Host& host, PatternFiles& files,
                                              CutAndPaste& cut_and_paste,
                                              const Appearance& appearance);

}  // namespace petri
