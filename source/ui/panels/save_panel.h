#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Messages;
class PatternFiles;
class PictureExport;
class Appearance;
class Selector;

// Asks where to save the pattern, or to export a picture.
std::unique_ptr<PanelView> make_save_panel(Host& host, PatternFiles& files, PictureExport& pictures,
                                           const Selector& selector, Messages& messages,
                                           const Appearance& appearance, Panel which);

}  // namespace petri
