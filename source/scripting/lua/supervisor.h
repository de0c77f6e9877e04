#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <vector>

struct lua_State;

namespace petri {

// Scripts tell a stop from an error by this text, which is Golly's.
inline constexpr const char* script_stop_text = "GOLLY: ABORT SCRIPT";

// Keeps a script, and those that it opens, within its memory, and ends it on request.
//
// A stop has three stages. At once, each of Golly's commands raises script_stop_text, until the
// script calls g.continue in order to tidy up. Once it is overdue, every instruction does. If even
// that goes unheard, the script is inside one of Lua's own C functions, and can only be given up.
class Supervisor {
 public:
  static constexpr std::size_t memory_limit_bytes = std::size_t{1} << 30;

  // These two are for any thread.
  void stop();
  bool is_stuck() const;

  bool is_stopped() const { return stopped_at_seconds_.load(std::memory_order_relaxed) != 0; }
  // Whether a command must not begin, or go on.
  bool must_end() const {
    return (is_exiting_ || (is_stopped() && (!is_tidying_ || is_overdue()))) && !is_finished_;
  }
  bool is_overdue() const;
  void exit() { is_exiting_ = true; }
  void allow_tidying();
  // Lua has ended, and what is left to do with the boards is not to be stopped.
  void finish() { is_finished_ = true; }

  // Each coroutine has hooks of its own, so a stop must know which are running.
  void enter(lua_State* coroutine);
  void leave();

  // While Petri's code runs, and not Lua's, no allocation is refused: see Call.
  void set_in_petri(bool is_in_petri) {
    is_in_petri_.store(is_in_petri, std::memory_order_relaxed);
  }
  bool has_room_for(double bytes) const {
    return static_cast<double>(used_bytes_) + bytes <= memory_limit_bytes;
  }
  // A lua_Alloc.
  static void* allocate(void* supervisor, void* old, std::size_t old_bytes, std::size_t bytes);

 private:
  std::mutex mutex_;
  std::vector<lua_State*> running_;
  std::atomic<double> stopped_at_seconds_ = 0;
  std::atomic<bool> is_in_petri_ = true;
  bool is_exiting_ = false;
  bool is_tidying_ = false;
  bool is_finished_ = false;
  std::size_t used_bytes_ = 0;
};

}  // namespace petri
