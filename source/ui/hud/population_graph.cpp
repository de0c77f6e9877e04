#include <algorithm>
#include <cmath>
#include <vector>

#include "commands/game.h"
#include "ui/hud/side_panels.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

// The population at a fraction of the way from the first point's generation to the last's.
double population_at(const std::vector<PopulationPoint>& points, double fraction) {
  const double generation =
      std::lerp(points.front().generation, points.back().generation, fraction);
  const auto after = std::ranges::upper_bound(points, generation, {}, &PopulationPoint::generation);
  if (after == points.end()) return points.back().population;
  if (after == points.begin()) return after->population;
  const PopulationPoint& before = after[-1];
  return std::lerp(before.population, after->population,
                   (generation - before.generation) / (after->generation - before.generation));
}

// A smooth line with a wash below it.
void draw_curve(Widgets& ui, const Box& box, const std::vector<PopulationPoint>& points,
                double lowest, double highest) {
  Canvas& canvas = ui.canvas();
  const int width = canvas.pixels(box.width);
  const int height = canvas.pixels(box.height);
  if (!canvas.is_visible() || width < 2 || height < 2) return;
  const float reach = 0.8F * canvas.pixels_per_point();
  const auto y_at = [&](int x) {
    const double population = population_at(points, static_cast<double>(x) / width);
    const double share = highest > lowest ? (population - lowest) / (highest - lowest) : 0.5;
    return std::lerp(static_cast<float>(height) - 4 * reach, 2 * reach, static_cast<float>(share));
  };
  std::vector<Argb> pixels(static_cast<std::size_t>(width) * height);
  for (int x = 0; x < width; ++x) {
    const float top = std::min(y_at(x), y_at(x + 1));
    const float bottom = std::max(y_at(x), y_at(x + 1));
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

}  // namespace

Box graph_box(const Box& area) {
  constexpr float height = 132;
  const float width = std::clamp(area.width - minimap_side - 24, 160.0F, 300.0F);
  return {area.x, area.bottom() - height, width, height};
}

void show_graph(Widgets& ui, Game& game, const Box& box) {
  const Skin& skin = ui.skin();
  ui.card(box, 12);
  Box body = box.inset(12, 8);
  Box title = body.cut_top(22, 2);
  if (icon_button(ui, title.cut_right(14, 8).centred(26, 26), {icons::close, "Close the graph"})) {
    game.host.set_open(Panel::Graph, false);
  }
  ui.canvas().text("Population", title, {skin.text});
  ui.canvas().text(short_count(game.frame().population), title,
                   {skin.accent, measure::body_text, Align::Right});

  const std::vector<PopulationPoint>& points = game.frame().populations;
  if (points.size() < 2) {
    placeholder(ui, body, "It grows as the board runs.");
    return;
  }
  const auto [lowest, highest] = std::ranges::minmax(points, {}, &PopulationPoint::population);
  const auto count = [](double value) { return short_count(BigCount::from_double(value)); };
  const Box footer = body.cut_bottom(14, 2);
  ui.canvas().text(count(lowest.population) + " to " + count(highest.population), footer,
                   {skin.dim_text, 11});
  if (body.width > 240) {
    ui.canvas().text(
        "last " + short_rate(points.back().generation - points.front().generation) + " gens",
        footer, {skin.dim_text, 11, Align::Right});
  }
  draw_curve(ui, body, points, lowest.population, highest.population);
}

}  // namespace petri
