#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class BoardChanges;
struct Frame;
class Messages;
struct RuleSearch;

// The well-known rules, and any that is typed.
std::unique_ptr<PanelView> make_rule_panel(Host& host, BoardChanges& changes, const Frame& frame,
                                           const Appearance& appearance, const RuleSearch& search,
                                           Messages& messages);

}  // namespace petri
