#include "formats/rule_search.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "base/os/shared_data.h"
#include "base/text.h"
#include "formats/read/lines.h"
#include "formats/read/recognition.h"
#include "formats/rule_files.h"
#include "formats/spoken_list.h"
#include "formats/text_encoding.h"
#include "life/rules/investigator.h"
#include "life/rules/marked_rule.h"
#include "life/rules/named_rules.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

constexpr std::string_view rule_comment_tag = "#@ ";

std::optional<std::string> rule_bytes_at(const std::string& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(as_path(path), unknown)) return std::nullopt;
  return read_file(path, max_rule_file_bytes);
}

// Nothing if the file is missing, or only has colours and the like.
std::optional<Rule> rule_from_file(const std::string& path, bool is_widely_known) {
  const std::optional<AttachedRule> file = gather_rule_file(path, rule_bytes_at);
  if (!file) return std::nullopt;
  return parse_rule_file({file->text, file->source_name, file->first_line, is_widely_known});
}

std::string rule_path(const std::string& folder, std::string_view name,
                      std::string_view extension) {
  return (as_path(folder) / as_path(fmt::format("{}{}", name, extension))).string();
}

std::optional<Rule> rule_in_folder(const std::string& folder, std::string_view name,
                                   bool is_widely_known = false) {
  for (const std::string_view extension : rule_extensions) {
    if (std::optional<Rule> rule =
            rule_from_file(rule_path(folder, name, extension), is_widely_known))
      return rule;
  }
  return std::nullopt;
}

std::vector<std::string> all_folders(const RuleSearch& search) {
  std::vector<std::string> folders = search.folders;
  folders.push_back(search.user_folder);
  return folders;
}

// Its table or tree, without its name, colours and names of states.
std::string_view logic_text_of(const Rule& rule) {
  const std::string_view text = rule.file()->text;
  const std::size_t start = text.find("\n@");
  return text.substr(start, text.find("\n@", start + 1) - start);
}

// Of two rules with files. Tables that differ are tried on every neighbourhood, if those are few.
bool behave_alike(const Rule& a, const Rule& b) {
  if (trimmed(logic_text_of(a)) == trimmed(logic_text_of(b))) return true;
  constexpr double most_neighbourhoods = 1 << 20;
  constexpr int centre = 4;
  std::vector<int> places;
  for (int at = 0; at < 9; ++at) {
    if (at == centre || ((a.square_mask() | b.square_mask()) >> at & 1) != 0) places.push_back(at);
  }
  if (a.states() != b.states() || a.grid() != b.grid() ||
      std::pow(a.states(), places.size()) > most_neighbourhoods)
    return false;
  std::array<std::uint8_t, 9> cells{};
  const auto count_on = [&] {
    for (const int at : places) {
      if (cells[at] + 1 < a.states()) return ++cells[at] != 0;
      cells[at] = 0;
    }
    return false;
  };
  while (count_on()) {
    if (a.next({&cells[centre], 3}, false) != b.next({&cells[centre], 3}, false)) return false;
  }
  return true;
}

std::optional<Rule> built_in_rule_named(std::string_view name) {
  const std::string_view proper_name = spelling_for(name);
  return parse_built_in_table(lower_case(proper_name), proper_name);
}

// A built-in table, or else Golly's.
std::optional<Rule> standard_rule_named(std::string_view name) {
  if (std::optional<Rule> built_in = built_in_rule_named(name)) return built_in;
  const std::string golly = find_shared_data("golly/Rules");
  if (golly.empty() || !is_rule_file_name(name)) return std::nullopt;
  return rule_in_folder(golly, name, true);
}

// Whether `find` gives a rule that behaves otherwise, or comes upon a file that makes none.
template <typename Find>
bool finds_another(const Rule& rule, Find find) {
  std::optional<Rule> other;
  return failure_of([&] { other = find(); }) || (other && !behave_alike(*other, rule));
}

// Petri writes a rule without remarks or blank lines, which tells its copies from the files that a
// player put there to replace a standard rule on purpose.
std::optional<Rule> installed_rule_named(std::string_view name, const std::string& folder,
                                         std::vector<std::string>* warnings = nullptr) {
  const std::string path = rule_path(folder, name, ".rule");
  std::optional<Rule> rule = rule_in_folder(folder, name);
  if (!rule || plain_utf8(rule_bytes_at(path).value_or("")) != rule->file()->text) return rule;
  std::optional<Rule> standard;
  failure_of([&] { standard = standard_rule_named(name); });
  if (!standard || behave_alike(*standard, *rule)) return rule;
  std::string warning = fmt::format(
      "{} is passed over for the standard {}; to use your file, add a comment to it, such as a "
      "line '# mine', or else delete it",
      path, standard->name());
  // Windows finds the one file under a name in any case.
  if (warnings != nullptr && std::ranges::count(*warnings, lower_case(warning), lower_case) == 0)
    warnings->push_back(std::move(warning));
  return std::nullopt;
}

std::optional<Rule> users_rule_named(std::string_view name, const RuleSearch& search,
                                     std::vector<std::string>* warnings) {
  if (!is_rule_file_name(name)) return std::nullopt;
  for (const AttachedRule& attached : search.attached) {
    if (lower_case(rule_name_in(attached.text)) != lower_case(name)) continue;
    if (std::optional<Rule> rule =
            parse_rule_file({attached.text, attached.source_name, attached.first_line}))
      return rule;
  }
  for (const std::string& folder : search.folders) {
    if (std::optional<Rule> rule = rule_in_folder(folder, name)) return rule;
  }
  return installed_rule_named(name, search.user_folder, warnings);
}

std::optional<Rule> rule_with_file(std::string_view name, const RuleSearch& search,
                                   std::vector<std::string>* warnings) {
  if (std::optional<Rule> rule = users_rule_named(name, search, warnings)) return rule;
  if (const std::optional<Rule> built_in = built_in_rule_named(name))
    return users_rule_named(built_in->name(), search, warnings).value_or(*built_in);
  if (std::optional<Rule> rule = standard_rule_named(name)) return rule;
  const auto known = std::ranges::find(search.known, name, &Rule::name);
  return known != search.known.end() ? std::optional(*known) : std::nullopt;
}

void refuse_foreign_family(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "jvn29" || lower == "nobili32" || lower == "hutton32")
    refuse_rule(name, "is one of the JvN rules, which Petri does not run");
  if (lower.starts_with("3d")) refuse_rule(name, "is a 3D rule, which Petri does not run");
}

[[noreturn]] void refuse_missing_rule(std::string_view name, const RuleSearch& search) {
  std::vector<std::string> places = all_folders(search);
  if (const std::string golly = find_shared_data("golly/Rules"); !golly.empty())
    places.push_back(golly);
  throw UnknownRule(fmt::format(
      "rule '{0}' is not one that Petri knows, and there is no table or tree in a {0}.rule in {1}",
      name, spoken_list(places, "or")));
}

}  // namespace

std::string RuleSearch::usual_user_folder() {
  return petri::user_folder(UserFolder::Data) + "/petri/rules";
}

RuleSearch RuleSearch::beside(const std::string& path) const {
  RuleSearch search = *this;
  const std::string folder = as_path(path).parent_path().string();
  if (path != "-") search.folders.insert(search.folders.begin(), folder.empty() ? "./" : folder);
  return search;
}

Rule RuleSearch::find(std::string_view name, std::vector<std::string>* warnings) const {
  name = trimmed(name);
  try {
    const Rule rule = Rule::parse(name);
    return rule.file() == nullptr ? rule : rule_with_file(name, *this, warnings).value_or(rule);
  } catch (const Error& error) {
    if (const std::optional<Rule> rule = rule_with_file(name, *this, warnings)) return *rule;
    if (const std::optional<MarkedName> marked = split_marked_name(name)) {
      if (const std::optional<Rule> plain = rule_with_file(marked->plain, *this, warnings))
        return with_marks(*plain, marked->marks);
    }
    const bool is_unknown = dynamic_cast<const UnknownRule*>(&error) != nullptr;
    if (const auto base = investigator_base_name(name); base && is_unknown) {
      // A table is refused, which says more than that no file has the whole name.
      if (const std::optional<Rule> table = rule_with_file(*base, *this, warnings))
        return with_investigator(*table);
    }
    refuse_foreign_family(name);
    if (is_unknown && is_rule_file_name(name)) refuse_missing_rule(name, *this);
    throw;
  }
}

RuleAndBoard RuleSearch::find_with_board(std::string_view text,
                                         std::vector<std::string>* warnings) const {
  const std::size_t colon = text.find(':');
  return {find(text.substr(0, colon), warnings),
          colon == std::string_view::npos ? Topology() : Topology::parse(text.substr(colon + 1))};
}

bool RuleSearch::has_file_for(std::string_view name) const {
  return std::ranges::any_of(all_folders(*this), [&](const std::string& folder) {
    return std::ranges::any_of(rule_extensions, [&](std::string_view extension) {
      std::error_code unknown;
      return std::filesystem::exists(as_path(rule_path(folder, name, extension)), unknown);
    });
  });
}

Rule RuleSearch::under_free_name(const Rule& rule) const {
  const auto is_taken = [&](const std::string& name) {
    const auto is_in = [&](const std::string& folder) {
      return finds_another(rule, [&] { return rule_in_folder(folder, name); });
    };
    return std::ranges::any_of(folders, is_in) ||
           finds_another(rule, [&] { return installed_rule_named(name, user_folder); }) ||
           finds_another(rule, [&] { return standard_rule_named(name); });
  };
  if (!is_taken(rule.name())) return rule;
  const std::string& text = rule.file()->text;
  for (int number = 2;; ++number) {
    const std::string name = fmt::format("{}-{}", rule.name(), number);
    if (is_taken(name)) continue;
    return parse_rule_file({"@RULE " + name + text.substr(text.find('\n')), name}).value_or(rule);
  }
}

Rule load_rule_file(const std::string& path) {
  if (const std::optional<Rule> rule = rule_from_file(path, false)) return *rule;
  throw Error(fmt::format("{}: there is no such file, or it has no @TABLE or @TREE", path));
}

std::vector<AttachedRule> take_attached_rules(std::string& text, std::string_view source_name) {
  std::vector<AttachedRule> rules;
  if (text.find("@RULE") == std::string::npos) return rules;
  std::string rest;
  std::int64_t number = 1;
  bool is_open = false;
  // Until its table or tree, a rule's text may quote patterns.
  const std::size_t last_logic = text.rfind("@T");
  bool may_end = false;
  std::string comments;  // Which may turn out to be those of a pattern that follows.
  std::size_t bytes_before_comments = 0;  // In the last rule's text.
  for (std::string_view left = text; !left.empty(); ++number) {
    const std::string_view whole = left.substr(0, std::min(left.find('\n'), left.size() - 1) + 1);
    left.remove_prefix(whole.size());
    // A fence may stand on a line with other text, before it or after.
    Lines pieces(whole);
    Line line = pieces.next().value_or(Line());
    if (line.text.empty() && !pieces.rest().empty()) line = pieces.next().value_or(line);
    const bool is_commented = line.text.starts_with(rule_comment_tag);
    if (is_commented) line.text.remove_prefix(rule_comment_tag.size());

    if (line.text.starts_with("@RULE")) {
      rules.push_back({{}, std::string(source_name), number});
      may_end = last_logic == std::string::npos || last_logic < text.size() - left.size();
      is_open = !is_commented;
    } else if (is_open && (line.fence_before || (may_end && (is_rle_header(line.text) ||
                                                             line.text.starts_with("[M2]"))))) {
      is_open = false;
      rest.resize(rest.size() - std::ranges::count(comments, '\n'));
      rest += comments;
      rules.back().text.resize(bytes_before_comments);
    }
    if (rules.empty() || !(is_open || is_commented)) {
      rest += whole;
      continue;
    }
    may_end = may_end || line.text.starts_with("@T");
    comments = line.text.starts_with('#') && !is_commented ? std::move(comments.append(whole))
                                                           : std::string();
    rules.back().text.append(line.text) += '\n';
    if (comments.empty()) bytes_before_comments = rules.back().text.size();
    rest += '\n';
    is_open = is_open && pieces.rest().empty();
  }
  text = std::move(rest);
  return rules;
}

std::string rule_as_comments(const Rule& rule) {
  std::string comments;
  if (rule.file() == nullptr) return comments;
  for (const std::string_view line : split(rule.file()->text, "\n"))
    comments.append(rule_comment_tag).append(line) += '\n';
  return comments;
}

}  // namespace petri
