#include "cli/option_scanner.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace petri {
namespace {

void declare(CLI::App& parser, const Flag& flag) {
  const std::string names = flag.short_name.empty()
                                ? std::string(flag.name)
                                : fmt::format("{},{}", flag.short_name, flag.name);
  if (flag.value_name.empty()) {
    parser.add_flag(names)->disable_flag_override();
  } else {
    parser.add_option(names)->take_last();
  }
}

UsageError explained(const CLI::ParseError& error, const std::vector<std::string>& words,
                     const std::vector<Flag>& flags) {
  for (const Flag& flag : flags) {
    const std::string with_value = fmt::format("{}=", flag.name);
    if (flag.value_name.empty()) {
      for (const std::string& word : words) {
        if (word.starts_with(with_value))
          return UsageError{fmt::format("{} takes no value", flag.name)};
      }
    } else if (words.back() == flag.name || words.back() == with_value ||
               (!flag.short_name.empty() && words.back() == flag.short_name)) {
      return UsageError{fmt::format("{0} needs a value: {0} {1}", flag.name, flag.value_name)};
    }
  }
  return UsageError{error.what()};
}

}  // namespace

ScannedWords scan_options(const std::vector<std::string>& words, const std::vector<Flag>& flags) {
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  for (const Flag& flag : flags) declare(parser, flag);
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    throw explained(error, words, flags);
  }

  ScannedWords scanned;
  for (const Flag& flag : flags) {
    const CLI::results_t& given = parser.get_option(std::string(flag.name))->results();
    if (!given.empty()) scanned.values[flag.name] = given.back();
  }
  bool options_ended = false;
  for (const std::string& word : parser.remaining()) {
    if (options_ended || word.size() < 2 || word.front() != '-') {
      scanned.operands.push_back(word);
    } else if (word == "--") {
      options_ended = true;
    } else {
      scanned.unknown_options.push_back(word);
    }
  }
  return scanned;
}

}  // namespace petri
