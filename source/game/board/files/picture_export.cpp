#include "game/board/files/picture_export.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/board/files/film_loop.h"
#include "render/picture.h"

namespace petri {
namespace {

constexpr int gif_frames_without_a_loop = 150;

struct Shot {
  std::string path;
  Framing framing;
  Look look;
  Pace pace;
  int frames = 0;  // Or else one loop.
};

// The slow part of an export, which needs the board no more.
using ImageWriter = std::function<void(const Checkpoint&)>;

void write_gif(const World& world, const EngineOptions& options, const Shot& shot,
               const Checkpoint& checkpoint) {
  const double seconds = std::clamp(shot.pace.step.to_double() / shot.pace.speed, 0.04, 1.0);
  Film film(shot.path, shot.framing, shot.look, seconds);
  FilmLoop loop;
  if (shot.frames == 0) {
    loop = find_loop(*make_engine(world, options, checkpoint.stage(0, 0)), shot.framing.area,
                     shot.pace.step, checkpoint.stage(0, 0.2))
               .value_or(loop);
  }
  const std::unique_ptr<Engine> engine = make_engine(world, options, checkpoint.stage(0.2, 0.2));
  engine->advance(shot.pace.step * loop.start_up, checkpoint.stage(0.2, 0.2));
  // A loop is filmed once its ages and trails have settled, so that it has no seam.
  const int unfilmed =
      loop.length > 0 ? static_cast<int>(ceil_div(40, loop.length)) * loop.length : 0;
  const int without_a_loop = shot.frames > 0 ? shot.frames : gif_frames_without_a_loop;
  const int frames = loop.length > 0 ? unfilmed + loop.length : without_a_loop;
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
  Shot shot{
      path,
      selector_.has_selection() ? framing_of(selector_.selection()) : framing_of_view(camera_),
      appearance_.look(), runner_.pace(), choices_.frames};
  if (choices_.theme != nullptr) shot.look.theme = choices_.theme;
  if (const int side = choices_.side_px; side > 0)
    shot.framing = {shot.framing.area, side, side, side, true};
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
  const Shot shot{path, framing_of_view(camera_), appearance_.look(), runner_.pace()};
  runner_.wait_for([&](Document& document, const Checkpoint& checkpoint) {
    return capture(document, shot, checkpoint);
  })({});
}

}  // namespace petri
