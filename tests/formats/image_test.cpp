#include <gif_lib.h>
#include <gmock/gmock.h>
#include <png.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "base/os/files.h"
#include "formats/film_file.h"
#include "support/errors.h"
#include "support/gif_file.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

using Pixels = std::vector<std::uint32_t>;

TEST(Png, HoldsExactlyThePixelsAndIsOpaque) {
  const ScratchFolder folder;
  save_png(folder / "a.png", {3, 2, Pixels{0x112233, 0x80FF0000, 0xFF00FF00, 0xFF, 0, 0xFFFFFF}});
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::string bytes = read_file(folder / "a.png", 1 << 20);
  ASSERT_NE(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()), 0);
  ASSERT_EQ(std::pair(png.width, png.height), std::pair(3U, 2U));
  png.format = PNG_FORMAT_BGRA;
  Pixels pixels(6);
  ASSERT_NE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr), 0);
  EXPECT_EQ(pixels, (Pixels{0xFF112233, 0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFF000000, ~0U}));
}

TEST(Gif, PlaysEveryFrameExactlyAndLoops) {
  const ScratchFolder folder;
  const std::vector<Pixels> frames{
      {0, 0, 0, 0, 0xFF8000, 0}, {0, 7, 0, 0, 0, 9}, {0, 7, 0, 0, 0, 9}, {1, 2, 3, 4, 5, 6}};
  const auto gif = make_gif_writer(folder / "a.gif");
  for (const Pixels& frame : frames) gif->add_frame({3, 2, frame}, frame[0] == 0 ? 0.1 : 0, {});
  gif->finish({});
  const PlayedGif played = play_gif(folder / "a.gif");
  EXPECT_EQ(played.frames, frames);
  EXPECT_THAT(played.hundredths, testing::ElementsAre(10, 10, 10, 2));
  EXPECT_THAT(read_file(folder / "a.gif", 9999), testing::HasSubstr("NETSCAPE2.0"));
}

TEST(Gif, ManyColoursStayCloseAndTheBackgroundExact) {
  const ScratchFolder folder;
  Pixels pixels(64 * 128, 0x101418);
  for (std::uint32_t at = 0; at < 64 * 64; ++at) pixels[at] = at % 64 << 18 | at / 64 << 10 | 0x18;
  const auto gif = make_gif_writer(folder / "a.gif");
  gif->add_frame({64, 128, pixels}, 1, {});
  gif->finish({});
  const Pixels shown = play_gif(folder / "a.gif").frames.at(0);
  EXPECT_EQ(shown.back(), pixels.back());
  for (std::size_t at = 0; at < pixels.size(); ++at) {
    for (const int shift : {16, 8, 0}) {
      ASSERT_NEAR(shown[at] >> shift & 255, pixels[at] >> shift & 255, 32);
    }
  }
}

TEST(Gif, KeepsTimeThoughItsFramesAreWholeHundredths) {
  const ScratchFolder folder;
  const auto gif = make_gif_writer(folder / "a.gif");
  for (int frame = 0; frame < 60; ++frame) gif->add_frame({1, 1, Pixels{0}}, 1.0 / 30, {});
  gif->finish({});
  EXPECT_EQ(play_gif(folder / "a.gif").seconds(), 2);
}

TEST(Gif, AGlowThatFadesSlowlyStaysCloseAndLeavesNoStain) {
  const ScratchFolder folder;
  const auto gif = make_gif_writer(folder / "a.gif");
  std::vector<Pixels> frames;
  for (int left = 24; left >= 0; --left) {
    Pixels& pixels = frames.emplace_back(32 * 48, 0x101418);
    for (int at = 0; at < 32 * 32; ++at)
      pixels[at] += (at % 32 * left / 24) << 16 | (at / 32 * left / 24) << 8;
    gif->add_frame({32, 48, pixels}, 1, {});
  }
  gif->finish({});
  const PlayedGif played = play_gif(folder / "a.gif");
  EXPECT_EQ(played.frames.back(), frames.back());
  for (std::size_t at = 0; at < frames[12].size(); ++at)
    ASSERT_NEAR(played.frames[12][at] >> 16, frames[12][at] >> 16, 5);
}

TEST(Scaling, EachPixelIsTheMeanOfWhatItCoversWithinAMargin) {
  const Picture stripes{4, 2,
                        Pixels{0xFF0000, 0, 0xFFFFFF, 0xFFFFFF, 0xFF0000, 0, 0xFFFFFF, 0xFFFFFF}};
  EXPECT_EQ(fitted(stripes, 2, 3, 7).pixels, (Pixels{7, 7, 0xFF800000, 0xFFFFFFFF, 7, 7}));
  EXPECT_EQ(fitted({2, 1, Pixels{0, 0xFF}}, 3, 2, 7).pixels,
            (Pixels{0xFF000000, 0xFF000080, 0xFF0000FF, 0xFF000000, 0xFF000080, 0xFF0000FF}));
}

TEST(Gif, AnUnfinishedOneLeavesTheOldFile) {
  const ScratchFolder folder;
  write_file(folder / "a.gif", "old");
  {
    const auto gif = make_gif_writer(folder / "a.gif");
    gif->add_frame({1, 1, Pixels{0}}, 1, {});
    EXPECT_THAT(error_from([&] {
                  gif->add_frame({2, 1, Pixels{0, 0}}, 1, {});
                }),
                testing::HasSubstr("differ in size"));
  }
  EXPECT_EQ(read_file(folder / "a.gif", 99), "old");
}

}  // namespace
}  // namespace petri
