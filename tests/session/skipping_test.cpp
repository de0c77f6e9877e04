#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "base/failure.h"
#include "life/pattern_ops.h"
#include "session/boards.h"
#include "session/session.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

constexpr std::uint64_t trillion = 1'000'000'000'000;

World small_soup(std::string_view rule_and_board, std::uint64_t seed = 1) {
  const auto [rule, topology] = RuleAndBoard::parse(rule_and_board);
  return {rule, topology, 0, Soup(0.4, seed).pattern(topology.rect())};
}

World glider_on_torus(CellSize size) {
  return board_of(glider_rows, Topology::torus(size)).world.in_memory();
}

// A board's whole future, from keeping every second generation until one comes again.
class Future {
 public:
  explicit Future(World world) {
    const auto has_cells_of_world = [&](const World& old) { return old.cells == world.cells; };
    while (std::ranges::none_of(past_, has_cells_of_world)) {
      past_.push_back(world);
      world = reference_advance(world, 2);
    }
    first_in_loop_ = std::ranges::find_if(past_, has_cells_of_world) - past_.begin();
  }

  World after(const BigCount& generations) const {
    const BigCount index =
        ((generations >> 1) - first_in_loop_) % (past_.size() - first_in_loop_) + first_in_loop_;
    World world = reference_advance(past_[index.saturated()], generations.is_odd() ? 1 : 0);
    world.generation = past_.front().generation + generations;
    return world;
  }

 private:
  std::vector<World> past_;
  std::uint64_t first_in_loop_ = 0;
};

// The glider of glider_rows moves one cell down and right in four generations.
World glider_after(const World& start, const BigCount& generations) {
  const auto moved = [&](std::int64_t side) {
    return static_cast<std::int64_t>(((generations >> 2) % side).saturated());
  };
  World world = reference_advance(start, static_cast<int>((generations % 4).saturated()));
  const CellSize size = start.topology.size;
  world.cells =
      wrapped(world.cells.translated({moved(size.width), moved(size.height)}), start.topology);
  world.generation = start.generation + generations;
  return world;
}

// The byte grid, with a count of what all its kind compute. They can be made to seem larger.
class MeteredEngine final : public ForwardingEngine {
 public:
  static constexpr std::uint64_t budget_bytes = 1 << 20;
  static inline BigCount computed_generations;
  static inline bool fills_budget = false;

  explicit MeteredEngine(const EngineSetup& initial) : ForwardingEngine(initial) {
    inner_ = byte_engine.make(initial);
  }

  static EngineOptions options() {
    static const EngineType type{"metered", byte_engine.takes, byte_engine.runs,
                                 [](const EngineSetup& initial) -> std::unique_ptr<Engine> {
                                   return std::make_unique<MeteredEngine>(initial);
                                 },
                                 byte_engine.filled_board_bytes};
    fills_budget = false;
    return {.type = &type, .memory_budget_bytes = budget_bytes};
  }

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    inner_->advance(generations, checkpoint);
    computed_generations += inner_->generation() - generation();
    set_generation(inner_->generation());
  }

  EngineStats stats() override {
    EngineStats stats = inner_->stats();
    if (fills_budget) stats.memory_bytes = budget_bytes;
    return stats;
  }
};

// Cancels work that would otherwise never end.
Checkpoint within_reason() {
  MeteredEngine::computed_generations = 0;
  return Checkpoint([](double) { return MeteredEngine::computed_generations < 20'000'000; });
}

NewBoard stored_with_drawing(const World& start, const DatedEdit& drawing) {
  const auto stored = std::make_shared<const StoredBoard>(
      StoredBoard{.read_cells = [start](const Workers&, const Checkpoint&,
                                        const StoredBoard::Taker& take) { take(start.cells); },
                  .drawings = {drawing}});
  return {{start.rule, start.topology, drawing.generation, stored}};
}

TEST(Skipping, AGliderOnATorusReachesAnyGeneration) {
  for (const CellSize size : {CellSize{32, 32}, {131, 75}, {2112, 2112}}) {
    for (const BigCount& generations : {BigCount(trillion), BigCount::power_of_two(3000) + 77}) {
      const World start = glider_on_torus(size);
      Session session({start}, {});
      EXPECT_TRUE(session.advance(generations));
      EXPECT_EQ(session.document().snapshot(), glider_after(start, generations));
    }
  }
}

TEST(Skipping, IsExactForEveryKindOfRuleAndBoardOnEveryEngine) {
  for (const char* const name :
       {"B3/S23:T20,17", "B3/S23:P20,17", "B3/S23:K20*,17", "B3/S23:C20,17", "B3/S23:S18",
        "B3/S23:T20+3,17", "B0123478/S0124:T12,10", "B03/S23:T4,4", "/2/3:T14,12", "B2-a/S12:T8,8",
        "B2/S34H:T12,12", "LifeHistory:T20,17", "LifeSuper:T20,17", "W90:T9,7",
        "R2,C0,M1,S13..25,B13..25,NM:T20,17", "R2,C4,M0,S3..6,B4..5,NN:T8,8"}) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
      World start = small_soup(name, seed);
      start.generation = seed;
      const World expected = Future(start).after(trillion + seed);
      for (const EngineType* const type : {&auto_engine, &byte_engine, &packed_engine}) {
        if (!type->runs(start.rule, start.topology)) continue;
        Session session({start}, {type});
        if (session.advance(trillion + seed)) {
          EXPECT_EQ(session.document().snapshot(), expected) << name << " on " << type->name;
        } else {
          EXPECT_TRUE(expected.cells.empty()) << name << " on " << type->name;
        }
      }
    }
  }
}

// Every four generations it has the same population, and all but one or two blocks are the same.
TEST(Skipping, OneGliderAmongOscillatorsSetsThePeriod) {
  const World glider = glider_on_torus({350, 350});
  const auto with_ash = [](World world, const BigCount& generations) {
    const World ash{.cells = blended(picture("0010000100/1101111011/0010000100"),
                                     picture("111").translated({0, 20}), Blend::Or)};
    const Pattern now =
        reference_advance(ash, static_cast<int>((generations % 30).saturated())).cells;
    world.cells = blended(world.cells, now.translated({-100, 50}), Blend::Or);
    return world;
  };
  Session session({with_ash(glider, 0)}, {});
  session.advance(trillion + 7);
  EXPECT_EQ(session.document().snapshot(),
            with_ash(glider_after(glider, trillion + 7), trillion + 7));
  EXPECT_EQ(session.document().period().value_or(1) % (4 * 350 * 3), 0);
}

TEST(Skipping, ABoardThatDiffersOnlyInItsStatesIsNotTheSame) {
  World world{.rule = Rule::parse("LifeHistory"), .topology = Topology::torus({70, 70})};
  const Pattern marks = with_states(Soup(1, 1).pattern(world.topology.rect()),
                                    [](std::uint8_t) -> std::uint8_t { return 2; });
  const auto on_marks = [&](const Pattern& cells) { return blended(marks, cells, Blend::Or); };
  world.cells = on_marks(picture(glider_rows));
  Session session({world}, {});
  session.advance(trillion);
  EXPECT_EQ(session.document().snapshot().cells,
            on_marks(glider_after(glider_on_torus({70, 70}), trillion).cells));
}

TEST(Skipping, ManyShortStepsFindThePeriodToo) {
  for (const int step : {1, 37, 1000}) {
    const World start = glider_on_torus({32, 32});
    Session session({start}, {});
    while (!session.document().period()) session.advance(step);
    session.advance(trillion);
    EXPECT_EQ(session.document().snapshot(), glider_after(start, session.document().generation()));
  }
}

TEST(Skipping, AnEditEndsThePeriod) {
  Session session({glider_on_torus({32, 32})}, {});
  session.advance(trillion + 1);
  const World three_phases{.topology = Topology::torus({32, 32}),
                           .generation = trillion + 1,
                           .cells = picture("0010000100/1101111011/0010000100")};
  session.change(Edit{.cleared = three_phases.topology.rect(), .added = three_phases.cells});
  EXPECT_FALSE(session.document().period());
  session.advance(trillion);
  EXPECT_EQ(session.document().snapshot(), Future(three_phases).after(trillion));
}

TEST(Skipping, ItCanBeStoppedAnywhereAndItsProgressOnlyRises) {
  const World start = glider_on_torus({32, 32});
  Session session({start}, {&byte_engine});
  for (int most_questions = 1; session.document().generation() < trillion; most_questions *= 2) {
    std::vector<double> fractions;
    session.advance(trillion - session.document().generation(), Checkpoint([&](double done) {
                      fractions.push_back(done);
                      return std::ssize(fractions) < most_questions;
                    }));
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_THAT(fractions, testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1))));
    EXPECT_EQ(session.document().snapshot(), glider_after(start, session.document().generation()));
  }
}

TEST(Skipping, WithNoRoomForACopyItSaysSoAndRunsOn) {
  const World start = glider_on_torus({32, 32});
  const std::uint64_t budget_bytes =
      Document(NewBoard{start}, {&byte_engine}).engine().stats().memory_bytes + 100;
  Document document(NewBoard{start}, {.type = &byte_engine, .memory_budget_bytes = budget_bytes});
  std::string warning;
  document.advance(trillion, Checkpoint([&](double) {
                     warning += document.take_warning();
                     return warning.empty();
                   }));
  EXPECT_THAT(warning, testing::HasSubstr("the memory budget is"));
  EXPECT_FALSE(document.period());
  EXPECT_EQ(document.snapshot(), glider_after(start, document.generation()));
}

TEST(Skipping, HistoryCrossesTheJumpBothWays) {
  const World start = glider_on_torus({40, 36});
  Session session({start}, {}, {.budget_bytes = 1 << 24});
  session.advance(trillion);
  session.change(Edit{.cleared = start.topology.rect(), .added = picture("111")});
  session.advance(trillion);
  const World end = session.document().snapshot();

  session.undo();
  EXPECT_EQ(session.document().snapshot(), glider_after(start, trillion));
  for (const std::uint64_t generation : {trillion - 1, trillion / 3}) {
    session.approach(generation);
    EXPECT_EQ(session.document().snapshot(), glider_after(start, generation));
  }
  session.redo();
  EXPECT_EQ(session.document().snapshot(), end);
}

TEST(Skipping, AStepBackAfterAJumpComputesLessThanAPeriod) {
  const World start = glider_on_torus({40, 36});
  const Clock ticking = [now = 0.0]() mutable { return now += 1; };  // So the jump is a keyframe.
  Session session({start}, MeteredEngine::options(), {.budget_bytes = 1 << 24, .clock = ticking});
  session.advance(trillion / 3);
  const BigCount period = session.document().period().value_or(0);
  session.advance(trillion - trillion / 3);
  for (std::uint64_t generation = trillion - 1; generation > trillion - 9; --generation) {
    session.approach(generation, within_reason());
    EXPECT_LT(MeteredEngine::computed_generations, period);
    EXPECT_EQ(session.document().snapshot(), glider_after(start, generation));
  }
}

TEST(Skipping, GoingBackAcrossAJumpNeedsNoRoomForACopy) {
  const World start = glider_on_torus({40, 36});
  const Clock stopped = [] { return 0.0; };  // So the only keyframe is the start.
  Session session({start}, MeteredEngine::options(), {.budget_bytes = 1 << 24, .clock = stopped});
  session.advance(trillion);
  session.change(PatternInfo{.name = "Lapped"});
  session.advance(trillion);
  session.change(Edit{.cleared = start.topology.rect(), .added = picture("111")});
  session.advance(trillion);
  const World end = session.document().snapshot();

  MeteredEngine::fills_budget = true;
  session.undo(within_reason());
  EXPECT_EQ(session.document().snapshot(), glider_after(start, 2 * trillion));
  session.redo(within_reason());
  EXPECT_EQ(session.document().snapshot(), end);
  session.approach(5, within_reason());
  session.advance(trillion - 6, within_reason());
  EXPECT_EQ(session.document().snapshot(), glider_after(start, trillion - 1));
  EXPECT_EQ(session.history().take_warning(), "");
}

TEST(Skipping, APeriodIsNotUsedBeforeTheBoardHasSettled) {
  const World start = small_soup("B3/S23:T20,17");
  const Future future(start);
  Session session({start}, {}, {.budget_bytes = 1 << 24});
  session.advance(trillion);
  for (const std::uint64_t generation : {trillion - 1, std::uint64_t{5000}, trillion / 7}) {
    session.rewind();
    session.advance(1);
    EXPECT_FALSE(session.document().period());
    session.advance(generation - 1);
    EXPECT_EQ(session.document().snapshot(), future.after(generation));
  }
}

TEST(Skipping, APeriodHoldsOnlyBetweenTheFeedingsAroundIt) {
  const World start = glider_on_torus({32, 32});
  const World fed{.topology = start.topology,
                  .generation = trillion,
                  .cells = picture("0010000100/1101111011/0010000100")};
  const Feeder feeder = std::make_shared<const std::function<Edit(const FeedingTime&)>>(
      [&](const FeedingTime&) { return Edit{.cleared = fed.topology.rect(), .added = fed.cells}; });
  Session session({start}, MeteredEngine::options(), {.budget_bytes = 1 << 24});
  session.advance(trillion);
  session.history().feed(feeder, {});
  session.advance(trillion);

  MeteredEngine::fills_budget = true;
  session.approach(2 * trillion - 1, within_reason());
  EXPECT_EQ(session.document().snapshot(), Future(fed).after(trillion - 1));
  session.approach(trillion - 1, within_reason());
  EXPECT_EQ(session.document().snapshot(), glider_after(start, trillion - 1));

  // Without the feeding, the glider flies on, and what was proved of the other cells is void.
  session.history().forget_feedings_ahead();
  session.advance(trillion + 1, within_reason());
  session.approach(2 * trillion - 1, within_reason());
  EXPECT_EQ(session.document().snapshot(), glider_after(start, 2 * trillion - 1));
}

TEST(Skipping, ABoardThatWasDrawnOnAfterAJumpOpensAgain) {
  const World start = glider_on_torus({40, 36});
  const Edit drawing{.added = picture("11/11").translated({-15, 10})};
  Document document(stored_with_drawing(start, {trillion, drawing}));
  World expected = glider_after(start, trillion);
  expected.cells = blended(expected.cells, drawing.added, Blend::Or);
  EXPECT_EQ(document.snapshot(), expected);
}

TEST(Skipping, WithNoRoomForACopyABoardIsRefusedOnlyIfItsDrawingIsOutOfReach) {
  const World start = glider_on_torus({8, 8});
  const Edit drawing{.toggled = picture("1")};
  const EngineOptions options = MeteredEngine::options();
  MeteredEngine::fills_budget = true;

  const NewBoard distant = stored_with_drawing(start, {trillion * 1000, drawing});
  const Failure failure = failure_of([&] {
                            const Document opened(distant, options, within_reason());
                          }).value_or(Failure());
  EXPECT_EQ(failure.kind, Failure::Kind::OutOfMemory);
  EXPECT_THAT(failure.text_for_player(),
              testing::AllOf(testing::HasSubstr("generation 1,000,000,000,000,000"),
                             testing::HasSubstr("the memory budget is 1.0 MiB"),
                             testing::EndsWith("start Petri with a larger budget")));

  const NewBoard nearby = stored_with_drawing(start, {1'000'000, drawing});
  EXPECT_EQ(Document(nearby, options, within_reason()).snapshot(), Document(nearby).snapshot());
  EXPECT_EQ(MeteredEngine::computed_generations, 1'000'000);
}

TEST(BoardCopy, NoticesOneCellThatIsElsewhereOrInAnotherState) {
  const World start{Rule::parse("/2/3"), Topology::torus({2100, 300}), 0, picture("12/21")};
  const BoardCopy copy(*make_engine(start, {}), 0, {});
  const auto matches = [&](const Pattern& cells) {
    return copy.matches(*make_engine({start.rule, start.topology, 0, cells}, {}), {});
  };
  EXPECT_TRUE(matches(start.cells));
  EXPECT_FALSE(matches(picture("12/22")));
  EXPECT_FALSE(matches(start.cells.translated({1, 0})));
  EXPECT_FALSE(matches(blended(start.cells, picture("1").translated({1040, 140}), Blend::Or)));
}

}  // namespace
}  // namespace petri
