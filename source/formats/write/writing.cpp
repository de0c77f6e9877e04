#include "formats/write/writing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/text.h"
#include "formats/limits.h"
#include "formats/script/script_changes.h"
#include "formats/spoken_list.h"
#include "formats/text_encoding.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

// A pattern file is often shown in a terminal, which control characters other than tab could drive.
void write_printable(TextSink& sink, std::string_view text) {
  for (std::size_t tab = 0; (tab = text.find('\t')) != std::string_view::npos;
       text.remove_prefix(tab + 1)) {
    sink.write(one_line(text.substr(0, tab), ' ') + '\t');
  }
  sink.write(one_line(text, ' '));
}

// Text that has line ends, or is too long for Golly's line buffer, goes on as a comment.
void write_tagged(TextSink& sink, std::string_view tag, std::string_view text,
                  std::string_view next_tag) {
  constexpr std::size_t max_line_bytes = 4000;
  do {
    std::size_t length = std::min({text.find_first_of("\r\n"), text.size(), max_line_bytes});
    // A script is read a word at a time, over any number of lines.
    if (const std::size_t space = text.rfind(' ', length);
        length == max_line_bytes && length < text.size() && space != std::string_view::npos &&
        space > 0)
      length = space;
    for (int back = 0; back < 3 && length > 1 && length < text.size(); ++back) {
      length -= continues_utf8_character(text[length]);
    }
    if (length == 0 && tag.ends_with(' ')) tag.remove_suffix(1);
    sink.write(tag);
    write_printable(sink, text.substr(0, length));
    sink.write("\n");
    text.remove_prefix(length);
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    tag = next_tag;
  } while (!text.empty());
}

class RowWalk {
 public:
  struct Square {
    std::int64_t x;
    const PatternNode* node;
  };

  RowWalk(double block_count, const Checkpoint& checkpoint, const RowVisitor& visit)
      : block_count_(block_count), checkpoint_(checkpoint), visit_(visit) {}

  // `squares` are all those of one level whose top is at `y`, from the left.
  void walk(const std::vector<Square>& squares, std::int64_t y) {
    if (squares.empty()) return;
    const int level = squares.front().node->level();
    if (level == Block::level) return walk_blocks(squares, y);
    for (const int west : {0, 2}) {
      std::vector<Square> half;
      for (const Square& square : squares) {
        for (const int quadrant : {west, west + 1}) {
          const PatternNode* const child = square.node->children()[quadrant].get();
          if (child == nullptr) continue;
          half.push_back({quadrant_corner({square.x, y}, level, quadrant).x, child});
        }
      }
      walk(half, quadrant_corner({0, y}, level, west).y);
    }
  }

 private:
  void walk_blocks(const std::vector<Square>& squares, std::int64_t y) {
    std::vector<BlockInRow> blocks;
    blocks.reserve(squares.size());
    for (const Square& square : squares) blocks.push_back({square.x, &square.node->block()});
    for (int row = 0; row < Block::side; ++row) {
      const auto has_cells = [&](const BlockInRow& at) { return at.block->rows[row] != 0; };
      if (std::ranges::any_of(blocks, has_cells)) visit_(y + row, row, blocks);
      words_ += blocks.size();
      if (words_ < next_report_) continue;
      next_report_ = words_ + (1 << 13);
      checkpoint_.throw_if_stopped(static_cast<double>(words_) / Block::side / block_count_);
    }
  }

  double block_count_;
  const Checkpoint& checkpoint_;
  const RowVisitor& visit_;
  std::uint64_t words_ = 0;
  std::uint64_t next_report_ = 0;
};

}  // namespace

void Writing::require_flat_size(const Pattern& part) const {
  if (part.block_count() <= static_cast<double>(max_flat_blocks)) return;
  throw TooLargeToWrite(fmt::format("{} cells are too many to write out one by one; save as .mc",
                                    format_count(source.population())));
}

void Writing::warn_beyond_golly_reach() {
  constexpr std::int64_t reach = 1'000'000'000;
  if (CellRect{-reach, -reach, 2 * reach + 1, 2 * reach + 1}.contains(source.bounds())) return;
  warnings.emplace_back(
      "Golly cannot open this format with cells beyond ±1,000,000,000; it can open .mc");
}

std::optional<std::string> loss_in(const PatternFormat& format, const World& world,
                                   const PatternInfo& info) {
  const PatternFormat::Kept& kept = format.keeps;
  std::vector<std::string> lost;
  if (!kept.world) {
    if (world.rule != Rule()) lost.push_back(fmt::format("the rule ({})", world.rule.name()));
    if (!world.topology.is_plane())
      lost.push_back(fmt::format("the board ({})", world.topology.suffix()));
    if (world.cells.max_state() > 1)
      lost.emplace_back(world.rule.colour_of(1) ? "the cells' states" : "dying cells");
  }
  if (!kept.position && world.cells.bounds().corner() != CellPoint{})
    lost.emplace_back("the position");
  if (!kept.world && world.generation != 0) lost.emplace_back("the generation");
  if (!kept.description) {
    if (!info.name.empty()) lost.emplace_back("the name");
    if (!info.author.empty()) lost.emplace_back("the author");
    if (!info.comments.empty()) lost.emplace_back("comments");
  }
  if (lost.empty()) return std::nullopt;
  // The name of Life 1.06's format includes 1.05, which is only read.
  const std::string_view name =
      lower_case(format.label) == format.name ? format.name : format.label;
  return fmt::format("{} cannot hold {}", name, spoken_list(lost, "or"));
}

Pattern Writing::live_cells_alone(const PatternFormat& format) {
  const Pattern& cells = world.cells;
  if (const std::optional<std::string> loss = loss_in(format, world, info))
    warnings.push_back(*loss + "; .rle and .mc keep everything");
  // A dying cell written as a live one would change more than leaving it out does.
  const auto alive = [&](std::uint8_t state) -> std::uint8_t { return world.rule.is_alive(state); };
  Pattern live = cells.max_state() <= 1 ? cells : with_states(cells, alive);
  if (!format.keeps.position) move_annotations(info, CellPoint{} - live.bounds().corner());
  return live;
}

void write_info(TextSink& sink, const PatternInfo& info, const InfoTags& tags) {
  if (!info.name.empty()) write_tagged(sink, tags.name, info.name, tags.comment);
  if (!info.author.empty()) write_tagged(sink, tags.author, info.author, tags.comment);
  for (const std::string& line : info.comments)
    write_tagged(sink, tags.comment, line, tags.comment);
}

void for_each_row(const Pattern& cells, const Checkpoint& checkpoint, const RowVisitor& visit) {
  if (cells.empty()) return;
  RowWalk(cells.block_count(), checkpoint, visit)
      .walk({{cells.origin().x, cells.root().get()}}, cells.origin().y);
}

}  // namespace petri
