#pragma once

#include <algorithm>

namespace petri {

// The interface is laid out in points. A point is a pixel times the interface's scale.
struct Spot {
  float x = 0;
  float y = 0;
};

// A rectangle in points. Layouts are made by cutting strips off one.
struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  float right() const { return x + width; }
  float bottom() const { return y + height; }
  Spot centre() const { return {x + width / 2, y + height / 2}; }
  bool contains(Spot spot) const {
    return spot.x >= x && spot.x < right() && spot.y >= y && spot.y < bottom();
  }
  bool overlaps(const Box& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  // It has no width or no height if they do not meet.
  Box shared_with(const Box& other) const {
    const Spot corner{std::max(x, other.x), std::max(y, other.y)};
    return {corner.x, corner.y, std::max(0.0F, std::min(right(), other.right()) - corner.x),
            std::max(0.0F, std::min(bottom(), other.bottom()) - corner.y)};
  }
  bool is_empty() const { return width <= 0 || height <= 0; }

  Box inset(float across, float down) const {
    return {x + across, y + down, width - 2 * across, height - 2 * down};
  }
  Box inset(float margin) const { return inset(margin, margin); }
  Box centred(float new_width, float new_height) const {
    return inset((width - new_width) / 2, (height - new_height) / 2);
  }

  // Each removes a strip, and then a gap, from this box and returns the strip.
  Box cut_top(float size, float gap = 0) {
    const Box strip{x, y, width, size};
    y += size + gap;
    height -= size + gap;
    return strip;
  }
  Box cut_bottom(float size, float gap = 0) {
    const Box strip{x, bottom() - size, width, size};
    height -= size + gap;
    return strip;
  }
  Box cut_left(float size, float gap = 0) {
    const Box strip{x, y, size, height};
    x += size + gap;
    width -= size + gap;
    return strip;
  }
  Box cut_right(float size, float gap = 0) {
    const Box strip{right() - size, y, size, height};
    width -= size + gap;
    return strip;
  }

  // One of `count` equal columns.
  Box column(int index, int count, float gap) const {
    const float each = (width - gap * static_cast<float>(count - 1)) / static_cast<float>(count);
    return {x + (each + gap) * static_cast<float>(index), y, each, height};
  }

  // One of a grid of equal boxes with no gaps, counted along its rows.
  Box cell(int index, int columns, int rows) const {
    const int row = index / columns;
    const float each = height / static_cast<float>(rows);
    return Box{x, y + each * static_cast<float>(row), width, each}.column(index % columns, columns,
                                                                          0);
  }

  // Moved the least distance that puts it inside `area`.
  Box kept_within(const Box& area) const {
    return {std::max(area.x, std::min(x, area.right() - width)),
            std::max(area.y, std::min(y, area.bottom() - height)), width, height};
  }
};

}  // namespace petri
