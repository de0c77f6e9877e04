#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/geometry.h"

namespace petri {

// What lies past the edge of the board. `None` is the unbounded plane.
enum class Edges { None, Dead, Torus, KleinBottle, CrossSurface, Sphere };

// The board's size and how its edges are joined. The default is the plane.
struct Topology {
  static constexpr std::int64_t max_side = 2'000'000'000;

  Edges edges = Edges::None;
  // One side of a torus or of dead edges may be 0, which is endless. That makes a tube.
  CellSize size;
  // Crossing the bottom edge adds shift.x to x, and crossing the right edge adds shift.y to y.
  CellPoint shift;
  // Of a Klein bottle: whether the twisted pair of edges is top and bottom, or left and right.
  bool twists_top_and_bottom = false;

  static Topology plane() { return {}; }
  static Topology torus(CellSize size) { return {.edges = Edges::Torus, .size = size}; }
  static Topology dead_edges(CellSize size) { return {.edges = Edges::Dead, .size = size}; }
  // Reads what follows the colon in a rule, such as "T30,20". Throws an Error that quotes it.
  static Topology parse(std::string_view suffix);

  friend bool operator==(const Topology&, const Topology&) = default;

  // ":T30,20", as Golly writes it. Empty for the plane.
  std::string suffix() const;
  // It is exactly one of these three.
  bool is_plane() const { return edges == Edges::None; }
  bool is_tube() const { return !is_plane() && (size.width == 0) != (size.height == 0); }
  bool is_bounded() const { return !is_plane() && !is_tube(); }

  bool is_plain_torus() const {
    return edges == Edges::Torus && shift == CellPoint{} && !is_tube();
  }
  // Every cell of the board.
  CellRect rect() const {
    if (is_plane()) return CellRect::everything();
    if (!is_tube()) return CellRect::centred(size);
    constexpr std::int64_t endless = CellRect::everything().width;
    return CellRect::centred(
        {size.width == 0 ? endless : size.width, size.height == 0 ? endless : size.height});
  }

  // Where grids of texels start: the board's top left, or 0 along an endless side.
  CellPoint origin() const { return is_plane() ? CellPoint{} : CellRect::centred(size).corner(); }

  // The board cell that stands at `cell`, if any. On a plain torus or a tube `cell` may be
  // anywhere; with other joined edges, as far outside the board as a rule reaches.
  std::optional<CellPoint> fold(CellPoint cell) const;
};

}  // namespace petri
