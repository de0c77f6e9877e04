#pragma once

#include <array>
#include <span>

#include "scripting/lua/lua_script.h"

// What golly() gives a script, in the groups of Golly's own description.
namespace petri {

std::span<const ScriptCommand> golly_cell_commands();
std::span<const ScriptCommand> golly_control_commands();
std::span<const ScriptCommand> golly_dialogue_commands();
std::span<const ScriptCommand> golly_filing_commands();
std::span<const ScriptCommand> golly_layer_commands();
std::span<const ScriptCommand> golly_option_commands();
std::span<const ScriptCommand> golly_selection_commands();
std::span<const ScriptCommand> golly_viewing_commands();

inline auto golly_commands() {
  return std::array{golly_cell_commands(),      golly_control_commands(), golly_dialogue_commands(),
                    golly_filing_commands(),    golly_layer_commands(),   golly_option_commands(),
                    golly_selection_commands(), golly_viewing_commands()};
}

}  // namespace petri
