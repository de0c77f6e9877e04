#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace petri {

// A flag is defined once: the parser and the help both read these.
struct Flag {
  std::string_view name;        // "--size"
  std::string_view short_name;  // "-o", or empty.
  std::string_view value_name;  // "WxH"; empty if it takes no value.
  std::string_view help;
  // Stores the value, or throws an Error that says what was expected.
  std::function<void(std::string_view value)> set;
};

// Each flag stores into the arguments that were passed, which must outlive it.
std::vector<Flag> flags_of(BoardArguments& board);
// These leave out the BOARD flags.
std::vector<Flag> flags_of(PlayArguments& play);
std::vector<Flag> flags_of(RunArguments& run);
std::vector<Flag> flags_of(IdentifyArguments& identify);
std::vector<Flag> flags_of(BenchArguments& bench);

}  // namespace petri
