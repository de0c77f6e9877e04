#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "life/rule.h"

namespace petri {

inline constexpr std::size_t max_rule_file_bytes = 64 << 20;

// A rule's file was found, but makes no rule.
class BrokenRuleFile : public Error {
 public:
  using Error::Error;
};

struct RuleFileSource {
  std::string_view text;  // In Golly's .rule format.
  std::string_view name;  // For messages: a path, or "clipboard".
  std::int64_t first_line = 1;
  bool is_widely_known = false;
};

// The name after its @RULE, or an empty text.
std::string_view rule_name_in(std::string_view text);

// Nothing if it has neither a table nor a tree. Throws a BrokenRuleFile such as
// "Foo.rule:12: CAUSE".
std::optional<Rule> parse_rule_file(const RuleFileSource& source);

// Whether a rule's file may be called this. No such name leads out of a folder.
bool is_rule_file_name(std::string_view name);

// WireWorld and Langtons-Ant. See parse_life_like.
std::optional<Rule> parse_built_in_table(std::string_view spelling, std::string_view text);

}  // namespace petri
