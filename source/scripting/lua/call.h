#pragma once

#include <concepts>
#include <cstdint>
#include <lua.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace petri {

class LuaScript;

// One call from Lua: its arguments, numbered from 1, and its results.
//
// Lua raises an error by longjmp, which would skip destructors. So nothing here lets it: a wrong
// argument throws an Error, tables are read without their metamethods, scripts have no finalizers,
// and no allocation is refused during a call. What a command throws is raised once it has returned.
class Call {
 public:
  explicit Call(lua_State* lua) : lua_(lua) {}

  lua_State* lua() const { return lua_; }
  bool has(int index) const { return !lua_isnoneornil(lua_, index); }

  std::int64_t integer(int index) const {
    int is_integer = 0;
    const lua_Integer value = lua_tointegerx(lua_, index, &is_integer);
    if (is_integer == 0) refuse(index, "a whole number");
    return value;
  }
  std::int64_t integer(int index, std::int64_t usual) const {
    return has(index) ? integer(index) : usual;
  }
  std::int64_t integer_from(int index, std::int64_t least, std::int64_t most) const;
  double number(int index) const;
  bool flag(int index, bool usual) const {
    return has(index) ? lua_toboolean(lua_, index) != 0 : usual;
  }
  std::string text(int index) const;
  std::string text(int index, std::string_view usual) const {
    return has(index) ? text(index) : std::string(usual);
  }

  // Of an array of whole numbers.
  std::size_t length(int index) const;
  void read_integers(int index, std::size_t first, std::span<std::int64_t> into) const;
  std::vector<std::int64_t> integers(int index) const;

  // Each returns how many results it has added.
  template <typename... Values>
  int give(const Values&... values) {
    (push(values), ...);
    return sizeof...(Values);
  }
  template <typename Values>
  int give_array(const Values& values) {
    begin_array(std::size(values));
    for (const auto& value : values) append(value);
    return 1;
  }
  // An array that is filled by append(). Throws a MemoryError if the script has no room for it.
  void begin_array(double length);
  template <typename Value>
  void append(const Value& value) {
    push(value);
    lua_rawseti(lua_, -2, ++appended_);
  }

  [[noreturn]] void refuse(int index, std::string_view expected) const;

  // What a command returns to have the function that it stands in for do the rest.
  static constexpr int pass_on = -1;

 private:
  void push(bool value) { lua_pushboolean(lua_, value ? 1 : 0); }
  void push(double value) { lua_pushnumber(lua_, value); }
  template <std::integral Integer>
  void push(Integer value) {
    lua_pushinteger(lua_, static_cast<lua_Integer>(value));
  }
  void push(std::nullptr_t) { lua_pushnil(lua_); }
  void push(const char* value) { lua_pushstring(lua_, value); }
  void push(std::string_view value) { lua_pushlstring(lua_, value.data(), value.size()); }

  lua_State* lua_;
  lua_Integer appended_ = 0;
};

// A function that scripts can call. It returns how many results it gives.
struct ScriptCommand {
  const char* name;  // As scripts write it: "g.run", "io.open".
  int (*run)(LuaScript& script, Call& call);
};

// Sets each in the table on top of the stack, under the last word of its name. They must outlive
// it.
void add_commands(lua_State* lua, std::span<const ScriptCommand> commands);

// "NAME:LINE: " of the innermost function whose source is `chunk`, or else is anything but Petri's
// own. Empty if there is none.
std::string place_in(lua_State* lua, std::string_view chunk = {});
inline constexpr const char* own_chunk_name = "=petri";

std::string memory_limit_text();

}  // namespace petri
