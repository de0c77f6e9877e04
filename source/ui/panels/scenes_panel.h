#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Preferences;
class SceneShow;

// Things to watch, each running in its thumbnail.
std::unique_ptr<PanelView> make_scenes_panel(Host& host, SceneShow& show,
                                             const Preferences& preferences);

}  // namespace petri
