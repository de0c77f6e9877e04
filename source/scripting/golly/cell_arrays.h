#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "life/world.h"
#include "scripting/lua/call.h"

// The two kinds of array in which scripts hold cells and rectangles. Whatever reads one throws an
// Error that says what is wrong with it.
namespace petri {

// An argument that is {x, y, x, y...} or, if its length is odd, {x, y, state...} and perhaps a 0.
class CellArray {
 public:
  CellArray(const Call& call, int index)
      : call_(call), index_(index), length_(call.length(index)) {}

  bool has_states() const { return length_ % 2 == 1; }
  std::size_t size() const { return length_ / stride(); }

  // Calls visit(cell, state) for each, in order. A state is from 0 to 255.
  template <typename Visit>
  void for_each(Visit visit) const {
    std::array<std::int64_t, 384> values;
    const std::size_t step = stride();
    for (std::size_t first = 0, end = size() * step; first < end; first += values.size()) {
      const std::size_t count = std::min(values.size(), end - first);
      call_.read_integers(index_, first, std::span(values).first(count));
      for (std::size_t at = 0; at < count; at += step) {
        visit(CellPoint{values[at], values[at + 1]},
              step == 3 ? checked_state(values[at + 2], 256) : std::uint8_t{1});
      }
    }
  }

  // As cells of a board with this rule and these edges.
  Pattern pattern_for(const Rule& rule, const Topology& topology) const;

  static std::uint8_t checked_state(std::int64_t state, int states) {
    if (state < 0 || state >= states) refuse_state(state, states);
    return static_cast<std::uint8_t>(state);
  }

 private:
  [[noreturn]] static void refuse_state(std::int64_t state, int states);
  std::size_t stride() const { return has_states() ? 3 : 2; }

  const Call& call_;
  int index_;
  std::size_t length_;
};

// Makes a result of exactly so many cells.
class CellArrayWriter {
 public:
  CellArrayWriter(Call& call, double cells, bool has_states);

  void add(CellPoint cell, std::uint8_t state) {
    call_.append(cell.x);
    call_.append(cell.y);
    if (has_states_) call_.append(state);
  }
  // Returns how many results that is.
  int finish();

 private:
  Call& call_;
  bool has_states_;
  bool needs_padding_;
};

// The six arguments x0, y0, axx, axy, ayx, ayy, of which any may be left out.
class CellTransform {
 public:
  CellTransform() = default;
  CellTransform(const Call& call, int first_index);

  // It wraps as Lua's own arithmetic does.
  CellPoint operator()(CellPoint cell) const {
    const auto x = static_cast<std::uint64_t>(cell.x);
    const auto y = static_cast<std::uint64_t>(cell.y);
    return {static_cast<std::int64_t>(terms_[0] + x * terms_[2] + y * terms_[3]),
            static_cast<std::int64_t>(terms_[1] + x * terms_[4] + y * terms_[5])};
  }

 private:
  std::array<std::uint64_t, 6> terms_{0, 0, 1, 0, 0, 1};
};

// Row by row from the top, which scripts count on.
int give_cells(Call& call, const Pattern& cells, bool has_states,
               const CellTransform& transform = {});

// Nothing for {}.
std::optional<CellRect> rectangle_of(const Call& call, int index);
// The same, for one that must lie on the board.
std::optional<CellRect> rectangle_on_board(const Call& call, int index, const Topology& topology);
int give_rectangle(Call& call, const CellRect& area);

[[noreturn]] void refuse_cell_off_board(CellPoint cell, const Topology& topology);

}  // namespace petri
