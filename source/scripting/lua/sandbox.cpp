#include "scripting/lua/sandbox.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <initializer_list>

#include "base/failure.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "scripting/golly/commands.h"
#include "scripting/lua/interpreter.h"
#include "scripting/lua/prelude.h"

namespace petri {
namespace {

using FileUse = ScriptFiles::Use;

// Puts the resolved paths in the place of the first `count` arguments. If the script may not use
// one, the call fails as Lua's own do, and the player is told of any that it would have changed.
int pass_on_with_paths(LuaScript& script, Call& call, int count, FileUse use) {
  for (int index = 1; index <= count; ++index) {
    const std::string path = call.text(index);
    if (const auto refusal = failure_of([&] { call.give(script.files.resolve(path, use)); })) {
      if (use == FileUse::Write) script.say(refusal->message, true);
      return call.give(nullptr, refusal->message, EACCES);
    }
    lua_replace(call.lua(), index);
  }
  return Call::pass_on;
}

int refuse_programs(LuaScript&, Call&) {
  throw Error("a script cannot start programs or load native code");
}

int open_file(LuaScript& script, Call& call) {
  const bool writes = call.text(2, "r").find_first_of("wa+") != std::string::npos;
  return pass_on_with_paths(script, call, 1, writes ? FileUse::Write : FileUse::Read);
}

// Compiled Lua is not checked as it loads, and can do anything.
int load_only_text(LuaScript&, Call& call) {
  lua_settop(call.lua(), std::max(3, lua_gettop(call.lua())));
  call.give("t");
  lua_replace(call.lua(), 3);
  return Call::pass_on;
}

// A finalizer would run in the middle of a command, and with no way to stop it.
int set_metatable_without_finalizer(LuaScript&, Call& call) {
  if (!lua_istable(call.lua(), 2)) return Call::pass_on;
  call.give("__gc");
  if (lua_rawget(call.lua(), 2) != LUA_TNIL) throw Error("a script cannot have a __gc metamethod");
  return Call::pass_on;
}

// The functions on the stack include those that the sandbox has put out of reach.
int get_info_without_function(LuaScript&, Call& call) {
  const int index = lua_isthread(call.lua(), 1) ? 3 : 2;
  std::string what = call.text(index, "lnSrtu");
  std::erase(what, 'f');
  lua_settop(call.lua(), index - 1);
  call.give(what);
  return Call::pass_on;
}

// For coroutine.resume and coroutine.close, which run another coroutine's code.
int run_supervised(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTHREAD);
  // Both return the other's errors. Their own are caught here, so that leave() is always called.
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_rotate(lua, 1, 2);
  Supervisor& supervisor = LuaScript::of(lua).supervisor;
  supervisor.enter(lua_tothread(lua, 1));
  const int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0);
  supervisor.leave();
  return status == LUA_OK ? lua_gettop(lua) - 1 : lua_error(lua);
}

// The text and the name of a module. The forms in package.path are tried from the script's folder,
// and then from Golly's.
int find_module(LuaScript& script, Call& call) {
  std::string stem = call.text(1);
  std::replace(stem.begin(), stem.end(), '.', '/');
  const std::string forms = call.text(2);
  std::vector<std::string> folders{script.files.script_folder()};
  if (const std::string& golly = script.files.golly_folder(); !golly.empty())
    folders.push_back(golly + "/Scripts/Lua");
  for (const std::string& folder : folders) {
    for (const std::string_view form : split(forms, ";")) {
      std::string name(form);
      if (const std::size_t mark = name.find('?'); mark != std::string::npos)
        name.replace(mark, 1, stem);
      const std::string path = full_path(name, folder);
      std::error_code unknown;
      if (!std::filesystem::is_regular_file(as_path(path), unknown)) continue;
      return call.give(read_lua_source(script.files.resolve(path, FileUse::Read)), name);
    }
  }
  throw Error(fmt::format("there is no {}.lua beside the script{}", stem,
                          folders.size() > 1 ? " or in " + folders[1]
                                             : ", and Golly, which has gplus, is not installed"));
}

constexpr ScriptCommand global_functions[]{{"load", load_only_text},
                                           {"setmetatable", set_metatable_without_finalizer}};
constexpr ScriptCommand debug_functions[]{{"debug.getinfo", get_info_without_function}};
constexpr ScriptCommand io_functions[]{{"io.open", open_file}, {"io.popen", refuse_programs}};
constexpr ScriptCommand package_functions[]{{"package.loadlib", refuse_programs}};
constexpr ScriptCommand os_functions[]{
    {"os.execute", refuse_programs},
    {"os.remove", [](LuaScript& script,
                     Call& call) { return pass_on_with_paths(script, call, 1, FileUse::Write); }},
    {"os.rename", [](LuaScript& script,
                     Call& call) { return pass_on_with_paths(script, call, 2, FileUse::Write); }},
};
constexpr ScriptCommand prelude_functions[]{
    {"require", find_module},
    {"print",
     [](LuaScript& script, Call& call) {
       script.print(call.text(1));
       return 0;
     }},
    {"loadfile",
     [](LuaScript& script, Call& call) {
       return call.give(read_lua_source(script.files.resolve(call.text(1), FileUse::Read)));
     }},
};

// Opens a library and leaves it on the stack, with only the functions that are named, if any are.
void open_library(lua_State* lua, const char* name, lua_CFunction open,
                  std::initializer_list<const char*> kept = {}) {
  luaL_requiref(lua, name, open, 1);
  if (kept.size() == 0) return;
  lua_newtable(lua);
  for (const char* const function : kept) {
    lua_getfield(lua, -2, function);
    lua_setfield(lua, -2, function);
  }
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushvalue(lua, -2);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
  lua_pushvalue(lua, -1);
  lua_setglobal(lua, name);
}

void open_libraries(lua_State* lua) {
  open_library(lua, LUA_GNAME, luaopen_base);
  add_commands(lua, global_functions);
  open_library(lua, LUA_TABLIBNAME, luaopen_table);
  open_library(lua, LUA_STRLIBNAME, luaopen_string);
  open_library(lua, LUA_MATHLIBNAME, luaopen_math);
  open_library(lua, LUA_UTF8LIBNAME, luaopen_utf8);
  lua_settop(lua, 0);
  open_library(lua, LUA_COLIBNAME, luaopen_coroutine);
  for (const char* const name : {"resume", "close"}) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, run_supervised, 1);
    lua_setfield(lua, -2, name);
  }
  open_library(lua, LUA_DBLIBNAME, luaopen_debug, {"getinfo", "traceback"});
  add_commands(lua, debug_functions);
  open_library(lua, LUA_OSLIBNAME, luaopen_os,
               {"clock", "date", "difftime", "remove", "rename", "time"});
  add_commands(lua, os_functions);
  open_library(lua, LUA_IOLIBNAME, luaopen_io, {"open", "type"});
  add_commands(lua, io_functions);
  luaL_getmetatable(lua, LUA_FILEHANDLE);  // It has a finalizer, which must stay Lua's own.
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_newtable(lua);
  add_commands(lua, package_functions);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_setfield(lua, -2, "loaded");
  lua_setglobal(lua, LUA_LOADLIBNAME);
  lua_settop(lua, 0);
}

}  // namespace

void open_sandbox(lua_State* lua) {
  open_libraries(lua);
  luaL_loadbufferx(lua, lua_prelude.data(), lua_prelude.size(), own_chunk_name, "t");
  lua_newtable(lua);
  for (const std::span<const ScriptCommand> group : golly_commands()) add_commands(lua, group);
  lua_newtable(lua);
  add_commands(lua, prelude_functions);
  if (lua_pcall(lua, 2, 0, 0) != LUA_OK) throw Error(lua_tostring(lua, -1));
}

}  // namespace petri
