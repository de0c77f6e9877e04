#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class SceneShow;

// Things to watch, each running in its thumbnail.
std::unique_ptr<PanelView> make_scenes_panel(Host& host, SceneShow& show,
                                             const Appearance& appearance);

}  // namespace petri
