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

bool take_fence_tag(std::string_view& text) {
  constexpr std::size_t max_attribute_bytes = 200;
  for (const std::string_view tag : {"[code", "[/code", "<pre", "</pre", "<code", "</code"}) {
    std::string_view rest = text;
    if (!take_prefix(rest, tag)) continue;
    const std::size_t close = rest.substr(0, max_attribute_bytes).find_first_of("]>");
    if (close == std::string_view::npos) return false;
    text = rest.substr(close + 1);
    return true;
  }
  return false;
}

bool take_leading_fence(std::string_view& text) {
  static constexpr CharacterSet openers("`~[<Cc");
  if (text.empty() || !openers.holds(text.front())) return false;
  if (text.starts_with('`') || text.starts_with("~~~")) {
    const std::size_t marks = std::min(text.find_first_not_of(text.front()), text.size());
    text.remove_prefix(marks);
    static constexpr CharacterSet language_name("abcdefghijklmnopqrstuvwxyzRLE");
    const auto is_name = [](char mark) { return language_name.holds(mark) || is_blank(mark); };
    if (marks >= 3 && std::ranges::all_of(text, is_name)) text.remove_prefix(text.size());
    return true;
  }
  // The heading of a forum's code box is copied with it.
  return take_prefix(text, "code: select all") || take_fence_tag(text);
}

// Prose quotes single words in backticks too, so a lone one counts only around the end of RLE, or
// at the end of a line.
bool is_backtick_fence(char before, std::string_view after) {
  const std::size_t next = after.find('`');
  if (next != std::string_view::npos && (next == 0 || after[next - 1] == '!')) return true;
  return before == '!' || std::ranges::all_of(after, is_blank);
}

// Where the first fence after the first character is, or else the size.
std::size_t find_inner_fence(std::string_view text) {
  static constexpr CharacterSet openers("`[<");
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (!openers.holds(text[at])) continue;
    std::string_view rest = text.substr(at);
    if (text[at] == '`' ? is_backtick_fence(text[at - 1], rest.substr(1)) : take_fence_tag(rest)) {
      return at;
    }
  }
  return text.size();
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
  if (line_end_ == nullptr || line_end_ < rest_.data()) {
    line_end_ = end_of(rest_.substr(0, rest_.find('\n')));
  }
  Line line{.text = {rest_.data(), line_end_}, .start = rest_.data()};
  std::string_view& text = line.text;
  while (!text.empty() && (is_blank(text.front()) || text.front() == '>')) text.remove_prefix(1);
  for (; take_leading_fence(text); skip_blanks(text)) line.fence_before = true;
  // A comment may quote code. MCell's cells only look like a comment.
  if (!line.is_comment() || line.fence_before || text.starts_with("#L ")) {
    text = text.substr(0, find_inner_fence(text));
  }
  rest_ = {end_of(text), end_of(rest_)};
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  drop_trailing_blanks(text);
  return line;
}

}  // namespace petri
