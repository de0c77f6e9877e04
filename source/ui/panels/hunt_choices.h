#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

// What the hunt's panel steps into.
namespace petri {

class Hunt;

// The symmetry, size and density of the soups.
std::unique_ptr<PanelView> make_hunt_soups_view(Host& host, Hunt& hunt);
// Every hunt that is kept, to go back to.
std::unique_ptr<PanelView> make_kept_hunts_view(Host& host, Hunt& hunt);

}  // namespace petri
