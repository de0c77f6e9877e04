#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "base/error.h"
#include "formats/pattern_formats.h"
#include "formats/write/text_sink.h"
#include "life/parts.h"
#include "life/world.h"

namespace petri {

// One file being written, and what several writers do alike.
struct Writing {
  TextSink& sink;
  const BoardSource& source;
  const World& world;  // See PatternFormat::takes_parts.
  PatternInfo info;
  const Checkpoint& checkpoint;
  // Whether the rule's name alone would not find it again, so that its file must go along.
  bool needs_rule_file;
  std::optional<CellRect> frame;  // See framed_rle.
  std::vector<std::string> warnings;

  // For a format that writes every cell out, where a shared tree may stand for more than any disk
  // holds. Throws TooLargeToWrite.
  void require_flat_size() const { require_flat_size(world.cells); }
  void require_flat_size(const Pattern& part) const;
  void warn_beyond_golly_reach();

  // For a format with no rule, board, generation or states. Warns of all that is lost. If the
  // format has no position either, the labels in `info` move to where the cells will open.
  Pattern live_cells_alone(const PatternFormat& format);
};

// "Life 1.06 cannot hold the rule (B2/S) or comments". Nothing if the format keeps it all.
std::optional<std::string> loss_in(const PatternFormat& format, const World& world,
                                   const PatternInfo& info);

// What starts each line of a format's description.
struct InfoTags {
  std::string_view name = "#N ";
  std::string_view author = "#O ";
  std::string_view comment = "#C ";
};
void write_info(TextSink& sink, const PatternInfo& info, const InfoTags& tags = {});

struct BlockInRow {
  std::int64_t x;
  const Block* block;
};

// Visits each row of cells that is not empty, from the top. `blocks` are those that it crosses,
// from the left, and `row` is its index in them.
using RowVisitor = std::function<void(std::int64_t y, int row, std::span<const BlockInRow> blocks)>;
void for_each_row(const Pattern& cells, const Checkpoint& checkpoint, const RowVisitor& visit);

}  // namespace petri
