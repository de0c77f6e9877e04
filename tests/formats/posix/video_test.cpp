#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/child_process.h"
#include "base/os/files.h"
#include "formats/film_file.h"
#include "support/errors.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

Picture flat_picture(int width, int height, std::uint32_t colour) {
  return {width, height, std::vector<std::uint32_t>(width * height, colour)};
}

TEST(Video, KeepsTheColourAndTimeOfEachFrameUnderAnyName) {
  const ScratchFolder folder;
  for (const std::string extension : {".mp4", ".webm"}) {
    const std::string path = folder / ("-a: 100%d 'é'" + extension);
    const auto video = make_film_writer(path, Encoding::Live);
    video->add_frame(flat_picture(33, 17, 0xE02010), 0.5, {});
    video->add_frame(flat_picture(33, 17, 0x1040C0), 1.0 / 60, {});
    EXPECT_FALSE(std::filesystem::exists(path));
    video->finish({});

    // A pixel from the middle, 60 times a second.
    ChildProcess("ffmpeg", {"-i", "file:" + path, "-vf", "fps=60,format=rgb24,crop=1:1", "-f",
                            "rawvideo", "-y", folder / "pixels"})
        .finish();
    const std::string pixels = read_file(folder / "pixels", 1 << 10);
    ASSERT_GE(pixels.size(), 3 * 31) << extension;
    for (const auto& [frame, colour] : {std::pair{0, 0xE02010}, {29, 0xE02010}, {30, 0x1040C0}}) {
      for (const int channel : {0, 1, 2}) {
        EXPECT_NEAR(static_cast<unsigned char>(pixels[3 * frame + channel]),
                    colour >> (16 - 8 * channel) & 255, 6);
      }
    }
  }
}

TEST(Video, OneThatFailsOrIsGivenUpLeavesOnlyTheOldFile) {
  const ScratchFolder folder;
  const std::string path = folder / "a.mp4";
  write_file(path, "old");
  make_film_writer(path, Encoding::Careful)->add_frame(flat_picture(32, 32, 0), 1, {});
  EXPECT_THAT(error_from([&] {
                const auto video = make_film_writer(path, Encoding::Careful);
                video->add_frame(flat_picture(20'000, 2, 0), 1, {});  // Too wide for H.264.
                video->finish({});
              }),
              testing::StartsWith("cannot write " + path + ": ffmpeg failed: "));
  EXPECT_EQ(read_file(path, 99), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace petri
