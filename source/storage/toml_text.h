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
  int line = 0;
  // Offsets in the text: of the lines that hold it, and of the value alone.
  std::size_t begin = 0, end = 0;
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

  // `key` is in the table `table`, or at the top if that is empty.
  void set(std::string_view table, std::string_view key, const TomlValue& value);
  // Turns the statement into a comment.
  void remove(std::string_view table, std::string_view key);

 private:
  struct Header {
    std::string name;
    std::size_t begin, end;
  };

  void parse();
  void replace(std::size_t begin, std::size_t end, std::string_view with);
  const TomlEntry* find_last(std::string_view table, std::string_view key) const;
  void comment_out(const TomlEntry& entry);
  void add(std::string_view table, std::string_view key, const TomlValue& value);

  std::string text_;
  std::vector<TomlEntry> entries_;
  std::vector<Header> headers_;
};

std::string to_toml(const TomlValue& value);

}  // namespace petri
