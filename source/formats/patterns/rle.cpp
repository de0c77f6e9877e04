#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "formats/patterns/rle_writer.h"
#include "formats/read/reading.h"
#include "formats/read/run_decoder.h"

namespace petri {
namespace {

class RleReader {
 public:
  explicit RleReader(Reading& reading) : reading_(reading) {}

  Pattern read() {
    reading_.for_each_leading_comment([&](const Line& line) { read_comment(line.text); });
    const char* const cells = read_head();
    if (!rule_.empty()) reading_.set_rule(rule_);
    return read_cells(reading_.text_from(cells));
  }

 private:
  // The header, which mail may have wrapped, and the comments under it. Returns where the cells
  // start.
  const char* read_head() {
    const char* cells = reading_.place().start;
    Lines lines(reading_.text_from(cells));
    while (const auto line = lines.next()) {
      if (line->fence_before) break;
      if (line->text.starts_with('#')) {
        read_comment(line->text);
        cells = end_of(line->text);
      } else if (starts_with_header_field(line->text)) {
        cells = read_header(line->text);
        if (cells != end_of(line->text)) break;
      } else if (!line->text.empty()) {
        break;
      }
    }
    return cells;
  }

  void read_comment(std::string_view line) {
    std::string_view rest = line;
    const std::string tag = lower_case(take_word(rest));
    std::string_view numbers = rest;
    const bool is_offset = take_integer(numbers) && take_integer(numbers) && numbers.empty();
    if (tag == "#cxrle") {
      read_extension(rest);
    } else if (tag == "#r" && !is_offset) {
      rule_ = trimmed(rest);
    } else if (line.starts_with("#RULE ") && has_mcell_notes_) {
      if (rule_.empty()) rule_ = trimmed(rest);
    } else if (!line.empty()) {
      has_mcell_notes_ |= line.starts_with("#GAME ");
      reading_.add_tagged_comment(line);
    }
  }

  void read_extension(std::string_view fields) {
    while (!fields.empty()) {
      if (take_prefix(fields, "pos")) {
        const char* const at = fields.data();
        const auto x = take_prefix(fields, "=") ? take_integer(fields) : std::nullopt;
        const auto y = take_prefix(fields, ",") ? take_integer(fields) : std::nullopt;
        if (!x || !y || !(fields.empty() || is_blank(fields.front()))) {
          reading_.fail(at, "expected a position such as Pos=-12,7, within about ±2^62");
        }
        position_ = {*x, *y};
        if (!CellRect::everything().contains(*position_)) reading_.fail_out_of_range(at);
      } else if (take_prefix(fields, "gen")) {
        take_prefix(fields, "=");
        reading_.set_generation(take_word(fields));
      } else {
        take_word(fields);
      }
    }
  }

  // Returns where the cells start: on the same line, if a chat program has joined the lines.
  const char* read_header(std::string_view line) {
    // A range rule's neighbourhood may be N#.
    std::size_t remark = line.find('#');
    if (remark != std::string_view::npos && lower_case(line.substr(0, remark)).ends_with(",n"))
      remark = line.find('#', remark + 1);
    if (remark != std::string_view::npos) reading_.pass_over(line.substr(remark));
    line = line.substr(0, remark);
    for (skip_blanks(line); !line.empty(); skip_blanks(line)) {
      if (take_prefix(line, ",") || take_prefix(line, ";")) continue;
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos && resembles_rle(line)) break;
      const char* const at = line.data();
      const std::string key = lower_case(trimmed(line.substr(0, equals)));
      const bool is_known = key == "x" || key == "y" || key == "rule" || is_display_key(key);
      // One that may be a mistyped rule is not passed over.
      const bool is_spare =
          !key.starts_with('r') &&
          key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos &&
          line.substr(0, line.find(',')).find('/') == std::string_view::npos;
      if (equals == std::string_view::npos || !(is_known || is_spare)) {
        reading_.fail(at, "expected a header such as 'x = 3, y = 3, rule = B3/S23'");
      }
      line.remove_prefix(equals + 1);
      if (key == "rule") {
        if (const std::string_view rule = take_rule(line); !rule.empty()) rule_ = rule;
        continue;
      }
      if (key != "x" && key != "y") {
        if (!is_known)
          reading_.warn_of_omission(
              at, fmt::format("the header's '{:.40}' means nothing to Petri", key));
        skip_blanks(line);
        const std::size_t end =
            line.starts_with('(') ? line.find(')') + 1 : line.find_first_of(",; \t");
        line.remove_prefix(std::min(end, line.size()));
        continue;
      }
      // The size only places a pattern on a board, so one that makes no sense does no harm.
      const std::int64_t value = take_integer(line).value_or(0);
      while (!line.empty() && is_digit(line.front())) line.remove_prefix(1);
      if (key == "x") size_.width = value;
      if (key == "y") size_.height = value;
    }
    return line.data();
  }

  // What Life32 adds to say how it showed the pattern.
  static bool is_display_key(std::string_view key) {
    return key == "h" || key == "v" || key == "skip" || key == "fps" || key == "color";
  }

  // A rule may hold commas and spaces itself.
  static std::string_view take_rule(std::string_view& line) {
    skip_blanks(line);
    std::size_t end = line.size();
    if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
      end = std::min(end, line.rfind(',', equals));
    } else if (line.find_first_of("$!") != std::string_view::npos) {
      end = std::min(end, line.find_first_of(" \t"));
    }
    std::string_view rule = line.substr(0, end);
    line.remove_prefix(end);
    while (rule.ends_with(',') || rule.ends_with(';')) rule.remove_suffix(1);
    return trimmed(rule);
  }

  CellPoint origin() const {
    const Topology& board = reading_.topology();
    if (position_ || board.is_plane()) return position_.value_or(CellPoint{});
    const CellSize room = board.rect().size();
    const bool fits = size_.width > 0 && size_.width <= room.width && size_.height > 0 &&
                      size_.height <= room.height;
    return CellRect::centred(fits ? size_ : board.size).corner();
  }

  Pattern read_cells(std::string_view text) {
    RunDecoder decoder(reading_, RunDecoder::Dialect::Rle, origin());
    const char* const end = end_of(text);
    const char* at = text.data();
    std::vector<std::string_view> comments;
    while ((at = decoder.decode({at, end})) != end && *at != '!') {
      const char* const start = std::max(reading_.line_start(at), text.data());
      Lines lines({start, end});
      Line line = lines.next().value();
      while (lines.rest().data() <= at) line = lines.next().value();
      if (line.fence_before) {
        reading_.look_for_another_pattern(line.start);
        reading_.pass_over(reading_.text_from(line.start));
        break;
      }
      if (at < line.text.data()) {
        at = line.text.data();
      } else if (at == line.text.data() && *at == '#') {
        comments.push_back(line.text);
        at = lines.rest().data();
      } else if (start != text.data() && is_closing_prose(line)) {
        reading_.pass_over(reading_.text_from(start));
        return read_cells({text.data(), start});  // Its first letters were taken for cells.
      } else {
        decoder.fail_at(at);
      }
    }
    for (const std::string_view comment : comments) reading_.add_tagged_comment(comment);
    if (at != end && *at == '!') {
      read_trailer(at + 1);
    } else {
      reading_.warn(at - (at[-1] == '\n'), "there is no closing '!'; the file may be cut short");
    }
    return decoder.build();
  }

  bool is_closing_prose(const Line& line) const {
    if (line.text.find(' ') == std::string_view::npos && line.text.ends_with('!') &&
        line.start[-2] != '\n') {
      return false;  // More likely a last few cells with a fault.
    }
    Lines lines(reading_.text_from(line.start));
    while (const auto later = lines.next()) {
      if (resembles_rle(later->text)) return false;
    }
    return true;
  }

  // Whatever follows the '!' is a comment, unless the pattern is quoted in a longer text.
  void read_trailer(const char* at) {
    if (reading_.look_for_another_pattern(at) != nullptr) return;
    Lines before({reading_.place().comments, reading_.place().start + 1});
    bool is_quoted = false;
    while (const auto line = before.next()) {
      is_quoted |= line->fence_before || (!line->text.empty() && !line->is_comment() &&
                                          line->text.data() != reading_.place().start);
    }
    Lines lines(reading_.text_from(at));
    while (const auto line = lines.next()) {
      if (line->fence_before) return reading_.pass_over(reading_.text_from(line->start));
      if (line->text.starts_with('#')) {
        reading_.add_tagged_comment(line->text);
      } else if (is_quoted) {
        reading_.pass_over(line->text);
      } else if (!line->text.empty()) {
        reading_.add_comment(line->text);
      }
    }
  }

  Reading& reading_;
  std::string_view rule_;
  std::optional<CellPoint> position_;
  CellSize size_;
  bool has_mcell_notes_ = false;
};

Pattern read_rle(Reading& reading) {
  return RleReader(reading).read();
}

}  // namespace

constinit const PatternFormat rle_format{
    .name = "RLE",
    .extensions = {".rle"},
    .is_header = is_rle_header,
    .resembles_cells = resembles_rle,
    .read = read_rle,
    .label = "RLE",
    .write = write_rle,
    .takes_parts = true,
};

}  // namespace petri
