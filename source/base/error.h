#pragma once

#include <stdexcept>

namespace petri {

// A failure that the user can act on. The message is one line that names the place, the cause and
// the way out, with no program name in front and no full stop.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Work was refused, or stopped with everything whole, because it would not fit in memory.
class MemoryError : public Error {
 public:
  using Error::Error;
};

// A checkpoint stopped work that has no useful partial result.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace petri
