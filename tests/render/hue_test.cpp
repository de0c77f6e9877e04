#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <vector>

#include "engines/catalogue.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "render/painter.h"
#include "support/instruction_sets.h"

namespace petri {
namespace {

// A torus under a painter with inherited colours.
struct Dish {
  explicit Dish(CellSize size, const char* rule = "Life")
      : engine(make_engine({.rule = Rule::parse(rule), .topology = Topology::torus(size)},
                           EngineOptions())),
        view{{CellRect::centred(size).corner(), static_cast<int>(size.width),
              static_cast<int>(size.height)},
             true,
             true} {
    show();
  }

  void stroke(const Pattern& cells) {
    apply(*engine, {.added = cells});
    const std::uint64_t count = sample.additions.size();
    sample.additions.push_back({count + 1, count, false, cells});
    show();
  }
  void run(int frames, int generations_a_frame) {
    for (int frame = 0; frame < frames; ++frame) {
      engine->advance(generations_a_frame, {});
      show();
    }
  }
  void show() {
    take_sample(*engine, view, sample);
    ++sample.revision;
    pixels.assign(sample.texels.size(), 0);
    painter.paint(sample, look, {now += 0.125, 8},
                  {pixels.data(), 4 * std::ptrdiff_t{view.viewport.width}});
  }

  // On the usual wheel, in degrees, of the live cells in an area of the view taken together.
  double hue_in(const CellRect& area) const {
    double across = 0;
    double up = 0;
    engine->copy(area).for_each_cell([&](CellPoint cell, std::uint8_t) {
      const CellPoint texel = sample.viewport.texel_of(cell);
      const Colour colour = Colour::hex(pixels.at(texel.y * view.viewport.width + texel.x));
      across += 2 * colour.red - colour.green - colour.blue;
      up += std::sqrt(3) * (colour.green - colour.blue);
    });
    EXPECT_GT(std::hypot(across, up), 0);
    return std::atan2(up, across) * 180 / std::numbers::pi;
  }
  double hue() const { return hue_in(engine->topology().rect()); }

  std::unique_ptr<Engine> engine;
  View view;
  Look look{.inherited_colours = true};
  Sample sample;
  Painter painter;
  double now = 0;
  std::vector<std::uint32_t> pixels;
};

double degrees_between(double one, double other) {
  return std::abs(std::remainder(one - other, 360));
}

constexpr CellRect left_half{-1000, -1000, 1000, 2000};
constexpr CellRect right_half{0, -1000, 1000, 2000};

TEST(InheritedColours, EachStrokeHasAHueThatOutlastsAPanAndAZoom) {
  Dish dish({120, 80});
  dish.stroke(picture("##/##").translated({-30, 0}));
  dish.stroke(picture("##/##").translated({-24, 0}));
  dish.run(30, 1);
  const CellRect first{-30, 0, 2, 2};
  const CellRect second{-24, 0, 2, 2};
  const double first_hue = dish.hue_in(first);
  const double second_hue = dish.hue_in(second);
  EXPECT_GT(degrees_between(first_hue, second_hue), 90);

  const Viewport whole = dish.view.viewport;
  for (const Viewport& next :
       {Viewport{{-47, -33}, 120, 80}, Viewport{{20, 20}, 10, 10}, Viewport{{25, 20}, 10, 10}}) {
    dish.view.viewport = next;
    dish.show();
  }
  dish.view.viewport = whole;
  dish.run(30, 1);
  EXPECT_NEAR(dish.hue_in(first), first_hue, 1);
  EXPECT_NEAR(dish.hue_in(second), second_hue, 1);
}

TEST(InheritedColours, AGliderCarriesItsHueOverASeamAtAnySpeedAndSize) {
  for (const CellSize size :
       {CellSize{90, 70}, CellSize{301, 203}, CellSize{503, 330}, CellSize{1203, 850}}) {
    for (const int generations : {2, 24}) {
      Dish dish(size);
      dish.stroke(picture("010/001/111").translated({size.width / 2 - 8, size.height / 2 - 10}));
      dish.run(1, generations);
      const double born_with = dish.hue();
      dish.run(generations == 2 ? 36 : 10, generations);
      EXPECT_LT(degrees_between(dish.hue(), born_with), 12) << size.width << " " << generations;
    }
  }
}

TEST(InheritedColours, ColoniesKeepTheirHuesAndMixWhereTheyMeet) {
  Dish dish({160, 100}, "Life without Death");
  dish.stroke(Soup(0.4, 1).pattern({-24, -10, 20, 20}));
  dish.stroke(Soup(0.4, 2).pattern({4, -10, 20, 20}));
  dish.run(70, 1);
  const double left = dish.hue_in({-40, -10, 12, 20});
  const double right = dish.hue_in({28, -10, 12, 20});
  ASSERT_GT(degrees_between(left, right), 90);
  int mixed = 0;
  dish.engine->copy({-6, -30, 12, 60}).for_each_cell([&](CellPoint cell, std::uint8_t) {
    const double hue = dish.hue_in(CellRect::at(cell, {1, 1}));
    mixed += std::min(degrees_between(hue, left), degrees_between(hue, right)) > 30 ? 1 : 0;
  });
  EXPECT_GT(mixed, 10);
}

TEST(InheritedColours, DriftTurnsWhatIsBornAndLeavesWhatIsStill) {
  Dish dish({60, 40});
  dish.look.hue_turns_per_second = 0.05;
  dish.stroke(blended(picture("###").translated({10, 0}), picture("##/##").translated({-10, 0}),
                      Blend::Or));
  dish.run(20, 1);
  const double still = dish.hue_in(left_half);
  const double moving = dish.hue_in(right_half);
  dish.run(60, 1);
  EXPECT_NEAR(dish.hue_in(left_half), still, 3);
  EXPECT_GT(degrees_between(dish.hue_in(right_half), moving), 45);
}

TEST(InheritedColours, LeaveThePlainLookAndARulesOwnColoursAlone) {
  for (const bool is_plain : {true, false}) {
    const auto painted = [&](bool inherits) {
      Dish dish({40, 30}, is_plain ? "Life" : "WireWorld");
      dish.look = {.plain = is_plain, .inherited_colours = inherits};
      dish.stroke(Soup(0.4, 1).pattern({-10, -10, 20, 20}));
      dish.run(1, 1);
      return dish.pixels;
    };
    EXPECT_EQ(painted(true), painted(false));
  }
}

TEST(InheritedColours, AreTheSameOnEveryInstructionSet) {
  for (const auto& trial : {std::pair{CellSize{67, 9}, "aurora"},
                            {CellSize{259, 157}, "paper"},
                            {CellSize{517, 311}, "ember"}}) {
    const auto painted = [&] {
      Dish dish(trial.first);
      dish.look.theme = find_theme(trial.second);
      dish.stroke(Soup(0.4, 1).pattern({-300, -20, 400, 40}));
      dish.sample.passed = dish.sample.texels;
      dish.run(1, 40);
      return dish.pixels;
    };
    const std::vector<std::uint32_t> expected = painted();
    for_each_instruction_set([&](const std::string& name) {
      EXPECT_TRUE(painted() == expected) << name << " " << trial.second;
    });
  }
}

TEST(Streaks, ATrackLightsUpButACrowdDoesNot) {
  Dish dish({100, 40});
  dish.look = {};
  dish.sample.passed.resize(4000);
  for (int y = 0; y < 40; ++y) {
    std::fill_n(&dish.sample.passed[100 * y + y], 5, 1);
    std::fill_n(&dish.sample.passed[100 * y + 60], 30, 1);
  }
  dish.show();
  const std::uint32_t background = dish.look.theme->background.pixel();
  for (int y = 0; y < 40; ++y) {
    EXPECT_NE(dish.pixels[100 * y + y + 2], background) << y;
    EXPECT_EQ(dish.pixels[100 * y + 75], background) << y;
  }
}

}  // namespace
}  // namespace petri
