#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "formats/patterns/mcell_games.h"
#include "formats/read/reading.h"
#include "formats/read/run_decoder.h"

namespace petri {
namespace {

class MCellReader {
 public:
  explicit MCellReader(Reading& reading) : reading_(reading) {}

  Pattern read() {
    reading_.for_each_line(
        "a line that starts with #", [&](const Line& line) { read_line(line.text); },
        CharacterSet(""), [&](const Line&) { return open_ == Open::Note; });
    apply_rule();
    if (rows_.empty()) reading_.warn("there is no #L line of cells; the file may be cut short");
    using Dialect = RunDecoder::Dialect;
    RunDecoder decoder(reading_, reading_.states() == 2 ? Dialect::MCellAges : Dialect::MCell, {});
    for (const std::string_view row : rows_) {
      const char* const stop = decoder.decode(row);
      if (stop != end_of(row) && *stop != '!') decoder.fail_at(stop);
    }
    return placed_on_board(decoder.build());
  }

 private:
  // What a line without a tag goes on with, as when a mail program has folded a long one.
  enum class Open { Nothing, Note, Cells };

  void read_line(std::string_view line) {
    if (line.empty()) {
      if (open_ == Open::Cells) open_ = Open::Nothing;
    } else if (line.starts_with('#')) {
      open_ = Open::Nothing;
      read_tagged_line(line);
    } else if (open_ == Open::Cells && resembles_rle(line)) {
      add_row(line);
    } else if (open_ == Open::Note && !(resembles_rle(line) && split(line, " ").size() == 1)) {
      reading_.add_comment(line);
    } else {
      reading_.fail(line.data(), "expected #L before these cells");
    }
  }

  void add_row(std::string_view row) {
    reading_.spend_memory(2 * sizeof(std::string_view));
    rows_.push_back(row);
    open_ = Open::Cells;
  }

  // After the cells, text without a tag is more likely to be the rest of a letter.
  void open_note() { open_ = rows_.empty() ? Open::Note : Open::Nothing; }

  void read_tagged_line(std::string_view line) {
    std::string_view rest = line;
    const std::string tag = lower_case(take_word(rest));
    skip_blanks(rest);
    if (tag == "#l") {
      add_row(rest);
    } else if (tag == "#d") {
      reading_.add_labelled_comment(line.substr(2));
      open_note();
    } else if (tag == "#game") {
      game_ = rest;
    } else if (tag == "#rule") {
      add_rule_line(line, rest);
    } else if (tag == "#golly") {
      golly_rule_ = rest;
    } else if (tag == "#wrap") {
      wraps_ = rest != "0";
    } else if (tag == "#board") {
      read_board(rest);
    } else if (tag == "#n" || tag == "#o" || tag == "#c") {
      reading_.add_tagged_comment(line);
      open_note();
    } else if (tag != "#mcell") {
      reading_.pass_over(line);
    }
  }

  // The games with long rules spread them over several lines.
  void add_rule_line(std::string_view line, std::string_view piece) {
    whole_rule_ += piece;
    if (rule_.empty()) {
      rule_ = piece;
    } else if (second_rule_line_.empty()) {
      second_rule_line_ = line;
    }
  }

  void read_board(std::string_view text) {
    const char* const at = text.data();
    const std::int64_t width = take_integer(text).value_or(0);
    const std::int64_t height = take_prefix(text, "x") ? take_integer(text).value_or(0) : 0;
    if (std::min(width, height) < 1 || std::max(width, height) > Topology::max_side ||
        !text.empty()) {
      reading_.fail(at, fmt::format("expected a board such as 200x100, with sides from 1 to {}",
                                    format_count(Topology::max_side)));
    }
    board_ = {width, height};
  }

  void apply_rule() {
    if (golly_rule_.empty() && !has_usual_spelling(game_) && lower_case(rule_) != "wireworld") {
      reading_.set_rule(game_.data(), [&] { return rule_of_mcell_game(game_, whole_rule_); });
    } else {
      reading_.pass_over(second_rule_line_);
      const std::string_view rule = golly_rule_.empty() ? rule_ : golly_rule_;
      if (!rule.empty()) reading_.set_rule(rule);
    }
    if (board_) {
      reading_.set_topology(wraps_ ? Topology::torus(*board_) : Topology::dead_edges(*board_));
    }
  }

  Pattern placed_on_board(const Pattern& cells) const {
    if (!board_ || cells.empty()) return cells;
    const CellSize size = cells.bounds().size();
    return cells.translated(
        CellRect::centred(*board_).corner() +
        CellPoint{(board_->width + 1 - size.width) / 2, (board_->height + 1 - size.height) / 2});
  }

  Reading& reading_;
  std::string_view game_;
  std::string_view rule_;  // On the first #RULE line.
  std::string_view second_rule_line_;
  std::string whole_rule_;
  std::string_view golly_rule_;
  std::optional<CellSize> board_;
  bool wraps_ = false;
  Open open_ = Open::Nothing;
  std::vector<std::string_view> rows_;
};

Pattern read_mcell(Reading& reading) {
  return MCellReader(reading).read();
}

bool is_mcell_header(std::string_view line) {
  return take_prefix(line, "#mcell") || take_prefix(line, "#game ");
}

bool resembles_mcell(std::string_view line) {
  return take_prefix(line, "#l ") || resembles_rle(line);
}

}  // namespace

constinit const PatternFormat mcell_format{
    .name = "MCell",
    .extensions = {".mcl", ".l"},
    .is_header = is_mcell_header,
    .resembles_cells = resembles_mcell,
    .read = read_mcell,
};

}  // namespace petri
