#include "formats/read/recognition.h"

#include <algorithm>
#include <cstdint>

#include "base/text.h"
#include "formats/patterns/other_pictures.h"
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

// As when words are typed before it.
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

// Such as "Cool." or "Too good", which are mostly dots and Os.
bool resembles_words(std::string_view line) {
  const auto is_stray_letter = [](char mark) {
    return (mark | 0x20) >= 'a' && (mark | 0x20) <= 'z' && !picture_marks.holds(mark);
  };
  const std::string_view words = line.substr(0, line.find_last_not_of('.') + 1);
  return !has_mark(words, '.') && std::ranges::any_of(words, is_stray_letter);
}

int count_integers(std::string_view line) {
  int count = 0;
  for (; take_integer(line); take_prefix(line, ",")) count = std::min(count + 1, 6);
  return line.empty() ? count : 0;
}

const PatternFormat* format_suggested_by(std::string_view line) {
  if (picture_marks.share_of(line) >= 0.75 && !has_mark(line, '$') && !line.ends_with('!') &&
      std::ranges::none_of(line, is_digit)) {
    return &plaintext_format;
  }
  const int integers = count_integers(line);
  if (integers == 2) return &life_format;
  if (integers == 5 || (has_mark(line, '*') && macrocell_marks.share_of(line) == 1)) {
    return &macrocell_format;
  }
  if (resembles_rle(line)) return &rle_format;
  return nullptr;
}

// Prose may have a line such as "x = 5, y = 7 is the spot" ahead of the real header.
bool leads_to_cells(std::string_view header, Lines following) {
  const bool has_rule_too = std::ranges::count(header, '=') > 2;
  if (has_rule_too || has_mark(header, '$') || has_mark(header, '!')) return true;
  std::optional<Line> next = following.next();
  while (next && next->text.empty()) next = following.next();
  if (!next || format_announced_by(next->text)) return false;
  return next->is_comment() || starts_with_header_field(next->text) ||
         rle_marks.share_of(next->text) >= 0.8;
}

// "rule = B36/S23" on a line of its own.
bool is_rule_before_rle(std::string_view line, Lines following) {
  if (!take_prefix(line, "rule") || !take_prefix(line, "=")) return false;
  const auto next = following.next();
  return next && (is_rle_header(next->text) || resembles_rle(next->text));
}

// MCell's notes are often kept above an RLE, and "#Game of Life" is only a remark.
bool leads_to_mcell_cells(Lines following) {
  constexpr int lines_looked_at = 1000;
  for (int count = 0; count < lines_looked_at; ++count) {
    std::optional<Line> line = following.next();
    if (!line || take_prefix(line->text, "#l ")) return true;
    if (!line->is_comment() && is_rle_header(line->text)) return false;
  }
  return true;
}

// As in "My seed (bo$3bo$2o2b3o!) runs for ages", in any script. Empty if there is none.
std::string_view rle_among_words(std::string_view line) {
  static constexpr CharacterSet separators(" \t()[]{}<>\"'`:,;.");
  const auto parts_words = [](char mark) { return separators.holds(mark) || !is_ascii(mark); };
  while (!line.empty()) {
    const std::string_view word(line.begin(), std::ranges::find_if(line, parts_words));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    const std::string_view runs = word.substr(0, word.size() - 1);
    if (word.ends_with('!') && runs.find_first_not_of("0123456789bo$") == std::string_view::npos &&
        has_mark(runs, 'o') && has_mark(runs, '$'))
      return word;
  }
  return {};
}

// Long RLE outweighs the brackets and words around it, but the line is still not all cells.
bool encloses_rle(std::string_view line) {
  const std::string_view runs = rle_among_words(line);
  if (runs.empty() || runs.data() == line.data() || end_of(runs) == end_of(line)) return false;
  return !has_mark({line.data(), runs.data()}, '$') && !is_blank(*end_of(runs));
}

// A picture whose rows all start with '#' may as well be comments.
bool may_be_a_banner(const Line& first, Lines following) {
  std::optional<Line> line = first;
  while (line && (line->text.empty() || line->text.starts_with('#'))) line = following.next();
  return first.text.starts_with('#') &&
         (!line || line->text.find_first_not_of(".# \t") != std::string_view::npos);
}

class PatternSearch {
 public:
  // Gives the answer as soon as it is certain.
  std::optional<PatternPlace> consider(const Line& line, Lines following) {
    if (line.fence_before || comments_ == nullptr) {
      comments_ = line.start;
      prose_ = nullptr;
      is_life_105_ = false;
    }
    if (line.text.empty()) return std::nullopt;
    const char* const doubt = guess_ ? guess_->start : lone_header_ ? lone_header_->start : nullptr;
    const PatternFormat* format = format_announced_by(line.text);
    if (format == &mcell_format &&
        (!leads_to_mcell_cells(following) || lower_case(line.text).starts_with("#game of ")))
      format = nullptr;
    if (format != nullptr) {
      const PatternPlace place{format, comments_, line.start, line.text.data(), doubt};
      if (format != &rle_format || leads_to_cells(line.text, following)) return place;
      if (!lone_header_) lone_header_ = place;
      return std::nullopt;
    }
    const bool is_picture = !guess_ && !is_life_105_ && !(banner_ && line.is_comment()) &&
                            starts_other_picture(line, following);
    if (is_picture && may_be_a_banner(line, following)) {
      banner_ = {&other_picture_format, comments_, line.start, line.text.data(), prose_};
    } else if (is_picture) {
      guess_ = {&other_picture_format, comments_, line.start, line.text.data(), prose_};
    } else if (line.is_comment()) {
      note_comment(line);
    } else if (const char* const header = rle_header_within(line.text)) {
      return PatternPlace{&rle_format, comments_, line.start, header, doubt};
    } else if (is_rule_before_rle(line.text, following)) {
      return PatternPlace{&rle_format, comments_, line.start, line.text.data(), doubt};
    } else if (!guess_) {
      guess_from(line, following);
    }
    return std::nullopt;
  }

  std::optional<PatternPlace> best_guess() const {
    if (lone_header_) return lone_header_;
    if (guess_) return guess_;
    if (quoted_rle_) return quoted_rle_;
    if (banner_ && !apgcode_) return banner_;
    return apgcode_ || has_prose_ ? apgcode_ : comments_alone_;
  }

 private:
  void note_comment(const Line& line) {
    std::string_view text = line.text;
    if (take_prefix(text, "#p") && (text.empty() || count_integers(text) == 2)) is_life_105_ = true;
    text = line.text;
    if (take_prefix(text, "#r ") && has_mark(text, '/')) is_life_105_ = true;
    if (line.text.starts_with('!') && !comments_alone_) {
      comments_alone_ = {&plaintext_format, comments_, line.start, line.text.data()};
    }
  }

  void guess_from(const Line& line, Lines following) {
    const PatternFormat* format = format_suggested_by(line.text);
    if (format == &rle_format && encloses_rle(line.text)) format = nullptr;
    // Right after the comments, even a damaged row is the first row.
    if (!format && comments_alone_ && prose_ == nullptr && resembles_picture(line.text)) {
      format = &plaintext_format;
    }
    // Among prose, a lone line such as "***" or "..." is prose too.
    const auto is_confirmed = [&] {
      if (prose_ == nullptr || (format == &rle_format && line.text.ends_with('!'))) return true;
      if (format == &plaintext_format && (is_life_105_ || comments_alone_)) return true;
      const auto next = following.next();
      return next && format->resembles_cells(next->text);
    };
    if (format && is_confirmed()) {
      const bool is_life = format == &plaintext_format && is_life_105_;
      guess_ = {is_life ? &life_format : format, comments_, line.start, line.text.data(), prose_};
      return;
    }
    if (const std::string_view code = find_apgcode(line.text); !code.empty() && !apgcode_) {
      apgcode_ = {&apgcode_format, comments_, line.start, code.data()};
    }
    if (const std::string_view runs = quoted_rle_ ? "" : rle_among_words(line.text); !runs.empty())
      quoted_rle_ = {&rle_format, comments_, line.start, runs.data()};
    prose_ = line.text.data();
    has_prose_ = true;
  }

  const char* comments_ = nullptr;
  const char* prose_ = nullptr;  // The latest line of it since the last code fence.
  bool has_prose_ = false;
  bool is_life_105_ = false;
  std::optional<PatternPlace> lone_header_, guess_, quoted_rle_, apgcode_, banner_, comments_alone_;
};

}  // namespace

bool starts_golly_script(std::string_view line) {
  return line.ends_with("= golly()") || line.starts_with("import golly") ||
         line.starts_with("from glife");
}

bool starts_with_header_field(std::string_view text) {
  return (take_prefix(text, "rule") || take_prefix(text, "x") || take_prefix(text, "y")) &&
         take_prefix(text, "=");
}

const PatternFormat* format_announced_by(std::string_view line) {
  for (const PatternFormat* const format : pattern_formats) {
    if (format->is_header != nullptr && format->is_header(line)) return format;
  }
  return nullptr;
}

bool is_rle_header(std::string_view line) {
  if (take_prefix(line, "rule")) return take_prefix(line, "=") && has_mark(line, '=');
  if (!take_size_field(line, "x") && !take_size_field(line, "y")) return false;
  return line.empty() || has_mark(line, '=');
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

bool resembles_picture(std::string_view line) {
  return picture_marks.share_of(line) >= 0.5 && !resembles_words(line);
}

bool resembles_coordinates(std::string_view line) {
  return coordinate_marks.share_of(line) >= 0.5;
}

bool resembles_macrocell(std::string_view line) {
  return macrocell_marks.share_of(line) >= 0.5;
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
