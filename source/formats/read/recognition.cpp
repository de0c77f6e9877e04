#include "formats/read/recognition.h"

#include <algorithm>

#include "formats/read/lines.h"

namespace petri {
namespace {

constexpr CharacterSet picture_marks(".Oo*Xx");
constexpr CharacterSet coordinate_marks("0123456789-+,");
constexpr CharacterSet macrocell_marks("0123456789.*$");
constexpr CharacterSet rle_marks("0123456789bo$!.pqrstuvwxyABCDEFGHIJKLMNOPQRSTUVWXY");
constexpr CharacterSet apgcode_marks(
    "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");

bool has_mark(std::string_view line, char mark) {
  return line.find(mark) != std::string_view::npos;
}

bool take_size_field(std::string_view& text, std::string_view key) {
  if (!take_prefix(text, key) || !take_prefix(text, "=")) return false;
  while (!text.empty() && (is_blank(text.front()) || coordinate_marks.holds(text.front()))) {
    text.remove_prefix(1);
  }
  return true;
}

// A sentence may start with "x = 5" too.
bool is_rle_header(std::string_view line) {
  if (!take_size_field(line, "x")) return false;
  return line.empty() || has_mark(line, '=');
}

// As when a forum's "Code: Select all" is copied with it.
const char* rle_header_within(std::string_view line) {
  for (std::size_t equals = 0; (equals = line.find('=', equals + 1)) != std::string_view::npos;) {
    std::string_view rest = line.substr(std::min(line.find_last_not_of(' ', equals - 1), equals));
    const char* const start = rest.data();
    if (take_size_field(rest, "x") && take_size_field(rest, "y") && take_prefix(rest, "rule")) {
      return start;
    }
  }
  return nullptr;
}

// Words in capitals use only the letters of RLE, so it takes a count or a row end as well.
bool resembles_rle(std::string_view line) {
  static constexpr CharacterSet bare_cells("bo!");
  static constexpr CharacterSet counted("boABCDEFO");
  if (rle_marks.share_of(line) < 0.8 || has_mark(line, '_')) return false;
  const auto is_run = [](char count, char cell) { return is_digit(count) && counted.holds(cell); };
  return has_mark(line, '$') || std::ranges::adjacent_find(line, is_run) != line.end() ||
         bare_cells.share_of(line) == 1;
}

int count_integers(std::string_view line) {
  int count = 0;
  for (; take_integer(line); take_prefix(line, ",")) count = std::min(count + 1, 6);
  return line.empty() ? count : 0;
}

std::optional<InputFormat> format_suggested_by(std::string_view line) {
  if (picture_marks.share_of(line) >= 0.75 && !has_mark(line, '$') && !line.ends_with('!') &&
      std::ranges::none_of(line, is_digit)) {
    return InputFormat::Plaintext;
  }
  const int integers = count_integers(line);
  if (integers == 2) return InputFormat::Life;
  if (integers == 5 || (has_mark(line, '*') && macrocell_marks.share_of(line) == 1)) {
    return InputFormat::Macrocell;
  }
  if (resembles_rle(line)) return InputFormat::Rle;
  return std::nullopt;
}

// Golly's scripts quote pieces of RLE, but only running them says what to do with those.
bool starts_golly_script(std::string_view line) {
  return line.ends_with("= golly()") || line.starts_with("import golly") ||
         line.starts_with("from glife");
}

class PatternSearch {
 public:
  // Gives the answer as soon as it is certain.
  std::optional<PatternPlace> consider(const Line& line, Lines following) {
    if (line.fence_before || comments_ == nullptr) {
      comments_ = line.start;
      prose_ = nullptr;
      has_blocks_ = false;
    }
    if (line.text.empty()) return std::nullopt;
    const char* const doubt = guess_ ? guess_->start : nullptr;
    if (const auto format = format_announced_by(line.text)) {
      return PatternPlace{*format, comments_, line.text.data(), doubt};
    }
    if (line.is_comment()) {
      note_comment(line);
    } else if (const char* const header = rle_header_within(line.text)) {
      return PatternPlace{InputFormat::Rle, comments_, header, doubt};
    } else if (!guess_) {
      guess_from(line, following);
    }
    return std::nullopt;
  }

  std::optional<PatternPlace> best_guess() const {
    if (guess_) return guess_;
    return apgcode_ || has_prose_ ? apgcode_ : comments_alone_;
  }

 private:
  void note_comment(const Line& line) {
    std::string_view text = line.text;
    if (take_prefix(text, "#p") && (text.empty() || count_integers(text) == 2)) has_blocks_ = true;
    if (line.text.starts_with('!') && !comments_alone_) {
      comments_alone_ = {InputFormat::Plaintext, comments_, line.text.data()};
    }
  }

  void guess_from(const Line& line, Lines following) {
    const auto format = format_suggested_by(line.text);
    // Among prose, a lone line such as "***" or "..." is prose too.
    const auto is_confirmed = [&] {
      if (prose_ == nullptr || (format == InputFormat::Rle && line.text.ends_with('!')))
        return true;
      if (format == InputFormat::Plaintext && (has_blocks_ || comments_alone_)) return true;
      const auto next = following.next();
      return next && resembles_cells(*format, next->text);
    };
    if (format && is_confirmed()) {
      const bool in_blocks = format == InputFormat::Plaintext && has_blocks_;
      guess_ = {in_blocks ? InputFormat::Life : *format, comments_, line.text.data(), prose_};
      return;
    }
    if (const std::string_view code = find_apgcode(line.text); !code.empty() && !apgcode_) {
      apgcode_ = {InputFormat::Apgcode, comments_, code.data()};
    }
    prose_ = line.text.data();
    has_prose_ = true;
  }

  const char* comments_ = nullptr;
  const char* prose_ = nullptr;  // The latest line of it since the last code fence.
  bool has_prose_ = false;
  bool has_blocks_ = false;
  std::optional<PatternPlace> guess_, apgcode_, comments_alone_;
};

}  // namespace

std::optional<InputFormat> format_announced_by(std::string_view line) {
  if (is_rle_header(line)) return InputFormat::Rle;
  if (take_prefix(line, "[m2]")) return InputFormat::Macrocell;
  if (take_prefix(line, "#mcell") || take_prefix(line, "#game ")) return InputFormat::MCell;
  if (take_prefix(line, "#life") && take_prefix(line, "1.0")) return InputFormat::Life;
  return std::nullopt;
}

bool resembles_cells(InputFormat format, std::string_view line) {
  switch (format) {
    case InputFormat::Rle:
      return resembles_rle(line);
    case InputFormat::Plaintext:
      return picture_marks.share_of(line) >= 0.5;
    case InputFormat::Life:
      return coordinate_marks.share_of(line) >= 0.5 || picture_marks.share_of(line) >= 0.5;
    case InputFormat::Macrocell:
      return macrocell_marks.share_of(line) >= 0.5;
    case InputFormat::MCell:
      return take_prefix(line, "#l ") || resembles_rle(line);
    case InputFormat::Apgcode:
      return !find_apgcode(line).empty();
  }
  return false;
}

std::string_view find_apgcode(std::string_view line) {
  const auto in_word = [](char character) { return apgcode_marks.holds(character); };
  while (!line.empty()) {
    const std::string_view word(line.begin(), std::ranges::find_if_not(line, in_word));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    for (const std::string_view kind : {"xs", "xp", "xq", "yl"}) {
      std::string_view rest = word;
      if (take_prefix(rest, kind) && take_integer(rest) && take_prefix(rest, "_")) return word;
    }
  }
  return {};
}

std::optional<PatternPlace> find_pattern(std::string_view text, const Checkpoint& checkpoint) {
  PatternSearch search;
  Lines lines(text);
  for (std::uint64_t count = 1; const auto line = lines.next(); ++count) {
    if (count % 4096 == 0) checkpoint.throw_if_stopped(0);
    if (!line->is_comment() && starts_golly_script(line->text)) return std::nullopt;
    if (const auto place = search.consider(*line, lines)) return place;
  }
  return search.best_guess();
}

}  // namespace petri
