#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <vector>

#include "engines/gpu/device.h"
#include "engines/gpu/layout.h"

namespace petri::gpu {

using Commands = Workspace::Commands;

// The squares of 2^shrink cells a side that an area meets, in a grid through the top left.
CellRect squares_over(const CellRect& area, int shrink = Block::level);

// The two copies of a board on a device, of which the front one has the cells. Rows and columns are
// counted from the board's top left.
class DeviceBoard {
 public:
  // An empty one. Throws a MemoryError with the figures if it does not fit.
  DeviceBoard(const std::shared_ptr<Device>& device, CellSize size, std::uint64_t budget_bytes);

  const Layout& layout() const { return layout_; }
  Workspace& workspace() { return workspace_; }

  Workspace::Buffer buffer(int band, bool is_back = false) const {
    return buffers_[band][front_is_second_ != is_back ? 1 : 0];
  }
  void swap_copies() { front_is_second_ = !front_is_second_; }

  // How many blocks the device can read in a few milliseconds.
  std::int64_t quick_blocks() const;
  // Cuts the part of `area` that is on the board into pieces, along the lines between blocks. Each
  // is in one band, and meets at most `max_blocks`.
  void for_each_piece(const CellRect& area, std::int64_t max_blocks,
                      const std::function<void(const CellRect& piece)>& visit) const;

  // Runs a kernel that works on the front copy in place. The piece is within one band, and
  // `arguments` are those that follow PIECE_ARGUMENTS.
  void run(Commands& commands, Shader shader, const CellRect& piece,
           std::initializer_list<std::int64_t> arguments, std::int64_t invocations) const;
  // The same for one that reads one copy and writes the other.
  void run_across(Commands& commands, const Kernel& kernel, bool from_back, const CellRect& piece,
                  std::initializer_list<std::int64_t> arguments, std::int64_t invocations) const;

 private:
  std::vector<std::int32_t> all_arguments(const CellRect& piece,
                                          std::initializer_list<std::int64_t> arguments) const;
  void zero(Workspace::Buffer target, std::uint64_t bytes);

  Layout layout_;
  Workspace workspace_;
  std::vector<std::array<Workspace::Buffer, 2>> buffers_;  // By band.
  bool front_is_second_ = false;
};

}  // namespace petri::gpu
