#include "life/soup.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "support/printing.h"

namespace petri {
namespace {

// Checks, to within five standard deviations, the share of set bits in many words.
template <typename WordAt>
void expect_share(double expected, WordAt word_at) {
  constexpr int columns = 32;
  constexpr int rows = 256;
  constexpr double cells = 64.0 * columns * rows;
  double count = 0;
  for (int y = 0; y < rows; ++y) {
    for (int column = 0; column < columns; ++column) count += std::popcount(word_at(column, y));
  }
  EXPECT_NEAR(count / cells, expected, 5 * std::sqrt(expected * (1 - expected) / cells));
}

// People repeat runs by seed, so these values hold for every release.
TEST(Soup, ASeedAlwaysGivesTheSameCells) {
  EXPECT_EQ(Soup(0.3, 7).word(0, 0), 2492822938632585243U);
  EXPECT_EQ(Soup(0.37, 1).word(1023, 65535), 14495144599177015821U);
  EXPECT_EQ(Soup(0.5, ~std::uint64_t{0}).word(31'249'999, 1'999'999'999), 588152921482557746U);
  EXPECT_EQ(Soup(0.01, 42).pattern({-5, -5, 1000, 1000}).population(), 10015U);
}

TEST(Soup, HasTheDensityAskedFor) {
  for (const double density : {0.0, 0.0003, 0.1, 0.37, 0.5, 0.999, 1.0}) {
    const Soup soup(density, 11);
    expect_share(density, [&](int column, int y) { return soup.word(column, y); });
  }
}

TEST(Soup, NeighbouringCellsAndSeedsAreIndependent) {
  const Soup soup(0.37, 1);
  const Soup next_seed(0.37, 2);
  const double both = 0.37 * 0.37;
  expect_share(both, [&](int x, int y) { return soup.word(x, y) & std::rotl(soup.word(x, y), 1); });
  expect_share(both, [&](int x, int y) { return soup.word(x, y) & soup.word(x + 1, y); });
  expect_share(both, [&](int x, int y) { return soup.word(x, y) & soup.word(x, y + 1); });
  expect_share(both, [&](int x, int y) { return soup.word(x, y) & next_seed.word(x, y); });
}

TEST(Soup, EveryPlaceInAWordIsEquallyLikely) {
  const Soup soup(0.37, 9);
  constexpr int words = 20'000;
  std::array<int, 64> counts{};
  for (int y = 0; y < words; ++y) {
    for (std::uint64_t bits = soup.word(0, y); bits != 0; bits &= bits - 1)
      ++counts[std::countr_zero(bits)];
  }
  for (const int count : counts)
    EXPECT_NEAR(count, 0.37 * words, 5 * std::sqrt(0.37 * 0.63 * words));
}

TEST(Soup, FillsExactlyItsAreaFromTheTopLeft) {
  const CellRect area{-70, 13, 131, 67};
  EXPECT_EQ(Soup(1, 0).pattern(area).bounds(), area);
  EXPECT_EQ(Soup(1, 0).pattern(area).population(), 131U * 67);
  const Soup soup(0.4, 8);
  EXPECT_EQ(soup.pattern(area).block_at({area.x + 64, area.y}).rows[5], soup.word(1, 5));
}

}  // namespace
}  // namespace petri
