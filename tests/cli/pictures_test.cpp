#include "cli/pictures.h"
#include "shell.h"
#include "support/gif_file.h"
#include "support/printing.h"

namespace petri {
namespace {

std::vector<Picture> gif_frames(const std::string& path) {
  const PlayedGif gif = play_gif(path);
  std::vector<Picture> frames;
  frames.reserve(gif.frames.size());
  for (const auto& pixels : gif.frames) frames.push_back({gif.width, gif.height, pixels});
  return frames;
}

// Whether the square quarter of the picture at this place along its diagonal shows anything bright.
bool quarter_is_lit(const Picture& picture, int quarter) {
  const int side = picture.width / 4;
  for (int y = quarter * side; y < (quarter + 1) * side; ++y) {
    for (int x = quarter * side; x < (quarter + 1) * side; ++x) {
      const Colour colour = Colour::hex(picture.pixels[y * picture.width + x]);
      if (std::max({colour.red, colour.green, colour.blue}) > 150) return true;
    }
  }
  return false;
}

TEST(RunPictures, GifKeepsATravellerInViewFromFirstToLast) {
  const Shell shell;
  ASSERT_EQ(shell.petri("run @glider.rle --gens 60 -o @trip.gif").status, 0);
  const std::vector<Picture> frames = gif_frames(shell.path("trip.gif"));
  ASSERT_EQ(frames.size(), 61U);
  EXPECT_TRUE(quarter_is_lit(frames.front(), 0));
  EXPECT_FALSE(quarter_is_lit(frames.front(), 3));
  EXPECT_FALSE(quarter_is_lit(frames.back(), 0));
  EXPECT_TRUE(quarter_is_lit(frames.back(), 3));
}

TEST(RunPictures, GifOfASavedRunStartsAsBrightAsThatOfANewOne) {
  const Shell shell;
  shell.write("later.rle", "#CXRLE Gen=500\n" + std::string(glider_rle));
  ASSERT_EQ(shell.petri("run @glider.rle --gens 1 -o @new.gif").status, 0);
  ASSERT_EQ(shell.petri("run @later.rle --gens 1 -o @later.gif").status, 0);
  EXPECT_EQ(shell.read("later.gif"), shell.read("new.gif"));
}

TEST(RunPictures, LongRunHasAtMost300FramesAndTheSameResult) {
  const Shell shell;
  const Outcome outcome = shell.petri("run @glider.rle --size 5x6 --gens 1000 -o @long.gif --json");
  EXPECT_EQ(gif_frames(shell.path("long.gif")).size(), 251U);
  EXPECT_EQ(json_field(outcome.out, "generation"), "1000");
}

TEST(RunPictures, PngIsWrittenEvenOfNothing) {
  const Shell shell;
  EXPECT_EQ(shell.petri("run @glider.rle --rule B/S --gens 1 -o @none.PNG").status, 0);
  EXPECT_THAT(shell.read("none.PNG"), testing::StartsWith("\x89PNG"));
}

TEST(RunPictures, ShowAWholeBoardUnlessItIsHugeAndNearlyEmpty) {
  const CellRect cells{10, 10, 3, 3};
  EXPECT_EQ(pictured_area(Topology::torus({100, 80}), cells), CellRect::centred({100, 80}));
  EXPECT_EQ(pictured_area(Topology::torus({65536, 65536}), cells), (CellRect{8, 8, 7, 7}));
  EXPECT_EQ(pictured_area(Topology::plane(), CellRect::everything()), CellRect::everything());
}

}  // namespace
}  // namespace petri
