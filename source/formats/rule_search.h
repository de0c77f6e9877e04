#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "life/world.h"

namespace petri {

// An @RULE section that came in a pattern's own text.
struct AttachedRule {
  std::string text;
  std::string source_name;
  std::int64_t first_line = 1;
};

// Where a rule is looked for if its name is no spelling or name that Petri knows, in this order.
// The built-in tables and an installed Golly's come before `known`. They also come before a copy
// that Petri itself put in `user_folder`, if that is another rule under their name.
struct RuleSearch {
  std::vector<AttachedRule> attached;
  std::vector<std::string> folders;  // For NAME.rule.
  std::string user_folder = usual_user_folder();
  std::vector<Rule> known;

  static std::string usual_user_folder();

  // With the folder of this file first. Standard input has none.
  RuleSearch beside(const std::string& path) const;

  // Throws an UnknownRule that says where it looked, a BrokenRuleFile, or another Error. A file in
  // `user_folder` that is passed over adds a line to `warnings`.
  Rule find(std::string_view name, std::vector<std::string>* warnings = nullptr) const;

  // The same for "NAME:T30,20".
  RuleAndBoard find_with_board(std::string_view text,
                               std::vector<std::string>* warnings = nullptr) const;

  // Whether a NAME.rule lies in one of the folders.
  bool has_file_for(std::string_view name) const;

  // The rule, which has a file, as "NAME-2" or the like if its name is that of one that behaves
  // otherwise: in a folder, built in, or Golly's.
  Rule under_free_name(const Rule& rule) const;
};

// Throws an Error that names the file.
Rule load_rule_file(const std::string& path);

// Empties the lines of any @RULE sections, and returns them. They may come before or after a
// pattern, or be in comments that start with "#@ ".
std::vector<AttachedRule> take_attached_rules(std::string& text, std::string_view source_name);

// The rule's file in such comments, or nothing if it has none.
std::string rule_as_comments(const Rule& rule);

}  // namespace petri
