#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "formats/rule_search.h"

namespace petri {

// What is opened of a zip file such as Golly's, which may also hold scripts, notes and further
// patterns.
struct ZippedPattern {
  std::string bytes;
  std::string name;  // For messages: "guns.zip: p30.rle".
  std::vector<AttachedRule> rules;
  std::vector<std::string> warnings;
};

// Takes the first of the patterns that lie in the fewest folders, and all the rules. Throws an
// Error that starts with `name`, also if there is no pattern or they pass `max_bytes` together.
ZippedPattern unzip_pattern(std::string bytes, std::string_view name, std::uint64_t max_bytes,
                            const Checkpoint& checkpoint);

}  // namespace petri
