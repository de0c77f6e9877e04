#pragma once

#include <algorithm>
#include <cstdint>

namespace petri {

// No cell lies further from the origin than this, so every width and difference fits in 64 bits.
inline constexpr std::int64_t max_coordinate = (std::int64_t{1} << 62) - 1;

// Division and remainder that round toward minus infinity. `divisor` is positive.
constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}
constexpr std::int64_t floor_mod(std::int64_t value, std::int64_t divisor) {
  return value % divisor + (value % divisor < 0 ? divisor : 0);
}
// The least move that leads to the same place round a ring.
constexpr std::int64_t shortest_way(std::int64_t way, std::int64_t ring) {
  return floor_mod(way % ring + ring / 2, ring) - ring / 2;
}
constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t divisor) {
  return value / divisor + (value % divisor > 0 ? 1 : 0);
}

// A cell, or an offset in cells. x grows right and y grows down.
struct CellPoint {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend constexpr bool operator==(CellPoint, CellPoint) = default;
  friend constexpr CellPoint operator+(CellPoint a, CellPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr CellPoint operator-(CellPoint a, CellPoint b) { return {a.x - b.x, a.y - b.y}; }
};

struct CellPointHash {
  std::size_t operator()(CellPoint point) const noexcept {
    const std::uint64_t mixed = static_cast<std::uint64_t>(point.x) * 0x9E3779B97F4A7C15U +
                                static_cast<std::uint64_t>(point.y) * 0xC2B2AE3D27D4EB4FU;
    return mixed ^ (mixed >> 32);
  }
};

struct CellSize {
  std::int64_t width = 0;
  std::int64_t height = 0;

  friend constexpr bool operator==(CellSize, CellSize) = default;
  constexpr double area() const { return static_cast<double>(width) * static_cast<double>(height); }
};

// right() and bottom() are the first column and row outside.
struct CellRect {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;

  static constexpr CellRect at(CellPoint corner, CellSize size) {
    return {corner.x, corner.y, size.width, size.height};
  }
  // Placed as Golly places a board.
  static constexpr CellRect centred(CellSize size) {
    return at({-(size.width / 2), -(size.height / 2)}, size);
  }
  // The smallest rectangle that holds both cells.
  static constexpr CellRect spanning(CellPoint a, CellPoint b) {
    return at(a, {1, 1}).united(at(b, {1, 1}));
  }
  static constexpr CellRect everything() {
    return {-max_coordinate, -max_coordinate, 2 * max_coordinate + 1, 2 * max_coordinate + 1};
  }

  friend constexpr bool operator==(const CellRect&, const CellRect&) = default;

  constexpr std::int64_t right() const { return x + width; }
  constexpr std::int64_t bottom() const { return y + height; }
  constexpr CellPoint corner() const { return {x, y}; }
  constexpr CellPoint centre() const { return {x + width / 2, y + height / 2}; }
  constexpr CellSize size() const { return {width, height}; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }

  constexpr bool contains(CellPoint cell) const {
    return cell.x >= x && cell.x < right() && cell.y >= y && cell.y < bottom();
  }
  constexpr bool contains(const CellRect& other) const {
    return other.empty() ||
           (other.x >= x && other.right() <= right() && other.y >= y && other.bottom() <= bottom());
  }
  constexpr CellRect translated(CellPoint by) const { return at(corner() + by, size()); }
  constexpr CellRect grown(std::int64_t margin) const {
    return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }
  constexpr CellRect intersected(const CellRect& other) const {
    const CellPoint from{std::max(x, other.x), std::max(y, other.y)};
    const CellPoint to{std::min(right(), other.right()), std::min(bottom(), other.bottom())};
    if (to.x <= from.x || to.y <= from.y) return {};
    return at(from, {to.x - from.x, to.y - from.y});
  }
  constexpr CellRect united(const CellRect& other) const {
    if (empty()) return other;
    if (other.empty()) return *this;
    const CellPoint from{std::min(x, other.x), std::min(y, other.y)};
    return at(from, {std::max(right(), other.right()) - from.x,
                     std::max(bottom(), other.bottom()) - from.y});
  }
};

}  // namespace petri
