#include "base/threads.h"

#include <utility>

#include "base/failure.h"
#include "base/os/machine.h"

namespace petri {

std::thread try_thread(std::function<void()> work) {
  std::thread thread;
  // Emscripten never frees the stack of a thread that it could not start.
  if (has_threads()) failure_of([&] { thread = std::thread(std::move(work)); });
  return thread;
}

}  // namespace petri
