#include "game/files/picture_export.h"

#include <fmt/format.h>

#include <algorithm>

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

void write_gif(const World& world, const EngineOptions& options, const Shot& shot,
               const Checkpoint& checkpoint) {
  const double seconds = std::clamp(shot.pace.step.to_double() / shot.pace.speed, 0.04, 1.0);
  Film film(shot.path, shot.framing, shot.look, seconds);
  const std::optional<int> loop =
      loop_length(*make_engine(world, options, checkpoint.stage(0, 0)), shot.framing.area,
                  shot.pace.step, checkpoint.stage(0, 0.2));
  const std::unique_ptr<Engine> engine = make_engine(world, options, checkpoint.stage(0.2, 0.2));
  // A loop is filmed once its ages and trails have settled, so that it has no seam.
  const int unfilmed = loop ? static_cast<int>(ceil_div(40, *loop)) * *loop : 0;
  const int frames = unfilmed + loop.value_or(gif_frames_without_a_loop);
  for (int frame = 0; frame < frames; ++frame) {
    const Checkpoint stage =
        checkpoint.stage(0.2 + 0.8 * frame / frames, 0.2 + 0.8 * (frame + 1) / frames);
    if (frame < unfilmed) {
      film.rehearse(*engine);
    } else {
      film.add_frame(*engine);
    }
    engine->advance(shot.pace.step, stage);
    stage.throw_if_stopped(1);
  }
  film.finish();
}

ImageWriter capture(Document& document, Shot shot, const Checkpoint& copying) {
  const std::optional<ImageFormat> format = image_format_for(shot.path);
  if (!format) throw Error(fmt::format("{}: a picture's name must end in .png or .gif", shot.path));
  CellRect& area = shot.framing.area;
  const CellRect board = document.topology().rect();
  const bool crosses_seam = document.topology().is_plain_torus() && !board.contains(area);
  if (format == ImageFormat::Png) {
    Picture picture = crosses_seam ? picture_of(copy_across_seams(document.engine(), area, copying),
                                                shot.framing, shot.look, document.rule())
                                   : picture_of(document.engine(), shot.framing, shot.look);
    return [path = shot.path, picture = std::move(picture)](const Checkpoint&) {
      save_png(path, picture);
    };
  }
  World world = document.snapshot(copying);
  if (crosses_seam) {  // A torus runs the same however it is rolled.
    world.cells = wrapped(world.cells.translated(board.corner() - area.corner()), world.topology);
    area = CellRect::at(board.corner(), area.size());
  }
  return [world, options = document.options(), shot](const Checkpoint& checkpoint) {
    write_gif(world, options, shot, checkpoint);
  };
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

void PictureExport::save_image(const std::string& path) {
  const Framing framing =
      selector_.has_selection() ? framing_of(selector_.selection()) : framing_of_view(camera_);
  const Shot shot{path, framing, preferences_.look(), runner_.pace()};
  runner_.ask(
      "Exporting",
      [shot](Document& document, const Checkpoint& checkpoint) {
        return capture(document, shot, checkpoint);
      },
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

void PictureExport::save_view_now(const std::string& path) {
  const Shot shot{path, framing_of_view(camera_), preferences_.look(), runner_.pace()};
  runner_.wait_for([&](Document& document, const Checkpoint& checkpoint) {
    return capture(document, shot, checkpoint);
  })({});
}

}  // namespace petri
