#pragma once

#include <stdexcept>
#include <string>

namespace petri {

// A choice that Petri was started with, where that is what stands in the way. Such an Error leaves
// the way out to whoever shows it, since only the command line should speak of flags.
enum class Obstacle { None, MemoryBudget, ForcedEngine, Device };

// A failure that the user can act on. The message is one line that names the place, the cause and
// the way out, with no program name in front and no full stop.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, Obstacle obstacle = Obstacle::None)
      : std::runtime_error(message), obstacle_(obstacle) {}

  Obstacle obstacle() const { return obstacle_; }

 private:
  Obstacle obstacle_;
};

// Work was refused, or stopped with everything whole, because it would not fit in memory.
class MemoryError : public Error {
 public:
  using Error::Error;
};

// The system would not read or write a file, which says nothing of what the file holds.
class FileError : public Error {
 public:
  using Error::Error;
};

// The GPU that an engine needs is missing or has failed, and any cells that were on it are gone.
class DeviceError : public Error {
 public:
  explicit DeviceError(const std::string& message) : Error(message, Obstacle::Device) {}
};

// A checkpoint stopped work that has no useful partial result.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace petri
