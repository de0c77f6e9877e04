#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

struct Frame;
class Navigator;
class PatternFiles;
class Playback;

// Panels that ask for one line of text.
std::unique_ptr<PanelView> make_generation_prompt(Host& host, Playback& playback,
                                                  const Frame& frame);
std::unique_ptr<PanelView> make_cell_prompt(Host& host, Navigator& navigator);
std::unique_ptr<PanelView> make_library_name_prompt(Host& host, PatternFiles& files);

}  // namespace petri
