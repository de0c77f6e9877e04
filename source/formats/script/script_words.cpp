#include "formats/script/script_words.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace petri {
namespace {

constexpr std::string_view script_blanks = " \t\r{}";

class ScriptScanner {
 public:
  void scan(std::string_view line, std::size_t number) {
    if (!is_in_script_) {
      free_line_ = number;
      if (line.find("[[") == std::string_view::npos) return;
    }
    // Blanks within quotes are kept, but a line's end counts as one.
    std::string_view gap = " ";
    for (std::size_t start = line.find_first_not_of(script_blanks); start < line.size();) {
      const std::size_t end = std::min(line.find_first_of(script_blanks, start), line.size());
      take(line.substr(start, end - start), {{number, start}, {number, end}}, gap);
      start = line.find_first_not_of(script_blanks, end);
      gap = line.substr(end, start - end);
    }
  }

  bool is_in_script() const { return is_in_script_; }

  std::vector<ScriptWord> finish() {
    if (is_in_script_) words_.push_back({.free_line = free_line_});
    return std::move(words_);
  }

 private:
  void take(std::string_view piece, const CommentSpan& span, std::string_view gap) {
    if (!is_in_script_) {
      is_in_script_ = piece == "[[";
      return;
    }
    if (!quoted_ && !piece.starts_with('"')) {
      words_.push_back({std::string(piece), false, span, free_line_});
      is_in_script_ = piece != "]]";
      return;
    }
    const bool closes = piece.ends_with('"');
    if (quoted_) {
      quoted_->text.append(gap).append(piece);
    } else {
      quoted_ = {std::string(piece.substr(1)), true, span, free_line_};
    }
    if (!closes) return;
    if (!quoted_->text.empty()) quoted_->text.pop_back();
    quoted_->span.end = span.end;
    words_.push_back(std::move(*quoted_));
    quoted_.reset();
  }

  std::vector<ScriptWord> words_;
  std::optional<ScriptWord> quoted_;  // Until it is closed.
  bool is_in_script_ = false;
  std::size_t free_line_ = 0;
};

}  // namespace

bool opens_script(const std::string& line) {
  const std::string_view text = trimmed(line);
  return text.substr(0, text.find_first_of(script_blanks)) == "[[";
}

std::vector<std::string> lines_for_people(const std::vector<std::string>& comments) {
  std::vector<std::string> lines;
  ScriptScanner scanner;
  for (const std::string& line : comments) {
    if (!scanner.is_in_script() && !opens_script(line)) lines.push_back(line);
    scanner.scan(line, 0);
  }
  return lines;
}

std::vector<ScriptWord> script_words(const std::vector<std::string>& comments) {
  ScriptScanner scanner;
  for (std::size_t number = 0; number < comments.size(); ++number)
    scanner.scan(comments[number], number);
  return scanner.finish();
}

}  // namespace petri
