#include "commands/exporter.h"

#include <fmt/core.h>

#include <algorithm>

#include "commands/wait_for.h"
#include "formats/image_file.h"
#include "render/picture.h"

namespace petri {
namespace {

constexpr int longest_gif_loop = 300;
constexpr int gif_frames_without_a_loop = 150;

struct Shot {
  std::string path;
  Framing framing;
  Look look;
  Pace pace;
};

// The slow part of an export, which needs the board no more.
using ImageWriter = std::function<void(const Checkpoint&)>;

ImageView view_of(const Picture& picture) {
  return {picture.width, picture.height, picture.pixels};
}

// After how many steps the cells in `area` are as they were, if that is soon. The engine runs on.
std::optional<int> loop_length(Engine& engine, const CellRect& area, const BigCount& step,
                               const Checkpoint& checkpoint) {
  constexpr double max_compared_blocks = 1024;
  const Pattern first = engine.copy(area);
  if (first.block_count() > max_compared_blocks) return std::nullopt;
  for (int steps = 1; steps <= longest_gif_loop; ++steps) {
    const Checkpoint stage = checkpoint.stage((steps - 1.0) / longest_gif_loop,
                                              static_cast<double>(steps) / longest_gif_loop);
    engine.advance(step, stage);
    stage.throw_if_stopped(1);
    // An area that is empty now may be waiting for something to fly in.
    if (!first.empty() && engine.copy(area) == first) return steps;
  }
  return std::nullopt;
}

void write_gif(const World& world, const Shot& shot, const Checkpoint& checkpoint) {
  GifWriter gif(shot.path);
  const std::optional<int> loop =
      loop_length(*make_engine(world, EngineOptions(), checkpoint.stage(0, 0)), shot.framing.area,
                  shot.pace.step, checkpoint.stage(0, 0.2));
  const std::unique_ptr<Engine> engine =
      make_engine(world, EngineOptions(), checkpoint.stage(0.2, 0.2));
  const double seconds = std::clamp(shot.pace.step.to_double() / shot.pace.speed, 0.04, 1.0);
  Film film(shot.framing, shot.look, seconds);
  // A loop is filmed once its ages and trails have settled, so that it has no seam.
  const int unfilmed = loop ? static_cast<int>(ceil_div(40, *loop)) * *loop : 0;
  const int frames = unfilmed + loop.value_or(gif_frames_without_a_loop);
  for (int frame = 0; frame < frames; ++frame) {
    const Checkpoint stage =
        checkpoint.stage(0.2 + 0.8 * frame / frames, 0.2 + 0.8 * (frame + 1) / frames);
    const Picture picture = film.next_frame(*engine);
    if (frame >= unfilmed) gif.add_frame(view_of(picture), seconds);
    engine->advance(shot.pace.step, stage);
    stage.throw_if_stopped(1);
  }
  gif.finish();
}

ImageWriter capture(Document& document, Shot shot) {
  const std::optional<ImageFormat> format = image_format_for(shot.path);
  if (!format) throw Error(fmt::format("{}: a picture's name must end in .png or .gif", shot.path));
  CellRect& area = shot.framing.area;
  const CellRect board = document.topology().rect();
  const bool crosses_seam = document.topology().is_plain_torus() && !board.contains(area);
  if (format == ImageFormat::Png) {
    Picture picture = crosses_seam ? picture_of(copy_across_seams(document.engine(), area),
                                                shot.framing, shot.look, document.rule().states())
                                   : picture_of(document.engine(), shot.framing, shot.look);
    return [path = shot.path, picture = std::move(picture)](const Checkpoint&) {
      save_png(path, view_of(picture));
    };
  }
  World world = document.snapshot();
  if (crosses_seam) {  // A torus runs the same however it is rolled.
    world.cells = wrapped(world.cells.translated(board.corner() - area.corner()), world.topology);
    area = CellRect::at(board.corner(), area.size());
  }
  return [world, shot](const Checkpoint& checkpoint) { write_gif(world, shot, checkpoint); };
}

Framing framing_of_view(const Camera& camera) {
  const Viewport viewport = camera.viewport();
  const int pixels = camera.zoom().pixels;
  // The spare texel is for a picture whose grid starts elsewhere than the window's.
  return {.area = Selection(camera.visible_cells(), camera.topology()).area(),
          .width = (viewport.width + 1) * pixels,
          .height = (viewport.height + 1) * pixels,
          .max_cell_pixels = pixels,
          .trim = true};
}

Framing framing_of(const Selection& selection) {
  return {
      .area = selection.area(), .width = 1024, .height = 1024, .max_cell_pixels = 16, .trim = true};
}

}  // namespace

void Exporter::save_image(const std::string& path) {
  const Framing framing =
      selector_.has_selection() ? framing_of(selector_.selection()) : framing_of_view(camera_);
  const Shot shot{path, framing, preferences_.look(), runner_.pace()};
  runner_.ask(
      "Exporting",
      [shot](Document& document, const Checkpoint&) { return capture(document, shot); },
      [this, path](const ImageWriter& write) {
        const auto work = [this, path, write](const Checkpoint& checkpoint) {
          write(checkpoint);
          return [this, path] { messages_.say("Exported " + path); };
        };
        if (image_format_for(path) == ImageFormat::Png) {
          tasks_.start("Exporting", work, Tasks::OnExit::Complete);
        } else {
          tasks_.start_aside("Exporting", work);
        }
      });
}

void Exporter::save_view_now(const std::string& path) {
  const Shot shot{path, framing_of_view(camera_), preferences_.look(), runner_.pace()};
  wait_for(runner_, [&](Document& document) { return capture(document, shot); })({});
}

}  // namespace petri
