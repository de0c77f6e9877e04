#pragma once

#include <optional>
#include <string>

#include "scripting/lua/lua_script.h"

namespace petri {

// Runs a file, or the text that stands for it, with globals of its own. Throws Cancelled if the
// script exits or is stopped, and otherwise an Error that starts with the file and line.
void run_lua(LuaScript& script, const std::string& path,
             const std::optional<std::string>& text = {});

// A file of Lua as any editor saves it. Throws an Error.
std::string read_lua_source(const std::string& path);

}  // namespace petri
