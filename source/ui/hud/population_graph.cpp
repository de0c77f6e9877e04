#include <algorithm>
#include <cmath>
#include <vector>

#include "ui/hud/curve.h"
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

}  // namespace

Box graph_box(const Widgets& ui, const Box& area) {
  const float height = std::min(area.height, 132.0F);
  const float width = ui.is_for_thumbs()
                          ? std::min(area.width, 260.0F)
                          : std::clamp(area.width - minimap_side(ui) - 24, 160.0F, 300.0F);
  return {area.x, area.bottom() - height, width, height};
}

void show_graph(Widgets& ui, CommandRunner& commands, const Frame& frame, const Box& box) {
  const Skin& skin = ui.skin();
  Box body = box;
  const Box title = show_side_card(ui, commands, body, "Population", "study.graph");
  body = body.inset(12, 0);
  ui.canvas().text(short_count(frame.population), title,
                   {skin.accent, measure::body_text, Align::Right});

  const std::vector<PopulationPoint>& points = frame.populations;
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
  draw_curve(ui, body,
             [&points, least = lowest.population,
              span = highest.population - lowest.population](double across) {
               return span > 0 ? (population_at(points, across) - least) / span : 0.5;
             });
}

}  // namespace petri
