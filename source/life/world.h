#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/big_count.h"
#include "base/text.h"
#include "life/pattern.h"
#include "life/rule.h"
#include "life/topology.h"

namespace petri {

struct WorldRecipe;

// Everything that decides the future of a board.
struct World {
  Rule rule;
  Topology topology;
  BigCount generation;
  Pattern cells;

  operator WorldRecipe() const;  // Implicit: a World is usable as one.

  friend bool operator==(const World&, const World&) = default;
};

// Far more than a count that is typed can have, so that adding those does not reach it.
inline constexpr int max_generation_digits = 2 * BigCount::max_digits;

// Throws an Error if no file could hold this generation.
inline void require_generation_in_range(const BigCount& generation) {
  if (generation.bit_width() <= 3 * max_generation_digits ||
      std::ssize(generation.to_string()) <= max_generation_digits) {
    return;
  }
  throw Error("the generation would pass the limit of " + format_count(max_generation_digits) +
              " digits");
}

// What a pattern file says about itself, in UTF-8.
struct PatternInfo {
  std::string name;
  std::string author;
  std::vector<std::string> comments;  // A line each.

  friend bool operator==(const PatternInfo&, const PatternInfo&) = default;
};

// A rule as files and the command line give it: "B3/S23", or with a board, "B3/S23:T30,20".
struct RuleAndBoard {
  Rule rule;
  Topology topology;

  static RuleAndBoard parse(std::string_view text) {
    const std::size_t colon = text.find(':');
    RuleAndBoard parsed{.rule = Rule::parse(text.substr(0, colon))};
    if (colon != std::string_view::npos) parsed.topology = Topology::parse(text.substr(colon + 1));
    return parsed;
  }
};

inline std::string full_rule_name(const Rule& rule, const Topology& topology) {
  return rule.name() + topology.suffix();
}

}  // namespace petri
