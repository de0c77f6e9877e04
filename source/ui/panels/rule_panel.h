#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class BoardChanges;
struct Frame;
class KnownRules;
class Messages;

// A rule to choose from a list, to type, or to make out of the present one.
std::unique_ptr<PanelView> make_rule_panel(Host& host, BoardChanges& changes, const Frame& frame,
                                           const Appearance& appearance, const KnownRules& known,
                                           Messages& messages);

}  // namespace petri
