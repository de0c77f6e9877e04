#include "scripting/lua/call.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/failure.h"
#include "base/text.h"
#include "scripting/lua/lua_script.h"

namespace petri {
namespace {

constexpr int failed_call = -2;

void require_room(lua_State* lua, double bytes) {
  const Supervisor& supervisor = LuaScript::of(lua).supervisor;
  if (supervisor.has_room_for(bytes)) return;
  lua_gc(lua, LUA_GCCOLLECT);
  if (!supervisor.has_room_for(bytes)) throw MemoryError(memory_limit_text());
}

void push_failure(lua_State* lua, const ScriptCommand& command, const Failure& failure) {
  lua_settop(lua, 0);
  if (failure.is_cancelled()) {
    lua_pushstring(lua, script_stop_text);
    return;
  }
  const std::string text = fmt::format("{}{}: {}", place_in(lua), command.name, failure.message);
  Call(lua).give(text);
}

int run_command(lua_State* lua) {
  LuaScript& script = LuaScript::of(lua);
  const auto& command = *static_cast<ScriptCommand*>(lua_touserdata(lua, lua_upvalueindex(1)));
  script.supervisor.set_in_petri(true);
  int results = failed_call;
  try {
    if (script.supervisor.must_end() && !script.may_go_on_with(command)) throw Cancelled();
    require_room(lua, 0);
    Call call(lua);
    results = command.run(script, call);
    script.after_command();
  } catch (...) {
    results = failed_call;
    push_failure(lua, command, *failure_of([] { throw; }));
  }
  script.supervisor.set_in_petri(false);
  return results;
}

// The function that a command stands in for is called as plain C, in the command's own frame, so no
// script can find it on the stack.
int dispatch_command(lua_State* lua) {
  const int results = run_command(lua);
  if (results == Call::pass_on) return lua_tocfunction(lua, lua_upvalueindex(2))(lua);
  return results == failed_call ? lua_error(lua) : results;
}

std::string description_of(lua_State* lua, int index) {
  if (lua_isnone(lua, index) != 0) return "nothing";
  if (lua_isnil(lua, index) != 0) return "nil";
  if (lua_isinteger(lua, index) != 0) return std::to_string(lua_tointeger(lua, index));
  if (lua_type(lua, index) == LUA_TNUMBER) return fmt::format("{}", lua_tonumber(lua, index));
  if (lua_type(lua, index) == LUA_TSTRING) return fmt::format("'{:.40}'", lua_tostring(lua, index));
  return fmt::format("a {}", luaL_typename(lua, index));
}

}  // namespace

void Call::refuse(int index, std::string_view expected) const {
  throw Error(
      fmt::format("argument {} must be {}, not {}", index, expected, description_of(lua_, index)));
}

std::int64_t Call::integer_from(int index, std::int64_t least, std::int64_t most) const {
  const std::int64_t value = integer(index);
  if (value < least || value > most) refuse(index, fmt::format("from {} to {}", least, most));
  return value;
}

double Call::number(int index) const {
  if (lua_isnumber(lua_, index) == 0) refuse(index, "a number");
  return lua_tonumber(lua_, index);
}

std::string Call::text(int index) const {
  std::size_t size = 0;
  const char* const bytes = lua_tolstring(lua_, index, &size);
  if (bytes == nullptr) refuse(index, "a string");
  return {bytes, size};
}

std::size_t Call::length(int index) const {
  if (!lua_istable(lua_, index)) refuse(index, "an array");
  // A table with holes can claim any length.
  return std::min<std::size_t>(lua_rawlen(lua_, index), Supervisor::memory_limit_bytes / 16 + 1);
}

void Call::read_integers(int index, std::size_t first, std::span<std::int64_t> into) const {
  constexpr int values_at_once = 64;
  lua_State* const lua = lua_;
  if (lua_checkstack(lua, values_at_once) == 0) throw MemoryError(memory_limit_text());
  const int top = lua_gettop(lua);
  for (std::size_t done = 0; done < into.size(); done += values_at_once) {
    const int count = static_cast<int>(std::min<std::size_t>(values_at_once, into.size() - done));
    const auto before = static_cast<lua_Integer>(first) + static_cast<lua_Integer>(done);
    for (int at = 1; at <= count; ++at) lua_rawgeti(lua, index, before + at);
    for (int at = 1; at <= count; ++at) {
      int is_integer = 0;
      into[done + at - 1] = lua_tointegerx(lua, top + at, &is_integer);
      if (is_integer != 0) continue;
      throw Error(fmt::format("item {} of argument {} must be a whole number, not {}", before + at,
                              index, description_of(lua, top + at)));
    }
    lua_settop(lua, top);
  }
}

std::vector<std::int64_t> Call::integers(int index) const {
  std::vector<std::int64_t> values(length(index));
  read_integers(index, 0, values);
  return values;
}

void Call::begin_array(double length) {
  constexpr double bytes_a_value = 16;
  require_room(lua_, length * bytes_a_value);
  lua_createtable(lua_, static_cast<int>(length), 0);
  appended_ = 0;
}

void add_commands(lua_State* lua, std::span<const ScriptCommand> commands) {
  for (const ScriptCommand& command : commands) {
    const char* const dot = std::strchr(command.name, '.');
    const char* const name = dot != nullptr ? dot + 1 : command.name;
    lua_pushlightuserdata(lua, const_cast<ScriptCommand*>(&command));
    lua_getfield(lua, -2, name);
    lua_pushcclosure(lua, dispatch_command, 2);
    lua_setfield(lua, -2, name);
  }
}

std::string place_in(lua_State* lua, std::string_view chunk) {
  constexpr int most_levels = 200;
  lua_Debug frame;
  for (int level = 0; level < most_levels && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    const std::string_view source = frame.source;
    if (frame.currentline > 0 && (chunk.empty() ? source != own_chunk_name : source == chunk))
      return fmt::format("{}:{}: ", frame.short_src, frame.currentline);
  }
  return {};
}

std::string memory_limit_text() {
  return fmt::format("a script's own values may take {} at most",
                     format_bytes(Supervisor::memory_limit_bytes));
}

}  // namespace petri
