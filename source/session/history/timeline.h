#pragma once

#include "base/big_count.h"

namespace petri {

// The generations that can be gone back or forward to, edits and all.
struct Timeline {
  BigCount first;
  BigCount last;
};

}  // namespace petri
