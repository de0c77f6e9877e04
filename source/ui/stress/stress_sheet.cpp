#include "ui/stress/stress_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/graphics/picture_surface.h"
#include "ui/hud/cell_pictures.h"
#include "ui/hud/curve.h"
#include "ui/panels/form.h"
#include "ui/wording.h"

namespace petri {
namespace {

constexpr float sheet_gap = 20;

std::string stage_note(const StressScene& scene, const StressResult& result) {
  if (scene.stage == StressScene::Stage::LastCheck) return "Making the last check";
  if (scene.stage == StressScene::Stage::Running) return stress_time_left(result);
  return result.seconds < result.planned_seconds ? "Ended early" : "Finished";
}

void show_headline(Widgets& ui, Box& body, const StressScene& scene, const StressResult& result) {
  const Skin& skin = ui.skin();
  const bool is_wide = body.width >= least_wide_sheet;
  Box beside = Box(body).cut_right(body.width / 2);
  const float size = is_wide ? 40 : 26;
  ui.canvas().text(spoken_rate(result.updates_per_second), body.cut_top(size * 1.25F),
                   {skin.accent, size});
  ui.canvas().text("cell updates a second", body.cut_top(measure::line, measure::gap),
                   {skin.dim_text});
  const Align align = is_wide ? Align::Right : Align::Left;
  if (is_wide) beside.cut_top(size * 1.25F - measure::line - 4);
  Box& room = is_wide ? beside : body;
  paragraph(
      ui, room, stress_verdict(result),
      {result.has_failed() ? skin.error : skin.text, is_wide ? 16 : measure::body_text, align});
  room.cut_top(is_wide ? 4 : 0);
  paragraph(ui, room, stage_note(scene, result), {skin.dim_text, measure::body_text, align});
  body.cut_top(measure::gap);
}

void show_faults(Widgets& ui, Box& body, const StressResult& result) {
  constexpr std::size_t most_shown = 3;
  if (!result.has_failed()) return;
  const TextStyle style{ui.skin().error};
  for (std::size_t at = 0; at < std::min(result.faults.size(), most_shown); ++at)
    paragraph(ui, body, fault_text(result.faults[at]), style);
  if (!result.failure.empty()) paragraph(ui, body, sentence(result.failure), style);
  body.cut_top(measure::gap);
}

// A round figure a little above `highest`.
double top_of_scale(double highest) {
  const double unit = std::pow(10, std::floor(std::log10(std::max(highest, 1.0)))) / 2;
  return std::ceil(1.1 * highest / unit + 0.01) * unit;
}

void show_rate_graph(Widgets& ui, Box& body, const StressScene& scene, const StressResult& result,
                     float spare_height) {
  Canvas& canvas = ui.canvas();
  const Skin& skin = ui.skin();
  const TextStyle label{skin.dim_text, 11};
  const double seconds = std::max(
      result.seconds, scene.stage == StressScene::Stage::Over ? 0 : result.planned_seconds);
  const double top = top_of_scale(result.samples.empty() ? 1 : std::ranges::max(result.samples));
  if (const Box scale = body.cut_top(14, 2); !result.samples.empty())
    canvas.text(spoken_rate(top), scale, label);
  const Box graph = body.cut_top(body.width >= least_wide_sheet ? 130 + spare_height : 80, 2);
  const Box times = body.cut_top(14, sheet_gap - 4);
  canvas.text("0", times, label);
  canvas.text(spoken_duration(seconds), times, {skin.dim_text, 11, Align::Right});
  for (const float share : {0.0F, 0.5F, 1.0F})
    canvas.fill({graph.x, graph.y + share * (graph.height - 1), graph.width, 1}, skin.border);
  if (result.samples.empty()) return;
  const auto across = [&](double at_seconds) {
    return graph.width * static_cast<float>(at_seconds / seconds);
  };
  draw_curve(ui, Box(graph).cut_left(across(result.seconds)), result.samples, top);
  for (const StressFault& fault : result.faults) {
    canvas.fill(Box{graph.x + across(fault.seconds), graph.y, 2, graph.height}.kept_within(graph),
                skin.error);
  }
}

// A square for each texel, as bright as it is crowded. At a finer grain the copies of the soup
// would only make a moiré.
void show_whole_board(Widgets& ui, const Box& box, const StressScene& scene,
                      const StressResult& result, const Look& look) {
  const Viewport& texels = scene.whole.viewport;
  const CellRect cells = CellRect::at({}, result.size);
  const auto longer_side = static_cast<float>(std::max(cells.width, cells.height));
  const auto points = [&](std::int64_t count) {
    return (box.width - 8) * static_cast<float>(count) / longer_side;
  };
  const Box board = box.centred(points(cells.width), points(cells.height));
  const float pixel = 1 / ui.canvas().pixels_per_point();
  const std::int64_t side = std::int64_t{1} << texels.shrink;
  for (int index = 0; index < std::ssize(scene.whole.texels); ++index) {
    const CellRect square{index % texels.width * side, index / texels.width * side, side, side};
    const CellRect part = square.intersected(cells);
    const double density =
        scene.whole.texels[index] / 255.0 * square.size().area() / part.size().area();
    const bool is_faulty = std::ranges::any_of(
        result.faults, [&](const StressFault& fault) { return part.contains(fault.place); });
    const Argb ink = faded(ui.skin().accent, static_cast<float>(std::min(0.25 + density, 0.7)));
    const Box place{board.x + points(part.x), board.y + points(part.y),
                    std::max(points(part.width) - pixel, pixel),
                    std::max(points(part.height) - pixel, pixel)};
    ui.canvas().fill(place, is_faulty ? ui.skin().error : ink);
  }
  const float seen = std::max(6.0F, points(scene.close_up.viewport.width));
  ui.canvas().outline(box.centred(seen, seen), look.theme->overlay.pixel(), 0, 1.5F);
}

void show_board_and_facts(Widgets& ui, Box& body, const StressScene& scene,
                          const StressResult& result, const Look& look) {
  constexpr float facts_width = 330;
  const bool is_wide = body.width >= least_wide_sheet;
  const float gap = is_wide ? sheet_gap : measure::gap;
  const float side = std::min(280.0F, (body.width - gap - (is_wide ? facts_width + gap : 0)) / 2);
  Box rest = body;
  const auto frame_for = [&](std::string_view caption) {
    Box column = rest.cut_left(side, gap);
    const Box frame = column.cut_top(side, 4);
    ui.canvas().fill(frame, look.theme->background.pixel());
    ui.canvas().outline(frame.inset(-1), ui.skin().border);
    ui.canvas().text(caption, column.cut_top(14), {ui.skin().dim_text, 11});
    return frame;
  };
  show_whole_board(ui, frame_for("Whole board"), scene, result, look);
  draw_close_up(ui, frame_for("Close-up"), scene.close_up, look);
  body.cut_top(side + 18);
  if (!is_wide) body.cut_top(12);
  Box& facts = is_wide ? rest : body;
  for (const auto& [label, value] : stress_facts(result)) fact_row(ui, facts, label, value);
  body.cut_top(std::max(0.0F, facts.y - body.y));
}

}  // namespace

void show_stress_sheet(Widgets& ui, Box& body, const StressScene& scene, const Look& look,
                       float spare_height) {
  if (!scene.result) return;
  show_headline(ui, body, scene, *scene.result);
  show_faults(ui, body, *scene.result);
  show_rate_graph(ui, body, scene, *scene.result, spare_height);
  show_board_and_facts(ui, body, scene, *scene.result, look);
}

Picture stress_picture(const StressScene& scene, const Look& look) {
  constexpr float width = 1000;
  constexpr float margin = 32;
  constexpr float scale = 1.5F;
  // Returns the height that it needs.
  const auto draw_on = [&](const PictureSurface& surface) {
    constexpr Box sheet{0, 0, width, 4000};
    Canvas canvas(surface.renderer());
    canvas.begin_pass(scale, true);
    Widgets ui;
    ui.begin_pass(canvas, Skin::of(*look.theme), sheet, {}, 0);
    ui.set_on_page(true);
    canvas.fill(sheet, ui.skin().surface);
    Box body = sheet.inset(margin, margin - 8);
    canvas.text(stress_title(), body.cut_top(22, 4), {ui.skin().text, 17});
    show_stress_sheet(ui, body, scene, look);
    return body.y + margin - 8;
  };
  const float height = draw_on(PictureSurface(1, 1));
  const PictureSurface surface(static_cast<int>(width * scale), static_cast<int>(height * scale));
  draw_on(surface);
  return surface.picture();
}

}  // namespace petri
