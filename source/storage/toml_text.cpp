#include "storage/toml_text.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "base/text.h"
#include "formats/text_encoding.h"

namespace petri {
namespace {

std::string dotted(std::string_view table, std::string_view key) {
  return lower_case(table.empty() ? std::string(key) : fmt::format("{}.{}", table, key));
}

// The name in a line that does not parse, or in a table's header.
std::string bare_name(std::string_view line) {
  std::string name(line.substr(0, line.find_first_of("=:#]\n")));
  std::erase_if(name, [](char mark) { return std::string_view("[\"' \t").find(mark) < 5; });
  return name;
}

std::size_t after_line(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size() - 1) + 1;
}

// toml++ counts lines and characters from 1.
std::size_t offset_of(std::string_view text, const toml::source_position& position) {
  std::size_t offset = 0;
  for (std::size_t line = 1; line < position.line; ++line) offset = after_line(text, offset);
  for (std::size_t column = 1; column < position.column && offset < text.size(); ++column) {
    while (++offset < text.size() && continues_utf8_character(text[offset])) {
    }
  }
  return offset;
}

TomlValue value_of(const toml::node& node) {
  if (const auto* const flag = node.as_boolean()) return flag->get();
  if (const auto* const whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* const real = node.as_floating_point()) return real->get();
  if (const auto* const text = node.as_string()) return text->get();
  if (!node.is_array()) return {};
  std::vector<std::string> texts;
  for (const toml::node& item : *node.as_array()) {
    if (!item.is_string()) return {};
    texts.push_back(item.as_string()->get());
  }
  return texts;
}

struct TomlStatement {
  std::string_view text;
  std::optional<toml::table> table;
  std::string error;
  bool is_unclosed = false;
};

// The first line of `rest`, or as many lines as the list or string that it opens needs. A broken
// statement is its first line alone.
TomlStatement parse_statement(std::string_view rest, bool is_header) {
  const int max_lines = is_header ? 1 : 64;
  TomlStatement broken{.text = rest.substr(0, after_line(rest, 0))};
  std::size_t end = 0;
  for (int lines = 0; lines < max_lines && end < rest.size(); ++lines) {
    const std::string_view line = rest.substr(end, after_line(rest, end) - end);
    // toml++ recurses once for each dot in a key.
    if (std::ranges::count(line.substr(0, line.find('#')), '.') > 256) {
      broken.error = "too many dots";
      break;
    }
    const std::string_view text = rest.substr(0, end += line.size());
    try {
      return {.text = text, .table = toml::parse(text)};
    } catch (const toml::parse_error& error) {
      if (lines == 0) broken.error = error.description();
      // Only an error at the very end may go away with a further line.
      if (offset_of(text, error.source().begin) < text.size()) break;
      broken.is_unclosed = !is_header;
    }
  }
  return broken;
}

// `place` has the name of the table and the statement's place in the file.
void add_toml_entries(std::vector<TomlEntry>& entries, const toml::table& table,
                      const TomlEntry& place, std::string_view statement) {
  for (const auto& [key, node] : table) {
    TomlEntry entry = place;
    entry.name = dotted(place.name, key.str());
    if (node.is_table()) {
      add_toml_entries(entries, *node.as_table(), entry, statement);
      continue;
    }
    entry.value = value_of(node);
    entry.value_begin = place.begin + offset_of(statement, node.source().begin);
    entry.value_end = place.begin + offset_of(statement, node.source().end);
    entries.push_back(std::move(entry));
  }
}

std::string toml_string(const std::string& text) {
  const toml::value<std::string> value(text);
  std::ostringstream out;
  out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace

std::string to_toml(const TomlValue& value) {
  if (const auto* const flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* const number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  return toml_string(std::get<std::string>(value));
}

TomlText::TomlText(std::string text) : text_(std::move(text)) {
  if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
  parse();
}

void TomlText::parse() {
  entries_.clear();
  tables_begin_ = text_.size();
  for (TomlEntry place{.line = 1}; place.begin < text_.size();) {
    const std::string_view rest = std::string_view(text_).substr(place.begin);
    const bool is_header = trimmed(rest.substr(0, after_line(rest, 0))).starts_with('[');
    const TomlStatement statement = parse_statement(rest, is_header);
    if (is_header) {
      place.name = lower_case(bare_name(statement.text));
      tables_begin_ = std::min(tables_begin_, place.begin);
    }
    if (!statement.table) {
      TomlEntry& entry = entries_.emplace_back(place);
      entry.name = is_header ? "" : dotted(place.name, bare_name(statement.text));
      entry.syntax_error = statement.error;
      entry.is_unclosed = statement.is_unclosed;
    } else if (!is_header) {
      add_toml_entries(entries_, *statement.table, place, statement.text);
    }
    place.line += static_cast<int>(std::ranges::count(statement.text, '\n'));
    place.begin += statement.text.size();
  }
}

void TomlText::set(std::string_view name, const TomlValue& value) {
  const auto old = std::find_if(entries_.rbegin(), entries_.rend(), [&](const TomlEntry& entry) {
    return entry.name == name && entry.syntax_error.empty();
  });
  const bool is_new = old == entries_.rend();
  const std::size_t begin = is_new ? tables_begin_ : old->value_begin;
  const std::size_t old_length = is_new ? 0 : old->value_end - begin;
  const std::string written =
      is_new ? fmt::format("{} = {}\n", name, to_toml(value)) : to_toml(value);
  text_.replace(begin, old_length, written);
  // From the end, so that the offsets still to come hold.
  std::ranges::reverse(entries_);
  for (const TomlEntry& entry : entries_) {
    const bool is_above = entry.begin < begin;
    // The change could move the end of an unclosed string above, which would then swallow it.
    if (!entry.syntax_error.empty() && (entry.name == name || (is_above && entry.is_unclosed))) {
      text_.insert(is_above ? entry.begin : entry.begin - old_length + written.size(), "# ");
    }
  }
  parse();
}

}  // namespace petri
