#include "ui/board/annotations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace petri {
namespace {

// It has an edge of the background's colour, which keeps it in sight on a soup.
void draw_arrow(Canvas& canvas, const ShownArrow& arrow, const Theme& theme,
                const PixelRect& area) {
  const double scale = canvas.pixels_per_point();
  const double length = std::hypot(arrow.tip.x - arrow.tail.x, arrow.tip.y - arrow.tail.y);
  if (length < 1) return;
  const FinePixel back{(arrow.tail.x - arrow.tip.x) / length,
                       (arrow.tail.y - arrow.tip.y) / length};
  // Lengths are counted back from the tip. Only what is near the window is drawn, since an end may
  // be a billion pixels away.
  const double to_window =
      (area.centre().x - arrow.tip.x) * back.x + (area.centre().y - arrow.tip.y) * back.y;
  const double reach = std::hypot(area.width, area.height);
  const auto corner = [&](double along, double aside) {
    along = std::clamp(along, to_window - reach, to_window + reach);
    return Spot{static_cast<float>((arrow.tip.x + along * back.x - aside * back.y) / scale),
                static_cast<float>((arrow.tip.y + along * back.y + aside * back.x) / scale)};
  };
  const double head =
      arrow.head_px == 0
          ? 0
          : std::min(length, std::clamp(arrow.head_px, 4 * arrow.width_px, 8 * arrow.width_px));
  const auto fill = [&](double edge, Argb colour) {
    const double side = arrow.width_px / 2 + edge;
    const double barb = 0.4 * head + 1.5 * edge;
    const double neck = head > 0 ? head + edge : -edge;
    colour = faded(colour, static_cast<float>(arrow.opacity));
    canvas.polygon(std::array{corner(neck, side), corner(neck, -side), corner(length + edge, -side),
                              corner(length + edge, side)},
                   colour);
    if (head > 0)
      canvas.polygon(std::array{corner(-2.5 * edge, 0), corner(neck, barb), corner(neck, -barb)},
                     colour);
  };
  fill(1.5 * scale, faded(theme.background.pixel(), 0.8F));
  fill(0, theme.text.pixel());
}

// In points. Its size is a whole number of pixels, as fonts are.
struct SetLabel {
  float size = 0;
  float line_height = 0;
  Box lines;
};

SetLabel set_label(Canvas& canvas, const ShownLabel& label) {
  const float scale = canvas.pixels_per_point();
  const float size = std::round(static_cast<float>(label.size_px)) / scale;
  const float line_height = size * static_cast<float>(ShownLabel::line_spacing);
  float width = 0;
  for (const std::string& line : label.lines)
    width = std::max(width, canvas.text_width(line, size));
  return {size,
          line_height,
          {static_cast<float>(label.anchor.x) / scale - width / 2,
           static_cast<float>(label.anchor.y) / scale - line_height / 2, width,
           line_height * static_cast<float>(label.lines.size())}};
}

// It dims the cells under the letters, and lets them show through.
void draw_plate(Canvas& canvas, const ShownLabel& label, const Theme& theme) {
  const SetLabel set = set_label(canvas, label);
  const Box plate = set.lines.inset(-0.3F * set.size, -0.06F * set.size);
  const float radius = std::min(0.3F * set.size, 6.0F);
  canvas.fill(plate, faded(theme.background.pixel(), 0.65F * static_cast<float>(label.opacity)),
              radius);
  if (label.is_pointed_at) canvas.outline(plate, theme.accent.pixel(), radius);
}

void draw_letters(Canvas& canvas, const ShownLabel& label, const Theme& theme) {
  SetLabel set = set_label(canvas, label);
  const Argb colour = faded(theme.text.pixel(), static_cast<float>(label.opacity));
  for (const std::string& line : label.lines)
    canvas.text(line, set.lines.cut_top(set.line_height), {colour, set.size, Align::Centre});
}

}  // namespace

void draw_annotations(Canvas& canvas, const ShownAnnotations& shown, const Theme& theme,
                      const PixelRect& area) {
  for (const ShownLabel& label : shown.labels) draw_plate(canvas, label, theme);
  for (const ShownArrow& arrow : shown.arrows) draw_arrow(canvas, arrow, theme, area);
  for (const ShownLabel& label : shown.labels) draw_letters(canvas, label, theme);
}

}  // namespace petri
