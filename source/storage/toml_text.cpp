#include "storage/toml_text.h"

#include <fmt/core.h>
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
};

// The first line of `rest`, or as many lines as the list or string that it opens needs.
TomlStatement parse_statement(std::string_view rest) {
  constexpr int max_lines = 64;
  TomlStatement first{.text = rest.substr(0, after_line(rest, 0))};
  // toml++ recurses once for each dot in a key.
  if (std::ranges::count(first.text.substr(0, first.text.find('#')), '.') > 256) {
    return {.text = first.text, .error = "too many dots"};
  }
  const bool may_go_on = first.text.find('[', first.text.find('=')) != std::string_view::npos ||
                         first.text.find("\"\"\"") != std::string_view::npos;
  std::string_view text = first.text;
  for (int lines = 1;; ++lines) {
    try {
      return {.text = text, .table = toml::parse(text)};
    } catch (const toml::parse_error& error) {
      if (lines == 1) first.error = error.description();
      const bool wants_more = error.description().find("end-of-file") != std::string_view::npos;
      if (!may_go_on || !wants_more || lines == max_lines || text.size() == rest.size()) break;
    }
    text = rest.substr(0, after_line(rest, text.size()));
  }
  return first;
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
  for (TomlEntry place{.line = 1}; place.begin < text_.size(); place.begin = place.end) {
    const TomlStatement statement = parse_statement(std::string_view(text_).substr(place.begin));
    place.end = place.begin + statement.text.size();
    const bool is_header = trimmed(statement.text).starts_with('[');
    if (is_header) {
      place.name = lower_case(bare_name(statement.text));
      tables_begin_ = std::min(tables_begin_, place.begin);
    }
    if (!statement.table) {
      TomlEntry& entry = entries_.emplace_back(place);
      entry.name = is_header ? "" : dotted(place.name, bare_name(statement.text));
      entry.syntax_error = statement.error;
    } else if (!is_header) {
      add_toml_entries(entries_, *statement.table, place, statement.text);
    }
    place.line += static_cast<int>(std::ranges::count(statement.text, '\n'));
  }
}

void TomlText::replace(std::size_t begin, std::size_t end, std::string_view with) {
  text_.replace(begin, end - begin, with);
  parse();
}

const TomlEntry* TomlText::find_last(std::string_view name) const {
  const auto found = std::ranges::find(entries_.rbegin(), entries_.rend(), name, &TomlEntry::name);
  return found == entries_.rend() ? nullptr : &*found;
}

void TomlText::comment_out(const TomlEntry& entry) {
  std::string lines;
  for (std::size_t at = entry.begin; at < entry.end; at = after_line(text_, at)) {
    lines += "# " + text_.substr(at, after_line(text_, at) - at);
  }
  replace(entry.begin, entry.end, lines);
}

// Removing a value's quotes can change where a broken string above it ends, so that the string
// swallows the new value. Each further try has fewer such quotes to deal with.
void TomlText::set(std::string_view name, const TomlValue& value) {
  constexpr int max_tries = 100;
  for (int tries = 0; tries < max_tries; ++tries) {
    write_value(name, value);
    if (const TomlEntry* entry = find_last(name); entry != nullptr && entry->value == value) return;
  }
}

void TomlText::write_value(std::string_view name, const TomlValue& value) {
  const TomlEntry* entry = find_last(name);
  for (; entry != nullptr && !entry->syntax_error.empty(); entry = find_last(name)) {
    comment_out(*entry);
  }
  if (entry != nullptr) {
    replace(entry->value_begin, entry->value_end, to_toml(value));
  } else {
    replace(tables_begin_, tables_begin_, fmt::format("{} = {}\n", name, to_toml(value)));
  }
}

}  // namespace petri
