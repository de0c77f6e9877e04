#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace petri {

// A flag is defined once, and the parser, its errors and the help all follow.
struct Flag {
  std::string names;       // "--size", "-o,--output", or "FILE" for the word that needs no flag.
  std::string value_name;  // "WxH"; empty if it takes no value.
  std::string help;
  // Stores the value, or throws an Error that says what was expected.
  std::function<void(std::string_view value)> set;
  std::string group;     // A heading in the help that subcommands share; or empty for their own.
  bool repeats = false;  // Whether each value counts, and not only the last.
};

struct Subcommand {
  std::string name;
  std::string usage;
  std::string purpose;
  std::vector<Flag> flags;
  // What the flags have stored. Throws UsageError if they do not go together.
  std::function<Arguments()> arguments;
  // Stores a FILE after the first, and throws as Flag::set does. Unset if it takes only one.
  std::function<void(std::string_view path)> add_file;
};

// The first is playing, which no word names.
std::vector<Subcommand> subcommands();

}  // namespace petri
