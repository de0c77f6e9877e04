#include "ui/hud/curve.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace petri {

void draw_curve(Widgets& ui, const Box& box,
                const std::function<double(double across)>& height_at) {
  Canvas& canvas = ui.canvas();
  const int width = canvas.pixels(box.width);
  const int height = canvas.pixels(box.height);
  if (!canvas.is_visible() || width < 2 || height < 2) return;

  const float reach = 0.8F * canvas.pixels_per_point();
  const auto y_at = [&](int x) {
    return std::lerp(static_cast<float>(height) - 4 * reach, 2 * reach,
                     static_cast<float>(height_at(static_cast<double>(x) / width)));
  };
  std::vector<Argb> pixels(static_cast<std::size_t>(width) * height);
  for (int x = 0; x < width; ++x) {
    const auto [top, bottom] = std::minmax({y_at(x), y_at(x + 1)});
    for (int y = std::max(0, static_cast<int>(top - reach)); y < height; ++y) {
      const float middle = static_cast<float>(y) + 0.5F;
      const float line = reach + 0.5F - std::max({top - middle, middle - bottom, 0.0F});
      const float wash = middle > top ? 0.3F - 0.27F * middle / static_cast<float>(height) : 0;
      pixels[static_cast<std::size_t>(y) * width + x] =
          faded(ui.skin().accent, std::clamp(line, wash, 1.0F));
    }
  }
  canvas.image(box, pixels, width, Canvas::Fit::Centre);
}

void draw_curve(Widgets& ui, const Box& box, std::span<const double> values, double top) {
  const std::size_t last = values.size() - 1;
  draw_curve(ui, box, [&](double across) {
    const double place = across * static_cast<double>(last);
    const auto before = static_cast<std::size_t>(place);
    return std::lerp(values[before], values[std::min(before + 1, last)],
                     place - static_cast<double>(before)) /
           top;
  });
}

}  // namespace petri
