#pragma once

#include <functional>
#include <memory>
#include <string>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class BoardChanges;
struct Frame;
class Messages;
class PatternFiles;
struct PictureChoices;
class Selector;

struct PictureSaving {
  PictureChoices& choices;
  std::function<void(const std::string& path)> save;
};

// Asks where to save the pattern, or to export a picture.
std::unique_ptr<PanelView> make_save_panel(Host& host, PatternFiles& files,
                                           const PictureSaving& pictures, const Selector& selector,
                                           BoardChanges& changes, const Frame& frame,
                                           Messages& messages, const Appearance& appearance,
                                           Panel which);

}  // namespace petri
