#include "game/board/labels/label_layout.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "base/text.h"
#include "formats/text_encoding.h"

namespace petri {
namespace {

constexpr std::size_t max_shown_annotations = 600;
constexpr std::size_t max_label_columns = 60;
constexpr std::size_t max_label_lines = 24;
constexpr double letter_width = 0.6;  // Times the size, and a little more than most are.

// From further out than a quarter of its zoom, what was made for the details would crowd them. A
// script can name no zoom past the furthest, so that one stands for them all.
bool suits_zoom(double own_zoom, const AnnotationStyle& style, double zoom) {
  if (style.zooms) return style.zooms->contains(zoom);
  return zoom >= own_zoom / 4 || own_zoom <= furthest_script_zoom;
}

bool is_due(const AnnotationStyle& style, const AnnotationView& view) {
  return style.generations.contains(view.frame.generation.to_double());
}

// It follows the zoom, but stays readable and never fills the window.
double annotation_size_px(double own_zoom, const AnnotationStyle& style, const AnnotationView& view,
                          double least_points, double most_points) {
  const double growth = style.keeps_size ? 1 : std::min(view.zoom() / own_zoom, 2.0);
  return std::clamp(style.size_points * growth, least_points, most_points) * view.pixels_per_point;
}

ScriptPoint tracked(const ScriptPoint& point, const AnnotationStyle& style,
                    const AnnotationView& view) {
  const double generations = view.frame.generation.to_double() - style.generations.least;
  return point.moved(style.x_speed * generations, style.y_speed * generations);
}

// The way from a cell to its place on the lap of a torus that the camera shows.
CellPoint lap_in_view(CellPoint cell, const Camera& camera) {
  const Topology& topology = camera.topology();
  if (!topology.is_plain_torus() || !topology.rect().contains(cell)) return {};
  const CellPoint way = cell - camera.visible_cells().centre();
  return CellPoint{shortest_way(way.x, topology.size.width),
                   shortest_way(way.y, topology.size.height)} -
         way;
}

FinePixel fine_pixel_of(const ScriptPoint& point, const Camera& camera) {
  const PixelPoint corner = camera.pixel_of(point.cell);
  const double cell_px = camera.zoom().cell_pixels();
  const double slant = camera.shows_hexagons() ? point.y_fraction / 2 : 0;
  return {corner.x + (0.5 + point.x_fraction - slant) * cell_px,
          corner.y + (0.5 + point.y_fraction) * cell_px};
}

// Whether the rectangle between two corners comes within `margin_px` of the window.
bool nears_window(FinePixel a, FinePixel b, double margin_px, const PixelRect& area) {
  return std::max(a.x, b.x) + margin_px > area.x && std::min(a.x, b.x) - margin_px < area.right() &&
         std::max(a.y, b.y) + margin_px > area.y && std::min(a.y, b.y) - margin_px < area.bottom();
}

std::optional<std::string> label_variable(char letter, const Frame& frame) {
  if (letter == 'G' || letter == 'I') return format_count(frame.generation);
  if (letter == 'P') return format_count(frame.population);
  if (letter == 'R') return frame.rule.name();
  if (letter == 'N') return frame.facts.info.name;
  if (letter == 'O') return frame.facts.info.author;
  return std::nullopt;
}

// Fills in the lines, and returns the characters of the longest.
std::size_t wrap_label(std::string_view text, std::vector<std::string>& lines) {
  std::size_t widest = 0;
  while (!text.empty() && lines.size() < max_label_lines) {
    std::size_t end = 0;
    for (std::size_t columns = 0; end < text.size() && text[end] != '\n'; ++end) {
      if (!continues_utf8_character(text[end]) && ++columns > max_label_columns) {
        end = std::min(end, text.rfind(' ', end));
        break;
      }
    }
    const std::string& line = lines.emplace_back(one_line(text.substr(0, end), ' '));
    widest = std::max<std::size_t>(
        widest, std::ssize(line) - std::ranges::count_if(line, continues_utf8_character));
    text.remove_prefix(end);
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  }
  if (!text.empty()) lines.back() += "…";
  return widest;
}

std::optional<ShownLabel> shown_label(const Label& label, const AnnotationView& view) {
  const AnnotationStyle& style = label.style;
  if (!is_due(style, view) || !(view.shows_any_zoom || suits_zoom(label.zoom, style, view.zoom())))
    return std::nullopt;
  const ScriptPoint point = tracked(label.at, style, view);
  const FinePixel at =
      fine_pixel_of(point.moved(lap_in_view(point.cell, view.camera)), view.camera);
  ShownLabel shown{.size_px = annotation_size_px(label.zoom, style, view, 10, 64),
                   .opacity = style.opacity};
  if (!nears_window(at, at, max_label_columns * shown.size_px, view.camera.area()))
    return std::nullopt;

  const std::size_t columns = wrap_label(
      label.text.filled_in([&](char letter) { return label_variable(letter, view.frame); }),
      shown.lines);
  const double line_px = ShownLabel::line_spacing * shown.size_px;
  const double half_width = (static_cast<double>(columns) + 1) * letter_width * shown.size_px / 2;
  const FinePixel first{at.x - half_width, at.y - line_px / 2};
  const FinePixel last{at.x + half_width,
                       first.y + static_cast<double>(shown.lines.size()) * line_px};
  if (columns == 0 || !nears_window(first, last, 0, view.camera.area())) return std::nullopt;
  shown.anchor = {static_cast<int>(at.x), static_cast<int>(at.y)};
  shown.reach = {static_cast<int>(first.x), static_cast<int>(first.y),
                 static_cast<int>(last.x - first.x), static_cast<int>(last.y - first.y)};
  return shown;
}

std::optional<ShownArrow> shown_arrow(const Arrow& arrow, const AnnotationView& view) {
  const AnnotationStyle& style = arrow.style;
  if (!is_due(style, view) || !suits_zoom(arrow.zoom, style, view.zoom())) return std::nullopt;
  const ScriptPoint tip = tracked(arrow.tip, style, view);
  const CellPoint lap = lap_in_view(tip.cell, view.camera);
  ShownArrow shown{.tail = fine_pixel_of(tracked(arrow.tail, style, view).moved(lap), view.camera),
                   .tip = fine_pixel_of(tip.moved(lap), view.camera),
                   .width_px = annotation_size_px(arrow.zoom, style, view, 1.5, 32),
                   .opacity = style.opacity};
  shown.head_px =
      style.head_share * std::hypot(shown.tip.x - shown.tail.x, shown.tip.y - shown.tail.y);
  return nears_window(shown.tail, shown.tip, shown.head_px + shown.width_px, view.camera.area())
             ? std::optional(shown)
             : std::nullopt;
}

}  // namespace

ShownAnnotations lay_out_annotations(const ViewerScript& script, const AnnotationView& view) {
  ShownAnnotations shown;
  for (const Arrow& arrow : script.arrows) {
    if (shown.arrows.size() == max_shown_annotations) break;
    if (const auto one = shown_arrow(arrow, view)) shown.arrows.push_back(*one);
  }
  // From the last, since those are the newest.
  std::size_t lines = 0;
  for (std::size_t index = script.labels.size(); index-- > 0 && lines < max_shown_annotations;) {
    std::optional<ShownLabel> one = shown_label(script.labels[index], view);
    if (!one) continue;
    one->index = index;
    lines += one->lines.size();
    shown.labels.push_back(std::move(*one));
  }
  std::ranges::reverse(shown.labels);
  return shown;
}

}  // namespace petri
