#pragma once

#include "base/error.h"

namespace petri {

// What every engine says when its next generation would not fit in the coordinate range.
[[noreturn]] inline void refuse_to_leave_range() {
  throw Error("the pattern would leave the coordinate range of about ±2^62");
}

}  // namespace petri
