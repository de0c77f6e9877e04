#include "engines/gpu/device_board.h"

#include <fmt/format.h>

#include "base/text.h"
#include "engines/limits.h"

namespace petri::gpu {
namespace {

Layout layout_that_fits(const Device& device, CellSize size, std::uint64_t budget_bytes) {
  const Layout layout(size, device.traits().max_buffer_bytes);
  const std::string what = fmt::format("a {}x{} board", size.width, size.height);
  require_budget(layout.board_bytes(), budget_bytes, what);
  const auto free_bytes = static_cast<double>(device.free_bytes());
  if (layout.board_bytes() > free_bytes) {
    throw MemoryError(fmt::format("{} needs {} and {} has {} free; try a smaller size", what,
                                  format_bytes(layout.board_bytes()), device.traits().name,
                                  format_bytes(free_bytes)));
  }
  if (!layout.fits_buffers()) {
    throw MemoryError(fmt::format("{} is too wide for the buffers of {}; try a narrower one", what,
                                  device.traits().name));
  }
  return layout;
}

// Room for a byte a cell, up to a screenful. The least is room for many passes' flags.
std::size_t scratch_words_for(CellSize size) {
  const double blocks = squares_over(CellRect::at({}, size)).size().area();
  return static_cast<std::size_t>(std::clamp(blocks, 4.0, 1024.0)) * Block::side * Block::side / 4;
}

}  // namespace

CellRect squares_over(const CellRect& area, int shrink) {
  return CellRect::spanning({area.x >> shrink, area.y >> shrink},
                            {(area.right() - 1) >> shrink, (area.bottom() - 1) >> shrink});
}

DeviceBoard::DeviceBoard(const std::shared_ptr<Device>& device, CellSize size,
                         std::uint64_t budget_bytes)
    : layout_(layout_that_fits(*device, size, budget_bytes)),
      workspace_(device, scratch_words_for(size)) {
  for (int band = 0; band < layout_.bands(); ++band) {
    const std::uint64_t bytes = layout_.band_bytes(band);
    buffers_.push_back({workspace_.add_buffer(bytes), workspace_.add_buffer(bytes)});
    for (const Workspace::Buffer copy : buffers_.back()) zero(copy, bytes);
  }
}

void DeviceBoard::zero(Workspace::Buffer target, std::uint64_t bytes) {
  const std::uint64_t quick_bytes = quick_blocks() * sizeof(Block::rows);
  for (std::uint64_t first = 0; first < bytes; first += quick_bytes) {
    workspace_.submit([&](Commands& commands) {
      commands.zero(target, first, std::min(quick_bytes, bytes - first));
    });
  }
}

// No more than 2^30 cells, so that the kernels can count them in 32 bits.
std::int64_t DeviceBoard::quick_blocks() const {
  return workspace_.traits().is_software ? 1 << 13 : 1 << 18;
}

void DeviceBoard::for_each_piece(const CellRect& area, std::int64_t max_blocks,
                                 const std::function<void(const CellRect&)>& visit) const {
  const CellRect on_board = area.intersected(layout_.rect());
  if (on_board.empty()) return;
  const CellRect blocks = squares_over(on_board);
  const std::int64_t across = std::min(blocks.width, max_blocks);
  const CellSize size{across * Block::side, max_blocks / across * Block::side};
  for (std::int64_t y = blocks.y * Block::side; y < on_board.bottom();) {
    const CellRect in_band = on_board.intersected(layout_.band_rect(layout_.band_of(y)));
    for (std::int64_t x = blocks.x * Block::side; x < on_board.right(); x += size.width)
      visit(in_band.intersected(CellRect::at({x, y}, size)));
    y = std::min(y + size.height, in_band.bottom());
  }
}

std::vector<std::int32_t> DeviceBoard::all_arguments(
    const CellRect& piece, std::initializer_list<std::int64_t> arguments) const {
  std::vector<std::int32_t> all;
  const auto add = [&](std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) all.push_back(static_cast<std::int32_t>(value));
  };
  add({layout_.rect().width, layout_.rect().height, layout_.row_strips(),
       layout_.band_rect(layout_.band_of(piece.y)).y, piece.x, piece.y, piece.right(),
       piece.bottom()});
  add(arguments);
  return all;
}

void DeviceBoard::run(Commands& commands, Shader shader, const CellRect& piece,
                      std::initializer_list<std::int64_t> arguments,
                      std::int64_t invocations) const {
  const Workspace::Buffer front = buffer(layout_.band_of(piece.y));
  commands.run({shader}, front, front, all_arguments(piece, arguments), invocations);
}

void DeviceBoard::run_across(Commands& commands, const Kernel& kernel, bool from_back,
                             const CellRect& piece, std::initializer_list<std::int64_t> arguments,
                             std::int64_t invocations) const {
  const int band = layout_.band_of(piece.y);
  commands.run(kernel, buffer(band, from_back), buffer(band, !from_back),
               all_arguments(piece, arguments), invocations);
}

}  // namespace petri::gpu
