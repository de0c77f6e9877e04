#include "scripting/lua/interpreter.h"

#include <fmt/format.h>

#include <memory>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "formats/text_encoding.h"
#include "scripting/lua/sandbox.h"

namespace petri {
namespace {

constexpr int most_nested_scripts = 8;

// The error on top of the coroutine's stack. One that arose in a module, or that names no place,
// is given the script's own line too.
std::string error_text(lua_State* coroutine, int status, const std::string& chunk) {
  std::string text = "the script raised an error that is no text";
  if (status == LUA_ERRMEM) {
    text = "out of memory: " + memory_limit_text();
  } else if (status == LUA_YIELD) {
    text = "attempt to yield from outside a coroutine";
  } else if (lua_isstring(coroutine, -1) != 0) {
    text = lua_tostring(coroutine, -1);
  }
  const std::string place = place_in(coroutine, chunk);
  const std::string name = place.empty() ? chunk.substr(1) : place.substr(0, place.find(':'));
  if (text.starts_with(name + ":")) return text;
  return place.empty() ? fmt::format("{}: {}", name, text) : place + text;
}

}  // namespace

std::string read_lua_source(const std::string& path) {
  constexpr std::uint64_t most_bytes = 256 << 20;
  std::string bytes = read_file(path, most_bytes);
  if (bytes.starts_with(LUA_SIGNATURE))
    throw Error(path + ": it is compiled Lua, which cannot be run safely; use its source");
  std::string text = plain_utf8(std::move(bytes));
  if (text.starts_with('#')) text.insert(0, "--");
  return text;
}

// The script is a coroutine, because one that fails keeps its stack, even for want of memory.
void run_lua(LuaScript& script, const std::string& path, const std::optional<std::string>& text) {
  if (script.depth == most_nested_scripts)
    throw Error(fmt::format("scripts may open each other only {} deep", most_nested_scripts));
  const std::string source = text ? *text : read_lua_source(path);
  const std::string chunk = "@" + as_path(path).filename().string();
  Supervisor& supervisor = script.supervisor;
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(
      lua_newstate(Supervisor::allocate, &supervisor), lua_close);
  if (!lua) throw MemoryError("there is no memory to start a script in");
  *static_cast<LuaScript**>(lua_getextraspace(lua.get())) = &script;
  open_sandbox(lua.get());
  lua_State* const coroutine = lua_newthread(lua.get());

  ++script.depth;
  supervisor.enter(coroutine);
  supervisor.set_in_petri(false);
  int status = luaL_loadbufferx(coroutine, source.data(), source.size(), chunk.c_str(), "t");
  int results = 0;
  if (status == LUA_OK) status = lua_resume(coroutine, nullptr, 0, &results);
  supervisor.set_in_petri(true);
  supervisor.leave();
  --script.depth;

  if (supervisor.must_end() || supervisor.is_stopped()) throw Cancelled();
  if (status == LUA_OK) return;
  const std::string error = error_text(coroutine, status, chunk);
  if (error.find(script_stop_text) != std::string::npos) throw Cancelled();
  throw Error(error);
}

}  // namespace petri
