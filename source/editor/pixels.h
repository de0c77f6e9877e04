#pragma once

namespace petri {

// A place in the window, or an offset in pixels.
struct PixelPoint {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(PixelPoint, PixelPoint) = default;
  friend constexpr PixelPoint operator-(PixelPoint a, PixelPoint b) {
    return {a.x - b.x, a.y - b.y};
  }
};

// right() and bottom() are the first column and row outside.
struct PixelRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(const PixelRect&, const PixelRect&) = default;

  constexpr int right() const { return x + width; }
  constexpr int bottom() const { return y + height; }
  constexpr PixelPoint centre() const { return {x + width / 2, y + height / 2}; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr bool contains(PixelPoint pixel) const {
    return pixel.x >= x && pixel.x < right() && pixel.y >= y && pixel.y < bottom();
  }
};

}  // namespace petri
