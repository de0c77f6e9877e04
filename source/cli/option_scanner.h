#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/flags.h"

namespace petri {

struct ScannedWords {
  // By the flag's long name. A flag that is given twice keeps its last value.
  std::map<std::string_view, std::string> values;
  std::vector<std::string> unknown_options;
  std::vector<std::string> operands;
};

// Sorts the words without looking at the values. Throws UsageError if a flag lacks its value.
ScannedWords scan_options(const std::vector<std::string>& words, const std::vector<Flag>& flags);

}  // namespace petri
