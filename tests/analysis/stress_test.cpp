#include "analysis/stress/stress_test.h"

#include <gmock/gmock.h>

#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/faulty_engine.h"
#include "support/gpu.h"
#include "support/printing.h"

namespace petri {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(KnownBoard, IsWhatTheWholeTorusBecomesWhateverItsSizeAndHoweverItIsTurned) {
  for (const CellSize size : {CellSize{2003, 64}, CellSize{67, 2259}, CellSize{1654, 65}}) {
    const KnownBoard known(size, {&packed_engine}, {});
    const Topology torus = Topology::torus(size);
    const auto cells_at = [&](int generation) {
      const Tiling tiling = known.at(generation).shifted({1234, 777});
      return tiling.pattern(CellRect::at({}, size)).translated(torus.origin());
    };
    EXPECT_GT(known.at(0).across().repeats + known.at(0).down().repeats, 0);
    EXPECT_NEAR(cells_at(0).population().to_double() / size.area(), 0.37, 0.02);
    for (const int generation : {1, 200, KnownBoard::most_generations}) {
      EXPECT_EQ(advanced({.topology = torus, .cells = cells_at(0)}, generation).cells,
                cells_at(generation));
    }
  }
}

TEST(RateLog, ShowsASlowSecondButNotAPauseForChecking) {
  RateLog log;
  log.add(0, 1.5, 150);
  log.add(3.5, 5, 150);
  log.add(5, 6, 50);
  log.add(6, 8.2, 220);
  const double share = 6.2 / 8.2;
  EXPECT_DOUBLE_EQ(log.updates_per_second(), 570 / 8.2);
  std::vector<double> expected(8, 100 * share);
  expected[5] = 50 * share;
  EXPECT_THAT(log.samples(), testing::Pointwise(DoubleNear(1e-9), expected));
}

TEST(RateLog, AShortTestHasOneSample) {
  RateLog log;
  EXPECT_THAT(log.samples(), testing::IsEmpty());
  log.add(0, 0.01, 5);
  EXPECT_THAT(log.samples(), ElementsAre(DoubleNear(500, 1e-9)));
}

TEST(StressWords, RatesHaveThreeFiguresAndTimesTwoUnits) {
  EXPECT_EQ(spoken_rate(243.4e9), "243 billion");
  EXPECT_EQ(spoken_rate(999.7e9), "1.00 trillion");
  EXPECT_EQ(spoken_rate(36.44e12), "36.4 trillion");
  EXPECT_EQ(spoken_duration(0.25), "0.2 s");
  EXPECT_EQ(spoken_duration(59.7), "1 min");
  EXPECT_EQ(spoken_duration(125), "2 min 5 s");
  EXPECT_EQ(spoken_duration(5410), "1 h 30 min");
}

TEST(StressPlan, FillsItsShareOfTheMemoryOnTheEngineThatAutoStandsFor) {
  constexpr std::uint64_t budget = 200 << 20;
  const auto bytes_of = [](const StressPlan& plan) {
    return soup_memory_bytes(Rule(), Topology::torus(plan.size.value()), plan.engine);
  };
  for (const EngineType* const type : {&auto_engine, &byte_engine}) {
    const StressPlan plan = settled({.fill_percent = 40, .engine = {type, {}, budget}});
    EXPECT_THAT(bytes_of(plan) / budget, testing::AllOf(testing::Le(0.4), testing::Gt(0.35)));
    EXPECT_EQ(plan.engine.type, type == &auto_engine ? &packed_engine : type);
  }
  EXPECT_THAT(bytes_of(settled({.engine = {.memory_budget_bytes = budget}})) / budget,
              DoubleNear(0.48, 0.02));
  EXPECT_EQ(settled({}).size, StressPlan::usual_size);
}

TEST(StressTest, EndedBeforeAWholeStepItClaimsNoCheck) {
  StressTest test({.size = CellSize{64, 64}, .engine = {&byte_engine}}, {});
  test.end_early();
  test.run({});
  EXPECT_THAT(stress_text(test.result()), HasSubstr("No checks made"));
}

TEST(StressTest, AnEngineThatHoldsNothingDoesNotPass) {
  const Tampering tampering(nullptr);
  FaultyEngine::ignores_toggles = true;
  EXPECT_THAT(
      [] {
        StressTest({.size = CellSize{64, 64}, .engine = {&faulty_engine}}, {});
      },
      testing::ThrowsMessage<Error>(HasSubstr("did not keep the cells")));
}

// On a clock that moves by a quarter of a second with each step, which is then of 64 generations.
class Stress : public testing::TestWithParam<const EngineType*> {
 protected:
  static constexpr CellSize size{300, 200};

  void SetUp() override {
    if (GetParam()->device == nullptr) return;
    if (const auto reason = prepare_gpu_tests()) GTEST_SKIP() << *reason;
  }

  StressResult run(double seconds, const std::function<void(Engine&)>& tamper = {}) {
    const Tampering tampering(
        [&](Engine& engine) {
          if (test_ == nullptr) return;
          now_seconds_ += 0.25;
          if (tamper) tamper(engine);
        },
        GetParam());
    StressTest test({.size = size,
                     .seconds = seconds,
                     .engine = {&faulty_engine, Workers(2)},
                     .clock = [this] { return now_seconds_; }},
                    {});
    test_ = &test;
    test.run(Checkpoint([this](double) { return !is_cancelled_; }));
    test_ = nullptr;
    return test.result();
  }

  double now_seconds_ = 0;
  bool is_cancelled_ = false;
  StressTest* test_ = nullptr;
};

std::vector<const EngineType*> stressed_engines() {
  std::vector<const EngineType*> types{&packed_engine, &byte_engine};
  if (engine_on_device() != nullptr) types.push_back(engine_on_device());
  return types;
}

INSTANTIATE_TEST_SUITE_P(Engines, Stress, testing::ValuesIn(stressed_engines()),
                         [](const auto& tested) { return std::string(tested.param->name); });

TEST_P(Stress, ASoundEnginePassesEveryCheck) {
  const StressResult result = run(5);
  EXPECT_FALSE(result.has_failed());
  EXPECT_EQ(result.seconds, 5);
  EXPECT_EQ(result.generations, 20 * 64);
  EXPECT_EQ(result.checks, 3);
  EXPECT_NEAR(result.updates_per_second, size.area() * 256, 1);
  EXPECT_EQ(result.samples.size(), 5);
  EXPECT_THAT(stress_text(result),
              HasSubstr("stress test: 15.4 million cell updates a second\nNo errors in 3 checks"));
}

// Life heals many flips, so this takes the first from `cell` rightward that lasts through a step.
// Returns its place from the board's top left.
CellPoint flip_a_bit(Engine& engine, CellPoint cell) {
  const World sound = engine.snapshot();
  for (World hit = sound;; ++cell.x) {
    hit.cells = blended(sound.cells, picture("#").translated(cell), Blend::Xor);
    if (advanced(hit, 64) != advanced(sound, 64)) break;
  }
  engine.paste(picture("#").translated(cell), Blend::Xor);
  return cell - sound.topology.origin();
}

TEST_P(Stress, OneFlippedBitIsReportedWithItsPlaceAndTheTestGoesOn) {
  CellPoint flipped;
  const StressResult result = run(6, [&](Engine& engine) {
    if (engine.generation() == 960) flipped = flip_a_bit(engine, {40, -30});
  });
  ASSERT_EQ(result.faults.size(), 1);
  const StressFault& fault = result.faults.front();
  EXPECT_NEAR(fault.place.x, flipped.x, 24);
  EXPECT_NEAR(fault.place.y, flipped.y, 24);
  EXPECT_EQ(fault.generation, 1024);
  EXPECT_EQ(result.wrong_cells, fault.cells);
  EXPECT_EQ(result.checks, 3);
  EXPECT_THAT(stress_text(result), HasSubstr("in 1 of 3 checks"));
  EXPECT_THAT(stress_text(result), HasSubstr(fault_text(fault)));
}

TEST_P(Stress, ABoardThatIsWipedIsAFault) {
  const StressResult result = run(3, [&](Engine& engine) {
    if (now_seconds_ == 0.75) engine.clear(engine.topology().rect());
  });
  EXPECT_EQ(result.failed_checks, 1);
  EXPECT_GT(result.wrong_cells, 1000);
  EXPECT_EQ(result.seconds, 3);
}

TEST_P(Stress, EndedEarlyItIsStillCheckedButNotIfCancelled) {
  const StressResult ended = run(100, [&](Engine& engine) {
    if (engine.generation() == 128) test_->end_early();
  });
  EXPECT_EQ(ended.checks, 1);
  EXPECT_FALSE(ended.has_failed());
  EXPECT_EQ(ended.seconds, 0.75);

  const StressResult cancelled =
      run(100, [&](Engine& engine) { is_cancelled_ = engine.generation() == 128; });
  EXPECT_EQ(cancelled.checks, 0);
  EXPECT_FALSE(cancelled.has_failed());
  EXPECT_GT(cancelled.updates_per_second, 0);
}

TEST_P(Stress, AnEngineThatFailsLeavesTheResultSoFar) {
  const StressResult result = run(100, [](Engine& engine) {
    if (engine.generation() == 640) throw DeviceError("the card stopped working");
  });
  EXPECT_TRUE(result.has_failed());
  EXPECT_EQ(result.generations, 640);
  EXPECT_THAT(stress_text(result), HasSubstr("Failure  the card stopped working"));
}

}  // namespace
}  // namespace petri
