#include "formats/read/lines.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace petri {
namespace {

bool is_same_letter(char lower, char any_case) {
  return lower == any_case || (lower >= 'a' && lower <= 'z' && lower == (any_case | 0x20));
}

void drop_trailing_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
}

bool take_leading_fence(std::string_view& text) {
  static constexpr CharacterSet openers("`~[<");
  if (text.empty() || !openers.holds(text.front())) return false;
  if (text.starts_with('`') || text.starts_with("~~~")) {
    const std::size_t marks = std::min(text.find_first_not_of(text.front()), text.size());
    text.remove_prefix(marks);
    static constexpr CharacterSet language_name("abcdefghijklmnopqrstuvwxyzRLE");
    if (marks >= 3 && language_name.share_of(text) == 1) text.remove_prefix(text.size());
    return true;
  }
  for (const std::string_view tag : {"[code", "[/code", "<pre", "</pre", "<code", "</code"}) {
    std::string_view rest = text;
    if (!take_prefix(rest, tag)) continue;
    const std::size_t close = rest.find_first_of("]>");
    if (close == std::string_view::npos) return false;
    text = rest.substr(close + 1);
    return true;
  }
  return false;
}

bool take_trailing_fence(std::string_view& text) {
  if (!text.ends_with('`') && !text.ends_with(']') && !text.ends_with('>')) return false;
  for (const std::string_view mark : {"`", "[/code]", "</pre>", "</code>"}) {
    if (text.size() < mark.size()) continue;
    if (!std::ranges::equal(mark, text.substr(text.size() - mark.size()), is_same_letter)) continue;
    text.remove_suffix(mark.size());
    return true;
  }
  return false;
}

}  // namespace

double CharacterSet::share_of(std::string_view text) const {
  std::size_t members = 0;
  std::size_t marks = 0;
  for (const char character : text) {
    members += holds(character);
    marks += !is_blank(character);
  }
  return marks == 0 ? 0 : static_cast<double>(members) / static_cast<double>(marks);
}

void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  skip_blanks(text);
  if (!std::ranges::equal(prefix, text.substr(0, prefix.size()), is_same_letter)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_word(std::string_view& text) {
  skip_blanks(text);
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
  text.remove_prefix(word.size());
  return word;
}

std::optional<std::int64_t> take_integer(std::string_view& text) {
  skip_blanks(text);
  const bool plus = text.size() > 1 && text.front() == '+' && is_digit(text[1]);
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data() + plus, end_of(text), value);
  if (error != std::errc()) return std::nullopt;
  text = {stop, end_of(text)};
  return value;
}

std::optional<Line> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  Line line{.text = rest_.substr(0, rest_.find('\n')), .start = rest_.data()};
  rest_.remove_prefix(std::min(line.text.size() + 1, rest_.size()));
  std::string_view& text = line.text;
  while (!text.empty() && (is_blank(text.front()) || text.front() == '>')) text.remove_prefix(1);
  for (; take_leading_fence(text); skip_blanks(text)) line.fence_before = true;
  drop_trailing_blanks(text);
  // A comment may quote code. MCell's cells only look like a comment.
  if (line.is_comment() && !line.fence_before && !text.starts_with("#L ")) return line;
  for (; take_trailing_fence(text); drop_trailing_blanks(text)) line.fence_after = true;
  return line;
}

}  // namespace petri
