#pragma once

#include "formats/write/writing.h"

namespace petri {

void write_macrocell(Writing& writing);

}  // namespace petri
