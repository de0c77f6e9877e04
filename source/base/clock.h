#pragma once

#include <chrono>
#include <functional>

namespace petri {

// Seconds since an arbitrary moment. Code that paces itself takes one, so that tests can set it.
using Clock = std::function<double()>;

inline double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Stopwatch {
 public:
  double seconds() const { return steady_seconds() - start_seconds_; }

 private:
  double start_seconds_ = steady_seconds();
};

}  // namespace petri
