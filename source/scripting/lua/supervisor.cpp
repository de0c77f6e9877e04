#include "scripting/lua/supervisor.h"

#include <cstdlib>
#include <lua.hpp>

#include "base/clock.h"

namespace petri {
namespace {

constexpr double tidying_seconds = 0.25;
constexpr double stuck_seconds = 0.8;

void stop_if_overdue(lua_State* lua, lua_Debug* /*event*/) {
  void* supervisor = nullptr;
  lua_getallocf(lua, &supervisor);
  if (!static_cast<Supervisor*>(supervisor)->is_overdue()) return;
  lua_sethook(lua, stop_if_overdue, LUA_MASKCOUNT, 1);  // So that no pcall gets any further.
  lua_pushstring(lua, script_stop_text);
  lua_error(lua);
}

// A hook halves Lua's speed, so there is none until it is needed. Lua allows one to be set at any
// moment, even from a signal handler.
void watch_for_overdue(lua_State* lua) {
  constexpr int instructions_between_looks = 100;
  lua_sethook(lua, stop_if_overdue, LUA_MASKCOUNT, instructions_between_looks);
}

}  // namespace

void Supervisor::stop() {
  const std::lock_guard lock(mutex_);
  if (is_stopped()) return;
  stopped_at_seconds_ = steady_seconds();
  for (lua_State* const coroutine : running_) watch_for_overdue(coroutine);
}

bool Supervisor::is_overdue() const {
  return is_stopped() && steady_seconds() > stopped_at_seconds_ + tidying_seconds;
}

bool Supervisor::is_stuck() const {
  return is_stopped() && steady_seconds() > stopped_at_seconds_ + stuck_seconds && !is_in_petri_;
}

void Supervisor::allow_tidying() {
  is_exiting_ = false;
  is_tidying_ = is_stopped();
}

void Supervisor::enter(lua_State* coroutine) {
  const std::lock_guard lock(mutex_);
  running_.push_back(coroutine);
  if (is_stopped()) watch_for_overdue(coroutine);
}

void Supervisor::leave() {
  const std::lock_guard lock(mutex_);
  running_.pop_back();
}

void* Supervisor::allocate(void* supervisor, void* old, std::size_t old_bytes, std::size_t bytes) {
  Supervisor& self = *static_cast<Supervisor*>(supervisor);
  if (old == nullptr) old_bytes = 0;  // It then names the kind of object.
  void* block = nullptr;
  if (bytes == 0) {
    std::free(old);
  } else {
    if (bytes > old_bytes && !self.has_room_for(static_cast<double>(bytes - old_bytes)) &&
        !self.is_in_petri_.load(std::memory_order_relaxed))
      return nullptr;
    block = std::realloc(old, bytes);
    if (block == nullptr) return nullptr;
  }
  self.used_bytes_ += bytes - old_bytes;
  return block;
}

}  // namespace petri
