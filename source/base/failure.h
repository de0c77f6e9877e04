#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/error.h"

namespace petri {

// What some work threw, as a value that can be kept or handed to another thread.
struct Failure {
  enum class Kind { Error, OutOfMemory, File, Cancelled };

  Kind kind = Kind::Error;
  std::string message;
  Obstacle obstacle = Obstacle::None;

  bool is_cancelled() const { return kind == Kind::Cancelled; }
  // The message with the way out of its obstacle, in words that suit the window.
  std::string text_for_player() const;
  // Throws the Error that it stands for.
  [[noreturn]] void raise() const;
};

// Runs `work`. Nothing if that throws nothing.
std::optional<Failure> failure_of(const std::function<void()>& work);

}  // namespace petri
