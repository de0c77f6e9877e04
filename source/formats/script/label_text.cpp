#include "formats/script/label_text.h"

#include "formats/text_encoding.h"

namespace petri {
namespace {

// The script has no escape for a quote, or for a backslash before 'n'. This character, which has no
// width, parts such marks from what would give them a meaning.
constexpr std::string_view word_joiner = "\u2060";

// The name, author, rule, generation (twice) and population.
constexpr std::string_view variable_letters = "NORGIP";

bool needs_parting(char mark, char next) {
  if (mark == '"') return next == ' ' || next == '{' || next == '}';
  if (mark == '#') return next >= 'A' && next <= 'Z';
  return mark == '\\' && next == 'n';
}

}  // namespace

LabelText LabelText::of_script(std::string_view quoted) {
  LabelText label;
  for (std::size_t at = 0; at + 1 < quoted.size(); ++at) {
    if (quoted[at] == '#' && variable_letters.find(quoted[++at]) != std::string_view::npos)
      label.has_variables = true;
  }
  const auto take = [&](std::string_view prefix, std::string_view meaning) {
    if (!quoted.starts_with(prefix)) return false;
    label.text += meaning;
    quoted.remove_prefix(prefix.size());
    return true;
  };
  while (!quoted.empty()) {
    if (take("\\n", "\n") || take(word_joiner, "") || take("##", label.has_variables ? "##" : "#"))
      continue;
    label.text += quoted.front();
    quoted.remove_prefix(1);
  }
  return label;
}

std::string LabelText::for_script() const {
  std::string lines;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_variable = text[at] == '#' && has_variables;
    lines += text[at] == '\n' ? "\\n" : text.substr(at, 1);
    if (text[at] == '#' && !is_variable) lines += '#';
    const char next = at + 1 < text.size() ? text[at + 1] : '\n';
    const bool becomes_blank = next != '\n' && static_cast<unsigned char>(next) < ' ';
    if (!is_variable && needs_parting(text[at], becomes_blank ? ' ' : next)) lines += word_joiner;
  }
  lines = one_line(lines, ' ');
  if (!lines.empty() && needs_parting('"', lines.front())) lines.insert(0, word_joiner);
  return '"' + lines + '"';
}

std::string LabelText::filled_in(const Values& value_of) const {
  if (!has_variables) return text;
  std::string filled;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '#' || at + 1 == text.size()) {
      filled += text[at];
    } else if (const char letter = text[++at]; letter == '#') {
      filled += '#';
    } else {
      filled += value_of(letter).value_or(std::string{'#', letter});
    }
  }
  return filled;
}

}  // namespace petri
