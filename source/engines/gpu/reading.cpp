#include "engines/gpu/reading.h"

#include <algorithm>
#include <cstring>

#include "life/pattern_builder.h"

namespace petri::gpu {
namespace {

std::int64_t count_of(const CellRect& squares) {
  return squares.width * squares.height;
}

// Calls visit(a cell of the square, population) for the squares of 2^shrink cells a side that have
// cells in the piece.
template <typename Visit>
void count_piece(DeviceBoard& board, const CellRect& piece, int shrink, Visit visit) {
  // No board is larger, and the kernel's shifts can be no longer.
  shrink = std::min(shrink, 31);
  const CellRect squares = squares_over(piece, shrink);
  board.workspace().submit([&](Commands& commands) {
    commands.zero_scratch(count_of(squares));
    board.run(commands, Shader::Count, piece, {shrink}, count_of(squares_over(piece)));
    commands.fetch_scratch(count_of(squares));
  });
  const std::uint32_t* population = board.workspace().exchange().data();
  for (std::int64_t y = squares.y; y < squares.bottom(); ++y) {
    for (std::int64_t x = squares.x; x < squares.right(); ++x, ++population) {
      if (*population != 0) visit(CellPoint{x << shrink, y << shrink}, *population);
    }
  }
}

std::int64_t blocks_counted_at_once(DeviceBoard& board) {
  return std::min<std::int64_t>(board.quick_blocks(), std::ssize(board.workspace().exchange()));
}

void sample_from_afar(DeviceBoard& board, const Viewport& viewport,
                      std::span<std::uint8_t> texels) {
  std::vector<float> populations(viewport.texel_count());
  board.for_each_piece(viewport.cells(), blocks_counted_at_once(board), [&](const CellRect& piece) {
    count_piece(board, piece, viewport.shrink, [&](CellPoint cell, std::uint32_t population) {
      const CellPoint texel = viewport.texel_of(cell);
      populations[texel.y * viewport.width + texel.x] += static_cast<float>(population);
    });
  });
  shade_counts(populations, viewport.shrink, texels);
}

void sample_closely(DeviceBoard& board, const Viewport& viewport, std::span<std::uint8_t> texels) {
  std::fill_n(texels.begin(), viewport.texel_count(), 0);
  const std::span<const std::uint32_t> words = board.workspace().exchange();
  const int block_texels = Block::side >> viewport.shrink;
  const std::int64_t max_blocks = std::min<std::int64_t>(
      board.quick_blocks(), std::ssize(words) / (block_texels * ceil_div(block_texels, 4)));
  board.for_each_piece(viewport.cells(), max_blocks, [&](const CellRect& piece) {
    const CellRect squares = squares_over(piece, viewport.shrink);
    const std::int64_t row_words = ceil_div(squares.width, 4);
    board.workspace().submit([&](Commands& commands) {
      board.run(commands, Shader::Shade, piece, {viewport.shrink}, row_words * squares.height);
      commands.fetch_scratch(row_words * squares.height);
    });
    const CellPoint first = viewport.texel_of(piece.corner());
    for (std::int64_t row = 0; row < squares.height; ++row) {
      std::memcpy(&texels[(first.y + row) * viewport.width + first.x], &words[row * row_words],
                  squares.width);
    }
  });
}

// Gives each of `leaves` its cells, cut to the piece.
void read_blocks(DeviceBoard& board, const CellRect& piece, std::span<PlacedLeaf> leaves,
                 const Workers& workers) {
  const std::span<std::uint32_t> words = board.workspace().exchange();
  for (std::size_t at = 0; at < leaves.size(); ++at) {
    words[2 * at] = static_cast<std::uint32_t>(leaves[at].corner.x);
    words[2 * at + 1] = static_cast<std::uint32_t>(leaves[at].corner.y);
  }
  const std::int64_t blocks = std::ssize(leaves);
  board.workspace().submit([&](Commands& commands) {
    commands.send_scratch(2 * blocks);
    board.run(commands, Shader::Read, piece, {blocks}, blocks * Block::side);
    commands.fetch_scratch(blocks * block_record_words);
  });
  workers.for_each(leaves.size(), [&](std::size_t at, int) {
    Block block;
    std::memcpy(block.rows.data(), &words[2 * (blocks + at * Block::side)], sizeof(block.rows));
    leaves[at].leaf = PatternNode::leaf(std::move(block));
  });
}

}  // namespace

Survey survey_board(DeviceBoard& board) {
  constexpr std::size_t findings = 6;  // See survey.comp.
  const std::span<const std::uint32_t> found = board.workspace().exchange();
  Survey survey;
  board.for_each_piece(board.layout().rect(), board.quick_blocks(), [&](const CellRect& piece) {
    board.workspace().submit([&](Commands& commands) {
      commands.zero_scratch(findings);
      board.run(commands, Shader::Survey, piece, {}, count_of(squares_over(piece)));
      commands.fetch_scratch(findings);
    });
    if (found[0] == 0) return;
    survey.population += found[0];
    survey.blocks_with_cells += found[1];
    survey.bounds = survey.bounds.united(
        CellRect::spanning({~found[2], ~found[3]}, {found[4] - 1, found[5] - 1}));
  });
  return survey;
}

void sample_board(DeviceBoard& board, const Viewport& viewport, std::span<std::uint8_t> texels) {
  if (viewport.shrink > Block::level) return sample_from_afar(board, viewport, texels);
  sample_closely(board, viewport, texels);
}

// Only the blocks that have cells cross to main memory.
Pattern copy_area(DeviceBoard& board, const CellRect& area, const Workers& workers) {
  const std::size_t batch = board.workspace().exchange().size() / block_record_words;
  std::vector<PlacedLeaf> leaves;
  board.for_each_piece(area, blocks_counted_at_once(board), [&](const CellRect& piece) {
    std::size_t first = leaves.size();
    count_piece(board, piece, Block::level,
                [&](CellPoint corner, std::uint32_t) { leaves.push_back({corner}); });
    for (; first < leaves.size(); first += batch) {
      read_blocks(board, piece,
                  std::span(leaves).subspan(first, std::min(batch, leaves.size() - first)),
                  workers);
    }
  });
  return pattern_from_leaves(std::move(leaves));
}

std::vector<CellRect> squares_with_cells(DeviceBoard& board, int shrink) {
  const std::int64_t side = std::int64_t{1} << shrink;
  const CellRect whole = board.layout().rect();
  std::vector<CellRect> squares;
  board.for_each_piece(whole, blocks_counted_at_once(board), [&](const CellRect& piece) {
    count_piece(board, piece, shrink, [&](CellPoint corner, std::uint32_t) {
      squares.push_back(CellRect::at(corner, {side, side}).intersected(piece));
    });
  });
  return squares;
}

}  // namespace petri::gpu
