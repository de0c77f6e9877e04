#include "ui/graphics/mask.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "ui/graphics/box.h"

namespace petri {
namespace {

constexpr float drawing_side = 24;
constexpr float half_stroke = 0.9F;

// `cover` takes a pixel's centre.
Mask make_mask(int side, const auto& cover) {
  Mask mask{.side = side};
  mask.coverage.reserve(static_cast<std::size_t>(side) * side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const float share = cover(Spot{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
      mask.coverage.push_back(
          static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0F, 1.0F))));
    }
  }
  return mask;
}

// `cover` takes the distance from the centre.
Mask round_mask(int radius, const auto& cover) {
  const auto middle = static_cast<float>(radius);
  return make_mask(2 * radius,
                   [&](Spot at) { return cover(std::hypot(at.x - middle, at.y - middle)); });
}

float edge_cover(int radius, float distance) {
  return std::clamp(static_cast<float>(radius) - distance + 0.5F, 0.0F, 1.0F);
}

// Everything within `reach` of a path, and with `filled` all that the path encloses.
struct Figure {
  std::vector<Spot> path;
  float reach = half_stroke;
  bool filled = false;

  // Negative inside.
  float distance(Spot at) const {
    float nearest_squared = drawing_side * drawing_side;
    bool inside = false;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) {
      const Spot along{path[i + 1].x - path[i].x, path[i + 1].y - path[i].y};
      const Spot to{at.x - path[i].x, at.y - path[i].y};
      const float length_squared = std::max(along.x * along.x + along.y * along.y, 1e-6F);
      const float t = std::clamp((to.x * along.x + to.y * along.y) / length_squared, 0.0F, 1.0F);
      const Spot off{to.x - t * along.x, to.y - t * along.y};
      nearest_squared = std::min(nearest_squared, off.x * off.x + off.y * off.y);
      const bool level = (path[i].y > at.y) != (path[i + 1].y > at.y);
      if (level && to.x < along.x * to.y / along.y) inside = !inside;
    }
    return std::sqrt(nearest_squared) * (filled && inside ? -1.0F : 1.0F) - reach;
  }
};

Figure make_figure(char kind, const std::vector<float>& n) {
  Figure figure{.filled = kind == 'F'};
  if (kind == 'D') return {.path = {{n[0], n[1]}, {n[0], n[1]}}, .reach = n[2]};
  if (kind == 'R') {
    const Box box{n[0], n[1], n[2], n[3]};
    return {.path = {{box.x, box.y},
                     {box.right(), box.y},
                     {box.right(), box.bottom()},
                     {box.x, box.bottom()},
                     {box.x, box.y}}};
  }
  if (kind == 'A') {
    constexpr int segments = 32;
    for (int i = 0; i <= segments; ++i) {
      const float degrees = std::lerp(n[3], n[4], static_cast<float>(i) / segments);
      const float angle = degrees * std::numbers::pi_v<float> / 180;
      figure.path.push_back({n[0] + n[2] * std::cos(angle), n[1] + n[2] * std::sin(angle)});
    }
    return figure;
  }
  for (std::size_t i = 0; i + 1 < n.size(); i += 2) figure.path.push_back({n[i], n[i + 1]});
  if (figure.filled) figure.path.push_back(figure.path.front());
  return figure;
}

std::vector<Figure> parse_figures(std::string_view drawing) {
  std::vector<Figure> figures;
  while (!drawing.empty()) {
    const std::size_t end = std::min(drawing.find_first_of("LFRAD", 1), drawing.size());
    std::vector<float> numbers;
    for (std::string_view rest = trimmed(drawing.substr(1, end - 1)); !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      numbers.push_back(parse_number<float>(word).value_or(0));
      rest = trimmed(rest.substr(word.size()));
    }
    figures.push_back(make_figure(drawing.front(), numbers));
    drawing.remove_prefix(end);
  }
  return figures;
}

}  // namespace

Mask disc_mask(int radius) {
  return round_mask(radius, [=](float distance) { return edge_cover(radius, distance); });
}

Mask ring_mask(int radius, int thickness) {
  return round_mask(radius, [=](float distance) {
    return edge_cover(radius, distance) - edge_cover(radius - thickness, distance);
  });
}

Mask halo_mask(int radius, int spread) {
  return round_mask(radius + spread, [=](float distance) {
    const float left =
        (static_cast<float>(radius + spread) - distance) / static_cast<float>(spread);
    return (1 - edge_cover(radius, distance)) * std::pow(std::clamp(left, 0.0F, 1.0F), 2.5F);
  });
}

Mask drawing_mask(std::string_view drawing, int side) {
  const std::vector<Figure> figures = parse_figures(drawing);
  const float pixels_per_unit = static_cast<float>(side) / drawing_side;
  return make_mask(side, [&](Spot at) {
    float nearest = drawing_side;
    for (const Figure& figure : figures) {
      nearest =
          std::min(nearest, figure.distance({at.x / pixels_per_unit, at.y / pixels_per_unit}));
    }
    return 0.5F - nearest * pixels_per_unit;
  });
}

}  // namespace petri
