#pragma once

struct lua_State;

namespace petri {

// Gives a new state golly(), and as much of Lua's library as a stranger's script may have.
void open_sandbox(lua_State* lua);

}  // namespace petri
