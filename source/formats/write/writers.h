#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "base/checkpoint.h"
#include "formats/write/text_sink.h"
#include "life/world.h"

namespace petri {

// One for each PatternFormat. They leave out in silence what their format cannot hold.
void write_rle(TextSink& sink, const World& world, const PatternInfo& info,
               const Checkpoint& checkpoint);
void write_plaintext(TextSink& sink, const Pattern& cells, const PatternInfo& info,
                     const Checkpoint& checkpoint);
void write_life_106(TextSink& sink, const Pattern& cells, const Checkpoint& checkpoint);
void write_macrocell(TextSink& sink, const World& world, const PatternInfo& info,
                     const Checkpoint& checkpoint);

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
