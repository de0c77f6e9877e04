#include "game/board/files/picture_export.h"

#include <utility>

namespace petri {
namespace {

Picture capture(Document& document, const Framing& framing, const Look& look,
                const Checkpoint& copying) {
  const Topology& topology = document.topology();
  if (!topology.is_plain_torus() || topology.rect().contains(framing.area))
    return picture_of(document.engine(), framing, look);
  return picture_of(copy_across_seams(document.engine(), framing.area, copying), framing, look,
                    document.rule());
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

void export_png(Tasks& tasks, Messages& messages, const std::string& path, Picture picture) {
  auto work = [&messages, path, picture = std::move(picture)](const Checkpoint&) {
    save_png(path, picture);
    return [&messages, path] { messages.say("Exported " + path); };
  };
  tasks.start("Exporting", std::move(work), Tasks::OnExit::Complete);
}

Framing PictureExport::framing(bool of_selection, const PictureChoices& choices) const {
  const Framing usual = of_selection ? framing_of(selector_.selection()) : framing_of_view(camera_);
  const int side = choices.side_px;
  return side > 0 ? Framing{usual.area, side, side, side, true} : usual;
}

Look PictureExport::look(const PictureChoices& choices) const {
  Look chosen = appearance_.look();
  if (choices.theme != nullptr) chosen.theme = choices.theme;
  return chosen;
}

void PictureExport::save_png(const std::string& path) {
  runner_.ask(
      "Exporting",
      [area = framing(selector_.has_selection(), choices_), chosen = look(choices_)](
          Document& document, const Checkpoint& checkpoint) {
        return capture(document, area, chosen, checkpoint);
      },
      [this, path](Picture picture) { export_png(tasks_, messages_, path, std::move(picture)); });
}

void PictureExport::save_png_now(const std::string& path) {
  const Framing area = framing(false, {});
  const Look chosen = look({});
  petri::save_png(path, runner_.wait_for([&](Document& document, const Checkpoint& checkpoint) {
    return capture(document, area, chosen, checkpoint);
  }));
}

}  // namespace petri
