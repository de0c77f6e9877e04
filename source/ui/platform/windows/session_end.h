#pragma once

#include <functional>

namespace petri {

// While this exists, `save` is called when the user logs off or shuts down, after which Windows may
// end the process at any moment. It is for the window's thread, and only one at a time.
class SessionEndWatch {
 public:
  explicit SessionEndWatch(std::function<void()> save);
  SessionEndWatch(const SessionEndWatch&) = delete;
  SessionEndWatch& operator=(const SessionEndWatch&) = delete;
  ~SessionEndWatch();
};

}  // namespace petri
