#include "render/painter.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engines/catalogue.h"
#include "life/pattern_builder.h"
#include "render/picture.h"
#include "support/instruction_sets.h"
#include "support/wide_rule.h"

namespace petri {
namespace {

const Theme& default_theme() {
  return themes().front();
}

// Relative luminance and contrast ratio, as accessibility guidelines define them.
double luminance(Colour colour) {
  const auto linear = [](double channel) {
    channel /= 255;
    return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) + 0.0722 * linear(colour.blue);
}

double contrast(Colour a, Colour b) {
  const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return std::max(ratio, 1 / ratio);
}

// One row of cells under a painter, at 60 frames a second.
struct Strip {
  void show(std::vector<std::uint8_t> texels, int generations = 1) {
    sample.viewport.width = static_cast<int>(texels.size());
    sample.texels = std::move(texels);
    sample.generation += generations;
    ++sample.revision;
    repaint();
  }
  void repaint() {
    pixels.assign(sample.texels.size(), 0);
    painter.paint(sample, look, {now += 1.0 / 60, speed}, {pixels.data(), 0});
  }
  // Returns how many frames it took.
  int settle() {
    int frames = 0;
    for (; painter.is_animating() && frames < 1000; ++frames) repaint();
    return frames;
  }
  Colour at(int x) const { return Colour::hex(pixels[x]); }

  Painter painter;
  Sample sample{.viewport = {.height = 1}};
  Look look;
  double speed = 4;
  double now = 0;
  std::vector<std::uint32_t> pixels;
};

TEST(Painter, ACellCoolsWithAgeAndLeavesATrailThatFades) {
  Strip strip;
  strip.show({0});
  strip.show({1});
  EXPECT_EQ(strip.at(0), default_theme().ages.back());
  for (int generation = 0; generation < 60; ++generation) {
    const double before = luminance(strip.at(0));
    strip.show({1});
    ASSERT_LE(luminance(strip.at(0)), before);
  }
  EXPECT_EQ(strip.at(0), default_theme().ages.front());
  strip.show({0});
  EXPECT_LT(contrast(strip.at(0), default_theme().trail), 1.1);
  strip.settle();
  EXPECT_EQ(strip.at(0), default_theme().background);
}

TEST(Painter, FarOutTheContrastFollowsTheDensitiesInView) {
  for (const std::uint8_t thinnest : {4, 90, 200}) {
    Strip strip;
    strip.sample.viewport.shrink = 6;
    const std::uint8_t densest = thinnest + 10;
    strip.show({thinnest, thinnest, thinnest, densest, densest, densest, 0});
    EXPECT_GT(contrast(strip.at(1), strip.at(4)), 4) << int{thinnest};
    EXPECT_NE(strip.at(1), default_theme().background);
    EXPECT_EQ(strip.at(6), default_theme().background);
  }
}

TEST(Painter, ASteadiedExposureHidesASuddenRiseInTheNumberOfCells) {
  const auto rise = [](bool steadies) {
    Painter painter;
    Sample sample{.viewport = {.width = 100, .height = 1}};
    std::vector<std::uint32_t> pixels(100);
    std::vector<double> lights;
    for (int frame = 0; frame < 624; ++frame) {
      sample.texels.assign(frame < 600 ? 40 : 52, 1);
      sample.texels.resize(100);
      sample.generation = sample.revision = frame + 1;
      painter.paint(sample, {}, {frame / 60.0, 1000, steadies}, {pixels.data(), 0});
      lights.push_back(0);
      for (const std::uint32_t pixel : pixels)
        lights.back() += (pixel & 255) + (pixel >> 8 & 255) + (pixel >> 16 & 255);
    }
    return lights.back() / lights[599] - 1;
  };
  EXPECT_GT(rise(false), 0.2);
  EXPECT_LT(rise(true), 0.06);
}

TEST(Painter, OncePausedItSoonRestsWithOnlyLiveCellsInColour) {
  for (const bool reduced_flashing : {false, true}) {
    Strip strip{.look = {.reduced_flashing = reduced_flashing}, .speed = 1000};
    strip.show({1, 0, 1});
    strip.show({0, 1, 1});
    strip.speed = 0;
    EXPECT_LT(strip.settle(), 40);
    EXPECT_EQ(strip.at(0), default_theme().background);
    EXPECT_EQ(strip.at(1), default_theme().ages.back());
    const std::vector<std::uint32_t> rested = strip.pixels;
    strip.now += 60;
    strip.repaint();
    EXPECT_EQ(strip.pixels, rested);
    EXPECT_FALSE(strip.painter.is_animating());
  }
}

TEST(Painter, ThePlainLookHasTwoColours) {
  Strip strip{.look = {.plain = true}};
  strip.show({1, 1, 0});
  strip.show({0, 1, 1});
  const std::uint32_t live = default_theme().plain.pixel();
  EXPECT_EQ(strip.pixels, (std::vector{default_theme().background.pixel(), live, live}));
}

// How far the luminance of a blinking cell swings from frame to frame.
double flicker(const Look& look, double speed) {
  Strip strip{.look = look, .speed = speed};
  double swing = 0;
  for (int frame = 1; frame <= 240; ++frame) {
    const double before = strip.pixels.empty() ? 0 : luminance(strip.at(0));
    strip.show({static_cast<std::uint8_t>(static_cast<int>(frame * speed / 60) % 2)});
    if (frame > 120) swing = std::max(swing, std::abs(luminance(strip.at(0)) - before));
  }
  return swing;
}

TEST(Painter, ABlinkerIsCrispWhenSlowAndDoesNotStrobeWhenFast) {
  for (const bool plain : {false, true}) {
    EXPECT_GT(flicker({.plain = plain}, 4), 0.7);
    EXPECT_LT(flicker({.plain = plain}, 60), 0.2);
    EXPECT_LT(flicker({.plain = plain, .reduced_flashing = true}, 4), 0.1);
    EXPECT_LT(flicker({.plain = plain, .reduced_flashing = true}, 60), 0.06);
  }
}

TEST(Painter, AgeStaysWithItsCellWhenTheViewMovesEvenRoundATorus) {
  for (const std::int64_t lap : {0, 100}) {
    Strip strip;
    strip.sample.period.width = lap;
    strip.show({0, 1, 0, 0});
    strip.show({0, 1, 1, 0});
    const std::vector<std::uint32_t> before = strip.pixels;
    strip.sample.viewport.corner.x = 1 - lap;
    strip.show({1, 1, 0, 1, 0}, 0);
    EXPECT_EQ(strip.pixels[0], before[1]);
    EXPECT_EQ(strip.pixels[1], before[2]);
    EXPECT_EQ(strip.at(3), default_theme().ages.front()) << "what comes into view does not flash";
    EXPECT_EQ(strip.at(4), default_theme().background);
  }
}

TEST(Painter, PanningAnyWayMovesThePictureWhole) {
  for (const CellPoint by : {CellPoint{3, 2}, {-3, 2}, {5, 0}, {-5, 0}, {1, -4}}) {
    const Pattern older = Soup(0.5, 1).pattern({-9, -9, 90, 30});
    const Pattern newer = Soup(0.5, 2).pattern({-9, -9, 90, 30});
    Painter painter;
    const auto paint = [&](const Pattern& cells, int generation, CellPoint corner) {
      Sample view{.viewport = {corner, 70, 8}, .generation = generation};
      view.texels.resize(560);
      sample(cells, view.viewport, view.texels);
      std::vector<std::uint32_t> pixels(view.texels.size());
      painter.paint(view, {}, {0, 1}, {pixels.data(), 280});
      return pixels;
    };
    paint(older, 1, {});
    const std::vector<std::uint32_t> before = paint(newer, 2, {});
    const std::vector<std::uint32_t> after = paint(newer, 2, by);
    for (int at = 0; at < 560; ++at) {
      const CellPoint cell = CellPoint{at % 70, at / 70} + by;
      if (!CellRect{0, 0, 70, 8}.contains(cell)) continue;
      ASSERT_EQ(after[at], before[cell.y * 70 + cell.x]);
    }
  }
}

TEST(Painter, DyingStatesDimInOrderAndNeverVanish) {
  for (const int states : {3, 8, 17, 256}) {
    Strip strip;
    strip.sample.rule = Rule::parse("/2/" + std::to_string(states));
    std::vector<std::uint8_t> all_states(states);
    for (int state = 0; state < states; ++state) all_states[state] = state;
    strip.show(all_states);
    EXPECT_GT(contrast(strip.at(1), strip.at(2)), 1.5);
    for (int state = 2; state < states; ++state) {
      ASSERT_LE(luminance(strip.at(state)), luminance(strip.at(state - 1)));
      ASSERT_GT(contrast(strip.at(state), strip.at(0)), 1.3) << state << " of " << states;
    }
  }
}

TEST(Painter, ZoomedOutDensityIsShadedAndALoneGliderIsBright) {
  Strip strip;
  strip.sample.viewport.shrink = 10;
  strip.show({1, 1, 1, 8, 20, 90, 255, 0, 0, 0, 1, 0, 0});
  EXPECT_GT(contrast(strip.at(2), strip.at(8)), 1.8);
  for (int x = 3; x <= 6; ++x) EXPECT_GT(luminance(strip.at(x)), luminance(strip.at(x - 1)));
  EXPECT_EQ(strip.at(10), default_theme().ages.back());
}

TEST(Painter, WhatIsOffTheBoardHasItsOwnColour) {
  Strip strip;
  strip.sample.board = {1, 0, 2, 1};
  strip.show({0, 0, 0, 0});
  const std::uint32_t off = default_theme().off_board.pixel();
  const std::uint32_t on = default_theme().background.pixel();
  EXPECT_EQ(strip.pixels, (std::vector{off, on, on, off}));
}

std::unique_ptr<Engine> soup_engine(std::string_view rule, CellSize size) {
  return make_engine({Rule::parse(rule), Topology::torus(size)}, Soup(0.3, 5), EngineOptions());
}

// Painted at an odd address with a gap after each row, which must stay as it is.
std::vector<std::uint8_t> painted_bytes(std::string_view rule, int shrink) {
  const std::unique_ptr<Engine> engine = soup_engine(rule, {600, 90});
  const Viewport viewport{{-300, -45}, 131, 9, shrink};
  const int pitch = 4 * viewport.width + 3;
  std::vector<std::uint8_t> bytes(1 + pitch * viewport.height, 0x55);
  Painter painter;
  Sample sample;
  for (int frame = 0; frame < 8; ++frame) {
    engine->advance(1, {});
    take_sample(*engine, {viewport}, sample);
    painter.paint(sample, {}, {frame / 60.0, 60}, {&bytes[1], pitch});
  }
  for (int row = 1; row <= viewport.height; ++row) {
    EXPECT_EQ(bytes[row * pitch - 3], 0xFF);
    EXPECT_EQ(bytes[row * pitch - 2], 0x55);
  }
  return bytes;
}

TEST(Painter, EveryInstructionSetPaintsTheSameBytesAndNoOthers) {
  for (const auto& scene : {std::pair{"Life", 0}, {"345/2/20", 0}, {"Life", 1}, {"Life", 4}}) {
    const std::vector<std::uint8_t> expected = painted_bytes(scene.first, scene.second);
    for_each_instruction_set([&](const std::string& name) {
      EXPECT_EQ(painted_bytes(scene.first, scene.second), expected) << name;
    });
  }
}

TEST(Themes, TextAndCellsStandOutInEveryTheme) {
  for (const Theme& theme : themes()) {
    SCOPED_TRACE(theme.name);
    EXPECT_EQ(find_theme(theme.title), &theme);
    EXPECT_EQ(theme.is_light, luminance(theme.background) > 0.5);
    for (const Colour ink : {theme.text, theme.muted_text, theme.accent, theme.error}) {
      EXPECT_GE(contrast(ink, theme.panel), 4.5);
    }
    for (const Colour mark :
         {theme.ages.front(), theme.plain, theme.overlay, theme.eraser, theme.selection}) {
      EXPECT_GE(contrast(mark, theme.background), 3);
    }
    Colour dimmer = theme.trail;
    for (const Colour age : theme.ages) {
      EXPECT_GT(contrast(age, theme.background), 1.25 * contrast(dimmer, theme.background));
      dimmer = age;
    }
  }
  EXPECT_EQ(find_theme("plaid"), nullptr);
}

std::string as_text(const Picture& image) {
  std::string text;
  for (std::size_t at = 0; at < image.pixels.size(); ++at) {
    if (at > 0 && at % image.width == 0) text += '/';
    text += image.pixels[at] == default_theme().background.pixel() ? '.' : '#';
  }
  return text;
}

TEST(Picture, APatternIsCentredAtTheLargestWholeScale) {
  const Pattern cells = picture("10/01").moved_to({-70, 1000});
  EXPECT_EQ(as_text(picture_of(cells, {cells.bounds(), 8, 4}, {})),
            "..##..../..##..../....##../....##..");
  EXPECT_EQ(as_text(picture_of(cells, {cells.bounds(), 8, 4, 1, true}, {})), "#./.#");
  EXPECT_EQ(as_text(picture_of(Pattern(), {{}, 3, 2}, {})), ".../...");
}

TEST(Picture, AVastPatternShrinksToFitAndLosesNoObject) {
  PatternBuilder builder;
  builder.set({0, 0});
  builder.set({(std::int64_t{1} << 50) - 1, 0});
  const Pattern cells = builder.build();
  EXPECT_EQ(as_text(picture_of(cells, {cells.bounds(), 4, 4, 1, true}, {})), "#..#");
}

TEST(Picture, AnAreaAcrossTheSeamOfATorusIsWhole) {
  const std::unique_ptr<Engine> engine = make_engine(
      {.topology = Topology::torus({6, 6}), .cells = picture("100001").moved_to({-3, 0})},
      EngineOptions());
  EXPECT_EQ(as_text(picture_of(*engine, {{1, 0, 4, 1}, 4, 2, 1, true}, {})), ".##.");
}

TEST(Picture, AWholeFilmFitsOneGifPalette) {
  const std::unique_ptr<Engine> engine = soup_engine("Life", {48, 48});
  MovingPicture film({engine->topology().rect(), 48, 48}, {});
  std::set<std::uint32_t> colours;
  for (int frame = 0; frame < 60; ++frame) {
    const Picture& image = film.next(*engine, {0.04 * (frame + 1), 25});
    colours.insert(image.pixels.begin(), image.pixels.end());
    engine->advance(1, {});
  }
  EXPECT_GT(colours.size(), 20);
  EXPECT_LT(colours.size(), 256);
}

TEST(Painter, ARuleWithColoursOfItsOwnShowsThem) {
  Strip strip;
  strip.sample.rule = WideRule::of_reach(1);
  strip.show({0, 1, 2});
  EXPECT_THAT(strip.pixels,
              testing::ElementsAre(default_theme().background.pixel(), 0xFF92B401, 0xFF92B402));
}

}  // namespace
}  // namespace petri
