#pragma once

#include <cstdint>
#include <string>

#include "life/soup_symmetry.h"

namespace petri {

// What the soups of a search are like.
struct SoupStyle {
  static constexpr std::int64_t max_side = 256;

  SoupSymmetry symmetry;
  CellSize size = symmetry.usual_size();  // The symmetry may take a little off.
  double density = 0.5;

  friend bool operator==(const SoupStyle&, const SoupStyle&) = default;

  // "31x31, D8_1, 50%", without a symmetry that is none.
  std::string text() const;
};

// The soup of a search that has this number, from 1 up. Users open these again by number, so the
// cells must never change.
Pattern numbered_soup(std::uint64_t seed, std::uint64_t number, const SoupStyle& style = {});

std::string numbered_soup_name(std::uint64_t seed, std::uint64_t number,
                               const SoupStyle& style = {});

}  // namespace petri
