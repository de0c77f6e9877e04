#include "engines/gpu/writing.h"

#include <cstring>

namespace petri::gpu {
namespace {

// Blends in the blocks that are waiting in the exchange, all of which lie in `area`.
void paste_waiting(DeviceBoard& board, std::int64_t blocks, const CellRect& area, Blend blend) {
  const Layout& layout = board.layout();
  const CellRect rows = area.intersected(layout.rect());
  board.workspace().submit([&](Commands& commands) {
    commands.send_scratch(blocks * block_record_words);
    for (int band = layout.band_of(rows.y); band <= layout.band_of(rows.bottom() - 1); ++band) {
      board.run(commands, Shader::Paste, layout.band_rect(band), {blocks, static_cast<int>(blend)},
                blocks * Block::side);
    }
  });
}

// One for each strip of each row.
std::int64_t strip_invocations(const CellRect& piece) {
  return (ceil_div(piece.right(), strip_cells) - piece.x / strip_cells) * piece.height;
}

}  // namespace

void paste_cells(DeviceBoard& board, const Pattern& cells, Blend blend) {
  const std::span<std::uint32_t> words = board.workspace().exchange();
  std::int64_t waiting = 0;
  CellRect waiting_area;
  cells.for_each_block([&](CellPoint corner, const Block& block) {
    if (waiting == std::ssize(words) / block_record_words)
      paste_waiting(board, std::exchange(waiting, 0), std::exchange(waiting_area, {}), blend);
    std::uint32_t* const record = &words[waiting++ * block_record_words];
    record[0] = static_cast<std::uint32_t>(corner.x);
    record[1] = static_cast<std::uint32_t>(corner.y);
    std::memcpy(record + 2, block.rows.data(), sizeof(block.rows));
    waiting_area = waiting_area.united(CellRect::at(corner, {Block::side, Block::side}));
  });
  if (waiting > 0) paste_waiting(board, waiting, waiting_area, blend);
}

void fill_area(DeviceBoard& board, const CellRect& area, const Soup& soup,
               const Checkpoint& checkpoint) {
  // Making a block takes about this many times as long as reading one.
  constexpr int cost = 16;
  const auto half = [](std::uint64_t word, int index) -> std::int64_t {
    return static_cast<std::uint32_t>(word >> 32 * index);
  };
  double filled_cells = 0;
  board.for_each_piece(area, board.quick_blocks() / cost, [&](const CellRect& piece) {
    checkpoint.throw_if_stopped(filled_cells / area.size().area());
    board.workspace().submit([&](Commands& commands) {
      board.run(commands, Shader::Fill, piece,
                {half(soup.key(), 0), half(soup.key(), 1), half(soup.threshold(), 0),
                 half(soup.threshold(), 1), soup.density() >= 1 ? 1 : 0},
                strip_invocations(piece));
    });
    filled_cells += piece.size().area();
  });
}

void toggle_cells(DeviceBoard& board, const Tiling& tiling, const Checkpoint& checkpoint) {
  const std::span<std::uint32_t> words = board.workspace().exchange();
  const std::size_t bytes = tiling.words().size_bytes();
  if (bytes > words.size_bytes()) throw Error("the tiling is too large for the gpu engine");
  std::memcpy(words.data(), tiling.words().data(), bytes);
  board.workspace().submit([&](Commands& commands) { commands.send_scratch(bytes / 4); });
  const CellRect all = board.layout().rect();
  const TilingAxis& x = tiling.across();
  const TilingAxis& y = tiling.down();
  board.for_each_piece(all, board.quick_blocks(), [&](const CellRect& piece) {
    checkpoint.throw_if_stopped(static_cast<double>(piece.y) / static_cast<double>(all.height));
    board.workspace().submit([&](Commands& commands) {
      board.run(commands, Shader::Toggle, piece,
                {x.period, x.margin, x.repeats, x.shift, y.period, y.margin, y.repeats, y.shift,
                 2 * tiling.row_words()},
                strip_invocations(piece));
    });
  });
}

}  // namespace petri::gpu
