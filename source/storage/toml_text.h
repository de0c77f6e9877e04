#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace petri {

// Any other kind of value is a monostate.
using TomlValue = std::variant<std::monostate, bool, double, std::string, std::vector<std::string>>;

struct TomlEntry {
  std::string name;  // With its tables in front, joined by dots, in lower case.
  TomlValue value;
  std::string syntax_error;  // If there is one, the name is a guess.
  bool is_unclosed = false;  // It opens a list or a string that does not end properly.
  int line = 0;
  // Offsets in the text: of its first line, and of the value alone.
  std::size_t begin = 0;
  std::size_t value_begin = 0, value_end = 0;
};

// A TOML file as its user wrote it. Each statement is parsed alone, so that a fault in one does not
// lose the others, and a change touches only the text of its own value.
class TomlText {
 public:
  // `text` is UTF-8, with "\n" between lines.
  explicit TomlText(std::string text);

  const std::string& text() const { return text_; }
  // In the order of the text.
  const std::vector<TomlEntry>& entries() const { return entries_; }

  // For a name that is in no table. Broken lines that set it, or that could run on into it, become
  // comments.
  void set(std::string_view name, const TomlValue& value);

 private:
  void parse();

  std::string text_;
  std::vector<TomlEntry> entries_;
  std::size_t tables_begin_ = 0;  // The offset of the first header, or the end.
};

// For a flag, a number or a string.
std::string to_toml(const TomlValue& value);

}  // namespace petri
