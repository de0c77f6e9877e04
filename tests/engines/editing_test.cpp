#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cstdlib>

#include "engine_suite.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/errors.h"
#include "support/fixed_cases.h"
#include "support/instruction_sets.h"

namespace petri {
namespace {

std::vector<std::uint8_t> texels_by_counting(const Pattern& cells, const Viewport& viewport) {
  std::vector<int> counts(viewport.texel_count());
  const CellRect seen = viewport.cells();
  cells.for_each_cell([&](CellPoint cell, std::uint8_t state) {
    if (!seen.contains(cell)) return;
    const CellPoint texel = viewport.texel_of(cell);
    counts[texel.y * viewport.width + texel.x] += viewport.shrink == 0 ? state : 1;
  });
  std::vector<std::uint8_t> texels;
  texels.reserve(counts.size());
  for (const int count : counts) {
    texels.push_back(viewport.shrink == 0 ? count : density_shade(count, viewport.shrink));
  }
  return texels;
}

std::vector<std::uint8_t> texels_from(Engine& engine, const Viewport& viewport) {
  std::vector<std::uint8_t> texels(viewport.texel_count(), 0xAB);
  engine.sample(viewport, texels);
  return texels;
}

// The same edits on an engine and, by pattern operations, on what it should hold.
struct EditedEngine {
  World expected;
  std::unique_ptr<Engine> engine;

  void paste(const Pattern& cells, Blend blend) {
    engine->paste(cells, blend);
    expected.cells = blended(expected.cells, cropped(cells, expected.topology.rect()), blend);
  }
  void clear(const CellRect& area) {
    engine->clear(area);
    expected.cells = blended(expected.cells, cropped(expected.cells, area), Blend::Erase);
  }
  void advance(int generations) {
    engine->advance(generations, {});
    expected = expected_after(expected, generations);
  }
  void check() const { expect_holds(*engine, expected); }
};

TEST_P(EngineSuite, PastesBlendAndAreCutAtTheEdge) {
  for_each_soup({"B3/S23:T131,70", "B3/S23:P131,70", "B3/S23", "345/2/9:T131,70", "345/2/9"},
                [](const World& world) {
                  for_each_instruction_set([&](const std::string&) {
                    EditedEngine edited{world, engine_for(world)};
                    for (const Blend blend : {Blend::Or, Blend::Xor, Blend::Erase}) {
                      edited.paste(soup_of_all_states(world.rule, {-90, -7, 170, 50},
                                                      10 + static_cast<int>(blend)),
                                   blend);
                      edited.paste({}, blend);
                      edited.check();
                      edited.advance(1);
                      edited.check();
                    }
                  });
                });
}

TEST_P(EngineSuite, CopyAndClearTakeExactlyTheirArea) {
  for_each_soup({"B3/S23:T131,70", "B3/S23", "345/2/9:P131,70", "345/2/9"}, [](const World& world) {
    EditedEngine edited{world, engine_for(world)};
    for (const CellRect area : {CellRect{},
                                {3, 4, 1, 1},
                                {-30, -9, 67, 11},
                                {20, -500, 900, 510},
                                {4000, 4000, 9, 9},
                                CellRect::everything()}) {
      EXPECT_EQ(edited.engine->copy(area), cropped(edited.expected.cells, area));
      edited.clear(area);
      edited.check();
      edited.advance(2);
      edited.check();
    }
    edited.paste(world.cells, Blend::Or);
    edited.advance(3);
    edited.check();
  });
}

TEST_P(EngineSuite, EditsWakeStillAndBlinkingCells) {
  for_each_soup({"B3/S23:T600,600", "B3/S23"}, [](World world) {
    world.cells = picture("11.....111/11").translated({62, 63});
    for (const int rest : {40, 41}) {
      EditedEngine edited{world, engine_for(world)};
      edited.advance(rest);
      edited.paste(picture("1").translated({90, 90}), Blend::Or);  // It dies without a trace.
      edited.advance(2);
      edited.check();
      edited.advance(rest);
      edited.clear({62, 63, 1, 2});
      edited.paste(picture("11").translated({70, 62}), Blend::Xor);
      for (int step = 0; step < 4; ++step) {
        edited.advance(1);
        edited.check();
      }
    }
  });
}

TEST_P(EngineSuite, SamplesShowStatesAndZoomedOutDensities) {
  for_each_soup({"B3/S23:T203,77", "B3/S23:P4201,19", "B3/S23", "345/2/9:T203,77", "345/2/9"},
                [](const World& start) {
                  const World world = expected_after(start, 1);
                  const CellPoint anchor =
                      world.topology.is_bounded() ? world.topology.rect().corner() : CellPoint{};
                  for (const int shrink : {0, 1, 2, 3, 4, 5, 6, 7, 9, 13, 40, 61}) {
                    const std::int64_t side = std::int64_t{1} << shrink;
                    const Viewport whole{
                        anchor - CellPoint{side * (1 + 45 / side), side * (1 + 25 / side)},
                        static_cast<int>(4300 / side) + 3, static_cast<int>(110 / side) + 3,
                        shrink};
                    const Viewport part{anchor + CellPoint{side, 0}, 5, 3, shrink};
                    for (const Viewport& viewport : {whole, part}) {
                      const auto expected = texels_by_counting(world.cells, viewport);
                      for_each_instruction_set([&](const std::string& instruction_set) {
                        const auto engine = engine_for(start);
                        engine->advance(1, {});
                        EXPECT_TRUE(texels_from(*engine, viewport) == expected)
                            << "shrink " << shrink << " on " << instruction_set;
                      });
                    }
                  }
                });
}

TEST_P(EngineSuite, AFullTexelIsBrightestAndALoneCellNeverVanishes) {
  for_each_soup({"B3/S23:P2048,1024", "B3/S23"}, [](World world) {
    const CellPoint corner{-1024, -512};
    world.cells = blended(Soup(1, 0).pattern(CellRect::at(corner, {512, 512})),
                          picture("1").translated({1023, 511}), Blend::Or);
    const auto engine = engine_for(world, 3);
    for (int shrink = 2; shrink <= 9; ++shrink) {
      const auto texels = texels_from(*engine, {corner, 2048 >> shrink, 1024 >> shrink, shrink});
      EXPECT_EQ(texels.front(), 255);
      EXPECT_EQ(texels.back(), density_shade(1, shrink));
    }
  });
}

TEST_P(EngineSuite, ASoupFilledInPlaceIsTheSameOnAnyNumberOfThreads) {
  for (const char* name : {"B3/S23:T1,1", "B3/S23:P131,70", "B3/S23:T2051,2200", "/2/3:T65,64"}) {
    World world = empty_world(name);
    if (!runs(world)) continue;
    for (const Soup soup : {Soup(0.3, 7), Soup(0, 7), Soup(1, 7)}) {
      world.cells = soup.pattern(world.topology.rect());
      for (const int threads : {1, 3}) {
        expect_holds(*make_engine(empty_world(name), soup, options(threads)), world);
      }
    }
  }
}

TEST_P(EngineSuite, FillingCanBeCancelled) {
  const World world = empty_world("B3/S23:T4096,4096");
  if (!runs(world)) GTEST_SKIP();
  const Checkpoint stop([](double) { return false; });
  EXPECT_THROW(make_engine(world, Soup(0.3, 1), options(), stop), Cancelled);
}

TEST_P(EngineSuite, ASoupTooLargeForMemoryIsRefusedWithTheFigures) {
  const World world = empty_world("B3/S23:T2000000000,2000000000");
  if (!runs(world)) GTEST_SKIP();
  EXPECT_THAT(error_from([&] { make_engine(world, Soup(0.3, 1), options()); }),
              testing::HasSubstr(" needs "));
}

int pick(int from, int to) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(from, to + 1));
}

std::string any_rule_and_board() {
  std::string birth;
  std::string survival;
  for (char count = '0'; count <= '8'; ++count) {
    if (pick(0, 3) == 0) birth += count;
    if (pick(0, 2) == 0) survival += count;
  }
  const std::string rule =
      *rc::gen::element<std::string>("B3/S23", "B" + birth + "/S" + survival,
                                     "B" + birth + "/S" + survival, "B2-a3i/S12", "345/2/5");
  const std::string size = fmt::format("{},{}", pick(1, 140), pick(1, 80));
  return rule + *rc::gen::element<std::string>("", ":T" + size, ":P" + size, ":K" + size);
}

void make_any_edit_or_step(EditedEngine& edited) {
  const CellRect area{pick(-80, 70), pick(-50, 40), pick(1, 70), pick(1, 30)};
  const int action = pick(0, 6);
  if (action <= 2) {
    edited.paste(soup_of_all_states(edited.expected.rule, area, pick(0, 999)),
                 static_cast<Blend>(action));
  } else if (action == 3) {
    edited.clear(area);
  } else {
    edited.advance(pick(1, 5));
  }
}

TEST_P(EngineSuite, AnyRunOfEditsAndStepsMatchesTheReference) {
  const auto property = [] {
    const std::string name = any_rule_and_board();
    RC_PRE(runs(empty_world(name)));
    const World world = soup_world(name, pick(0, 999));
    EditedEngine edited{world, engine_for(world, pick(1, 2))};
    for (int actions = pick(1, 10); actions > 0; --actions) {
      make_any_edit_or_step(edited);
      RC_ASSERT(edited.engine->snapshot() == edited.expected);
      RC_ASSERT(edited.engine->stats().population == edited.expected.cells.population());
    }
  };
  use_fixed_cases();
  EXPECT_TRUE(rc::check(property));
}

}  // namespace
}  // namespace petri
