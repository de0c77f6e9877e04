#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Messages;
struct ScriptQuestion;
class Scripts;

// Asks for a file or a folder, which the running script may then use.
std::unique_ptr<PanelView> make_script_file_panel(Host& host, Scripts& scripts, Messages& messages,
                                                  ScriptQuestion question);

}  // namespace petri
