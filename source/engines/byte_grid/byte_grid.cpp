#include "engines/byte_grid/byte_grid.h"

#include <cstdint>
#include <cstring>
#include <optional>
#include <utility>

namespace petri {
namespace {

// A load is held up by a recent store to the same place in another 4 KiB page, so the second buffer
// starts some way round the page from the first.
constexpr std::int64_t aliasing_period_bytes = 4096;
constexpr std::int64_t buffer_stagger_bytes = 2048;

std::int64_t byte_row_stride(CellSize size, int reach) {
  return in_whole_vectors(size.width) + in_whole_vectors(2 * reach);
}

std::int64_t byte_buffer_bytes(CellSize size, int reach) {
  const std::int64_t bytes =
      in_whole_vectors(reach) + byte_row_stride(size, reach) * (size.height + 2 * reach);
  return ceil_div(bytes, aliasing_period_bytes) * aliasing_period_bytes + buffer_stagger_bytes;
}

}  // namespace

double ByteGrid::memory_bytes(CellSize size, int reach) {
  return 2 * static_cast<double>(byte_buffer_bytes(size, reach));
}

ByteGrid::ByteGrid(const Topology& topology, int reach)
    : size_(topology.size),
      pages_(2 * byte_buffer_bytes(size_, reach), Pages::Use::Dense),
      reach_(reach),
      rows_wrap_(topology.edges == Edges::Torus && topology.shift.y == 0 && reach <= size_.width) {
  const std::int64_t stride = byte_row_stride(size_, reach);
  current_ = {pages_.data() + in_whole_vectors(reach) + reach * stride, stride};
  next_ = {current_.origin + byte_buffer_bytes(size_, reach), stride};
  if (topology.edges == Edges::Dead) return;

  for (int depth = 0; depth < reach; ++depth) {
    add_ghost_runs(topology, {-reach, -1 - depth}, {1, 0}, size_.width + 2 * reach);
    add_ghost_runs(topology, {-reach, size_.height + depth}, {1, 0}, size_.width + 2 * reach);
    if (rows_wrap_) continue;
    add_ghost_runs(topology, {-1 - depth, 0}, {0, 1}, size_.height);
    add_ghost_runs(topology, {size_.width + depth, 0}, {0, 1}, size_.height);
  }
}

void ByteGrid::add_ghost_runs(const Topology& topology, CellPoint start, CellPoint step,
                              std::int64_t length) {
  const CellPoint corner = topology.rect().corner();
  const auto offset_of = [&](CellPoint cell) { return cell.y * current_.stride + cell.x; };
  GhostRun* run = nullptr;
  for (CellPoint ghost = start; length > 0; --length, ghost = ghost + step) {
    const std::optional<CellPoint> source = topology.fold(corner + ghost);
    if (!source) {
      run = nullptr;
      continue;
    }
    const std::ptrdiff_t cell = offset_of(*source - corner);
    if (run != nullptr && run->length == 1) run->cell_step = cell - run->cell;
    if (run == nullptr || cell != run->cell + run->length * run->cell_step) {
      run = &ghost_runs_.emplace_back(GhostRun{offset_of(ghost), offset_of(step), cell, 0, 0});
    }
    ++run->length;
  }
}

void ByteGrid::finish_rows(std::int64_t top, std::int64_t count) const {
  wrap_rows(next_.from({0, top}), count);
}

void ByteGrid::swap() {
  std::swap(current_, next_);
  copy_ghost_runs();
}

void ByteGrid::refresh_ghosts() const {
  wrap_rows(current_, size_.height);
  copy_ghost_runs();
}

void ByteGrid::wrap_rows(ByteRows rows, std::int64_t count) const {
  if (!rows_wrap_) return;
  const std::int64_t width = size_.width;
  for (std::int64_t y = 0; y < count; ++y) {
    std::uint8_t* const row = rows.row(y);
    if (reach_ == 1) {
      row[-1] = row[width - 1];
      row[width] = row[0];
    } else {
      std::memcpy(row - reach_, row + width - reach_, reach_);
      std::memcpy(row + width, row, reach_);
    }
  }
}

void ByteGrid::copy_ghost_runs() const {
  std::uint8_t* const origin = current_.origin;
  for (const GhostRun run : ghost_runs_) {
    if (run.ghost_step == 1 && run.cell_step == 1) {
      std::memcpy(origin + run.ghost, origin + run.cell, run.length);
      continue;
    }
    for (std::int64_t at = 0; at < run.length; ++at) {
      origin[run.ghost + at * run.ghost_step] = origin[run.cell + at * run.cell_step];
    }
  }
}

}  // namespace petri
