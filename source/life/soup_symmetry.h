#pragma once

#include <span>
#include <string>
#include <string_view>

#include "life/soup.h"

namespace petri {

// A symmetry that a soup can be given, under Catagolue's name for it. The name ends in the number
// of cells at the centre: 1, 2 for the middle of an edge, or 4 for a corner.
struct SoupSymmetry {
  enum class Group {
    None,
    HalfTurn,
    QuarterTurn,
    Mirror,  // Top to bottom.
    Diagonal,
    TwoMirrors,
    TwoDiagonals,
    All
  };
  enum class Side { Any, Odd, Even };

  std::string_view name = "C1";
  Group group = Group::None;
  Side width = Side::Any;
  Side height = Side::Any;

  // C1, which is no symmetry, comes first.
  static std::span<const SoupSymmetry> all();
  // In any case of letters. Throws an Error that lists them.
  static SoupSymmetry named(std::string_view text);

  friend bool operator==(const SoupSymmetry&, const SoupSymmetry&) = default;

  bool is_none() const { return group == Group::None; }
  // Such as "a quarter turn about a cell".
  std::string description() const;
  // The size at which its random part is about 16x16.
  CellSize usual_size() const;
  // The largest size within `room` that it can have. It may be empty.
  CellSize fitted(CellSize room) const;
  // A soup of that size, in the middle of `area`. With no symmetry it is soup.pattern(area).
  // Throws MemoryError or Cancelled.
  Pattern pattern(const Soup& soup, const CellRect& area, const Checkpoint& checkpoint = {}) const;
};

}  // namespace petri
