#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class Hunt;
class ObjectReports;
class Playback;

// What the hunt has found, the rarest first, each running in its thumbnail.
std::unique_ptr<PanelView> make_hunt_panel(Host& host, Hunt& hunt, ObjectReports& reports,
                                           Playback& playback, const Appearance& appearance);

}  // namespace petri
