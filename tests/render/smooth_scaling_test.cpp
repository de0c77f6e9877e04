#include "render/smooth_scaling.h"

#include <gmock/gmock.h>

#include <vector>

namespace petri {
namespace {

using testing::ElementsAre;

// The same three texels, as a row and as a column.
std::vector<std::uint32_t> scaled_line(double first_texel, double pixels_a_texel, int pixels) {
  const std::vector<std::uint32_t> texels{0xFF000000, 0xFFC86400, 0xFF0000F0};
  const ScaledAxis line{3, pixels, first_texel, pixels_a_texel};
  std::vector<std::uint32_t> row(pixels);
  std::vector<std::uint32_t> column(pixels);
  scale_smoothly(texels, line, {1, 1}, {row.data(), 0});
  scale_smoothly(texels, {1, 1}, line, {column.data(), sizeof(std::uint32_t)});
  EXPECT_EQ(row, column);
  return row;
}

TEST(SmoothScaling, APixelIsTheMeanOfWhatItCoversAndTheTexelsRepeat) {
  EXPECT_THAT(scaled_line(0, 2, 4), ElementsAre(0xFF000000, 0xFF000000, 0xFFC86400, 0xFFC86400));
  EXPECT_THAT(scaled_line(0.25, 2, 4), ElementsAre(0xFF000000, 0xFF643200, 0xFFC86400, 0xFF643278));
  EXPECT_THAT(scaled_line(-1, 1.5, 3), ElementsAre(0xFF0000F0, 0xFF000078, 0xFF000000));
}

}  // namespace
}  // namespace petri
