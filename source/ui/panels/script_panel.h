#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Messages;
class Scripts;

// Asks the running script's question. Null if it has none.
std::unique_ptr<PanelView> make_script_panel(Host& host, Scripts& scripts, Messages& messages);

}  // namespace petri
