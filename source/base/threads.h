#pragma once

#include <functional>
#include <thread>

namespace petri {

// A thread that does the work. It is not joinable if the system has none to give.
std::thread try_thread(std::function<void()> work);

}  // namespace petri
