#include "life/rules/rule_file.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "life/rules/rule_sections.h"

namespace petri {
namespace rule_file {
namespace {

// The first of each name that Petri has a use for. Of a table and a tree, only the first counts.
std::map<std::string_view, Section> sections_of(const RuleFileSource& source) {
  std::map<std::string_view, Section> sections;
  Section* open = nullptr;
  std::string_view rest = source.text;
  for (std::int64_t number = source.first_line; !rest.empty(); ++number) {
    const std::string_view whole = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(whole.size() + 1, rest.size()));
    const Line line{trimmed(whole.substr(0, whole.find('#'))), number};
    if (line.text.starts_with('@')) {
      const std::string_view heading = line.text.substr(0, line.text.find_first_of(" \t"));
      const std::string_view key = heading == "@TREE" ? "@TABLE" : heading;
      const bool is_wanted =
          (key == "@TABLE" || key == "@COLORS" || key == "@NAMES") && !sections.contains(key);
      open = is_wanted ? &(sections[key] = {source.name, {heading, number}}) : nullptr;
    } else if (open != nullptr && !line.text.empty()) {
      open->lines.push_back(line);
    }
  }
  return sections;
}

// Each is a golden share of the way round the colour wheel from the last, so neighbours differ.
std::uint32_t usual_colour(int state) {
  std::uint32_t colour = 0;
  for (const double channel : {0.0, 1.0 / 3, 2.0 / 3}) {
    const double turns = 0.42 + 0.381966 * (state - 1) - channel;
    colour = colour << 8 | static_cast<std::uint32_t>(160 + 95 * std::cos(6.283185 * turns));
  }
  return colour;
}

// The numbers up to 255 that a line starts with.
std::vector<std::uint8_t> leading_bytes(std::string_view line) {
  std::vector<std::uint8_t> bytes;
  for (const std::string_view word : split(line, " \t,")) {
    const std::optional<std::uint8_t> byte = parse_number<std::uint8_t>(word);
    if (!byte) break;
    bytes.push_back(*byte);
  }
  return bytes;
}

// A line is a state and its colour, or the two ends of a gradient over all live states.
std::vector<std::uint32_t> read_colours(const Section& section, int states) {
  std::vector<std::uint32_t> colours(states);
  for (int state = 1; state < states; ++state) colours[state] = usual_colour(state);
  for (const Line& line : section.lines) {
    const std::vector<std::uint8_t> bytes = leading_bytes(line.text);
    for (int state = 1; state < states && bytes.size() >= 6; ++state) {
      const auto channel = [&](int at) {
        return bytes[at] + (bytes[at + 3] - bytes[at]) * (state - 1) / std::max(1, states - 2);
      };
      colours[state] = channel(0) << 16 | channel(1) << 8 | channel(2);
    }
    if ((bytes.size() == 4 || bytes.size() == 5) && bytes[0] < states)
      colours[bytes[0]] = bytes[1] << 16 | bytes[2] << 8 | bytes[3];
  }
  return colours;
}

std::vector<std::string> read_names(const Section& section, int states) {
  std::vector<std::string> names(states);
  for (int state = 0; state < states; ++state)
    names[state] = state == 0 ? "empty" : fmt::format("state {}", state);
  for (const Line& line : section.lines) {
    const std::size_t gap = line.text.find_first_of(" \t");
    const std::optional<std::uint8_t> state = parse_number<std::uint8_t>(line.text.substr(0, gap));
    if (state && *state < states && gap != std::string_view::npos)
      names[*state] = trimmed(line.text.substr(gap));
  }
  return names;
}

bool means_a_rule_without_file(std::string_view name) {
  try {
    return Rule::parse(name).file() == nullptr;
  } catch (const Error&) {
    return false;
  }
}

class FileRule final : public RuleDefinition {
 public:
  FileRule(std::string_view name, std::map<std::string_view, Section> sections,
           bool is_widely_known)
      : name_(name), file_{fmt::format("@RULE {}\n", name), is_widely_known} {
    const Section& logic = sections["@TABLE"];
    logic_ = logic.heading.text == "@TREE" ? read_tree(logic) : read_table(logic);
    const std::array<std::uint8_t, 9> nothing{};
    if (const int state = logic_.next({&nothing[4], 3}); state != 0) {
      logic.fail(
          logic.heading,
          fmt::format("empty space would all turn to state {} at once, which Petri cannot run",
                      state));
    }
    colours_ = read_colours(sections["@COLORS"], states());
    names_ = read_names(sections["@NAMES"], states());

    for (const std::string_view key : {"@TABLE", "@COLORS", "@NAMES"}) {
      if (sections[key].lines.empty()) continue;
      file_.text.append(sections[key].heading.text) += '\n';
      for (const Line& line : sections[key].lines) file_.text.append(line.text) += '\n';
    }
  }

  const std::string& name() const override { return name_; }
  int states() const override { return logic_.states; }
  int reach() const override { return 1; }
  std::uint8_t next(Surroundings cells, bool /*from_odd_generation*/) const override {
    return logic_.next(cells);
  }
  Grid grid() const override { return logic_.grid; }
  unsigned square_mask() const override { return logic_.square_mask; }
  const RuleFileText* file() const override { return &file_; }
  const DecisionTree* tree() const override { return logic_.tree ? &*logic_.tree : nullptr; }
  bool is_alive(std::uint8_t state) const override { return state != 0; }
  std::string name_of(std::uint8_t state) const override { return names_.at(state); }
  std::optional<std::uint32_t> colour_of(std::uint8_t state) const override {
    return colours_.at(state);
  }
  bool equals(const RuleDefinition& other) const override {
    return file_.text == other.file()->text;
  }

 private:
  std::string name_;
  RuleFileText file_;
  Logic logic_;
  std::vector<std::uint32_t> colours_;
  std::vector<std::string> names_;
};

}  // namespace
}  // namespace rule_file

std::string_view rule_name_in(std::string_view text) {
  constexpr std::string_view heading = "@RULE";
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!trimmed(line).starts_with(heading)) continue;
    const std::vector<std::string_view> words =
        split(trimmed(line).substr(heading.size()), " \t\r");
    return words.empty() ? std::string_view() : words.front();
  }
  return {};
}

bool is_rule_file_name(std::string_view name) {
  const auto is_allowed = [](char mark) {
    return static_cast<unsigned char>(mark) > ' ' &&
           std::string_view("/\\:,=#$!\x7F").find(mark) == std::string_view::npos;
  };
  return !name.empty() && name.size() <= 240 && !name.starts_with('.') &&
         std::ranges::all_of(name, is_allowed);
}

std::optional<Rule> parse_rule_file(const RuleFileSource& source) {
  auto sections = rule_file::sections_of(source);
  if (!sections.contains("@TABLE")) return std::nullopt;
  std::string name(rule_name_in(source.text));
  // Otherwise a pattern that is saved with it would open under the rule of that name.
  if (!source.is_widely_known && rule_file::means_a_rule_without_file(name)) name += "-table";
  if (!is_rule_file_name(name)) {
    sections["@TABLE"].fail({{}, source.first_line},
                            "expected @RULE and a name of letters, digits, '-' and '_'");
  }
  return Rule(
      std::make_shared<rule_file::FileRule>(name, std::move(sections), source.is_widely_known));
}

}  // namespace petri
