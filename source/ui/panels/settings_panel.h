#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class Playback;
class Preferences;

// The look, and the other lasting choices.
std::unique_ptr<PanelView> make_settings_panel(Host& host, Preferences& preferences,
                                               Appearance& appearance, Playback& playback);

}  // namespace petri
