#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "life/rules/decision_tree.h"
#include "life/rules/rule_file.h"

// What the readers of a .rule file's sections share.
namespace petri::rule_file {

// With no comment or outer blanks, and never empty.
struct Line {
  std::string_view text;
  std::int64_t number = 0;
};

struct Section {
  std::string_view file_name;
  Line heading;
  std::vector<Line> lines;

  [[noreturn]] void fail(const Line& line, std::string_view cause) const {
    // The headings that an older file is given come before its first line.
    throw BrokenRuleFile(
        fmt::format("{}:{}: {}", file_name, std::max<std::int64_t>(line.number, 1), cause));
  }
};

// What a table or a tree says.
struct Logic {
  int states = 2;
  Grid grid = Grid::Square;
  unsigned square_mask = 511;  // See RuleDefinition.
  // It has one of these.
  std::optional<DecisionTree> tree;
  std::function<std::uint8_t(Surroundings)> look_up;

  std::uint8_t next(Surroundings cells) const { return tree ? tree->next(cells) : look_up(cells); }
};

Logic read_table(const Section& section);
Logic read_tree(const Section& section);

}  // namespace petri::rule_file
