#pragma once

#include "formats/pattern_formats.h"
#include "formats/read/lines.h"

namespace petri {

// Plaintext in other marks than dots and Os. It has no header, so it is known only by its rows.
extern const PatternFormat other_picture_format;

bool starts_other_picture(const Line& first, Lines following);

}  // namespace petri
