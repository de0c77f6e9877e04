#include "render/picture.h"

#include <algorithm>

namespace petri {
namespace {

Viewport framed_viewport(const Framing& framing, const Topology& topology) {
  return viewport_over(framing.area, topology, framing.width, framing.height);
}

// An area that lies across a seam of a torus shows what is there.
Sample framed_sample(Engine& engine, const Framing& framing) {
  const Topology& topology = engine.topology();
  Sample sample;
  take_sample(engine,
              {.viewport = framed_viewport(framing, topology),
               .wraps_x = framing.area.width <= topology.size.width,
               .wraps_y = framing.area.height <= topology.size.height},
              sample);
  return sample;
}

// A picture with one pixel for each texel, for a painter to fill.
Picture texel_picture(const Viewport& viewport) {
  return {viewport.width, viewport.height, std::vector<std::uint32_t>(viewport.texel_count())};
}

PixelRows rows_of(Picture& picture) {
  return {picture.pixels.data(), picture.width * std::ptrdiff_t{sizeof(std::uint32_t)}};
}

// Large cells are set apart by a thin gap.
Picture enlarged(const Picture& texels, int shrink, const Framing& framing, Colour background) {
  int scale = 1;
  if (shrink == 0 && !texels.pixels.empty()) {
    scale = std::max(1, std::min({framing.max_cell_pixels, framing.width / texels.width,
                                  framing.height / texels.height}));
  }
  const int side = scale < 5 ? scale : scale - std::max(1, scale / 12);
  const bool trims = framing.trim && !texels.pixels.empty();
  Picture picture{trims ? texels.width * scale : framing.width,
                  trims ? texels.height * scale : framing.height};
  const std::size_t width = picture.width;
  picture.pixels.assign(width * picture.height, background.pixel());
  const int left = (picture.width - texels.width * scale) / 2;
  const int top = (picture.height - texels.height * scale) / 2;
  const std::uint32_t* texel = texels.pixels.data();
  for (int y = 0; y < texels.height; ++y) {
    std::uint32_t* const row = &picture.pixels[(top + y * scale) * width + left];
    for (int x = 0; x < texels.width; ++x) std::fill_n(row + x * scale, side, *texel++);
    for (int line = 1; line < side; ++line) {
      std::copy_n(row, texels.width * scale, row + line * width);
    }
  }
  return picture;
}

}  // namespace

Picture picture_of(const Sample& sample, const Framing& framing, const Look& look) {
  Picture texels = texel_picture(sample.viewport);
  paint_still(sample, look, rows_of(texels));
  return enlarged(texels, sample.viewport.shrink, framing, look.theme->background);
}

Picture picture_of(const Pattern& cells, const Framing& framing, const Look& look,
                   const Rule& rule) {
  Sample framed{.viewport = framed_viewport(framing, Topology::plane()), .rule = rule};
  framed.texels.resize(framed.viewport.texel_count());
  sample(cells, framed.viewport, framed.texels);
  return picture_of(framed, framing, look);
}

Picture picture_of(Engine& engine, const Framing& framing, const Look& look) {
  return picture_of(framed_sample(engine, framing), framing, look);
}

const Picture& MovingPicture::next(Engine& engine, Moment moment) {
  Sample sample = framed_sample(engine, framing_);
  if (frames_ == 0 && first_cells_ == FirstCells::Newborn) first_generation_ = sample.generation;
  sample.generation = sample.generation - first_generation_;
  sample.revision = ++frames_;
  Picture texels = texel_picture(sample.viewport);
  painter_.paint(sample, look_, moment, rows_of(texels));
  picture_ = enlarged(texels, sample.viewport.shrink, framing_, look_.theme->background);
  return picture_;
}

Film::Film(const std::string& path, const Framing& framing, const Look& look,
           double seconds_per_frame)
    : gif_(make_gif_writer(path)),
      pictures_(framing, look, MovingPicture::FirstCells::Newborn),
      seconds_per_frame_(seconds_per_frame) {}

void Film::add_frame(Engine& engine) {
  seconds_ += seconds_per_frame_;
  gif_->add_frame(pictures_.next(engine, {seconds_, 1 / seconds_per_frame_}), seconds_per_frame_,
                  {});
}

}  // namespace petri
