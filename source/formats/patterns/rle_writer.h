#pragma once

#include "formats/write/writing.h"

namespace petri {

void write_rle(Writing& writing);

}  // namespace petri
