#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class BoardChanges;
struct Frame;
class Messages;
class PatternFiles;
class PictureExport;
class Selector;

// Asks where to save the pattern, or to export a picture.
std::unique_ptr<PanelView> make_save_panel(Host& host, PatternFiles& files, PictureExport& pictures,
                                           const Selector& selector, BoardChanges& changes,
                                           const Frame& frame, Messages& messages,
                                           const Appearance& appearance, Panel which);

}  // namespace petri
