#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class Hunt;
class ObjectReports;

// What the hunt has found, by kind and the rarest first, each running in its thumbnail.
std::unique_ptr<PanelView> make_hunt_panel(Host& host, Hunt& hunt, ObjectReports& reports,
                                           const Appearance& appearance);

}  // namespace petri
