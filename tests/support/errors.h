#pragma once

#include <string>

#include "base/error.h"

namespace petri {

// The message of the Error that `action` throws, or "no error".
template <typename Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace petri
