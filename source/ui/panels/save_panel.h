#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Messages;
class PatternFiles;
class PictureExport;
class Preferences;
class Selector;

// Asks where to save the pattern, or to export a picture.
std::unique_ptr<PanelView> make_save_panel(Host& host, PatternFiles& files, PictureExport& pictures,
                                           const Selector& selector, Messages& messages,
                                           const Preferences& preferences, Panel which);

}  // namespace petri
