#include <gmock/gmock.h>

#include "session/boards.h"
#include "session/session.h"
#include "simulation/replay.h"
#include "support/flaky_device.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

class OnADevice : public testing::Test {
 protected:
  using Condition = FlakyDeviceEngine::Condition;

  void SetUp() override { set(Condition::Sound); }
  static void set(Condition condition) { FlakyDeviceEngine::condition = condition; }

  const RunnerOptions options{.engine = {&flaky_device_engine}};
  const World start{.topology = Topology::torus({40, 30}),
                    .cells = Soup(0.37, 1).pattern(CellRect::centred({40, 30}))};
};

TEST_F(OnADevice, ABoardStartsOnTheCpuAndSaysWhyIfTheDeviceIsMissingOrFull) {
  for (const auto& [condition, cause] : {std::pair(Condition::Missing, "there is no driver"),
                                         std::pair(Condition::Full, "the card is full")}) {
    set(condition);
    Replay replay({start}, options);
    EXPECT_THAT(notices_of(replay.runner.frame()),
                testing::ElementsAre(std::string("Running on the CPU: ") + cause));
    EXPECT_FALSE(replay.runner.frame().is_on_device);
    replay.runner.step(5);
    EXPECT_EQ(world_in(replay.runner), reference_advance(start, 5));
  }
}

TEST_F(OnADevice, ARunWithNoWindowFailsInstead) {
  set(Condition::Missing);
  EXPECT_THROW(Session({start}, options.engine), DeviceError);
}

TEST_F(OnADevice, ABoardThatIsLostInPlayGoesOnFromItsPastOnTheCpuWithItsDrawings) {
  Replay replay({start}, options);
  replay.runner.step(4);
  replay.runner.edit({.toggled = picture("111")});
  const World drawn = world_in(replay.runner);
  replay.runner.set_pace({.speed = 10});
  replay.runner.set_playing(true);
  EXPECT_TRUE(replay.after(1).is_on_device);

  set(Condition::Lost);
  const Frame& frame = replay.after(1);
  EXPECT_THAT(notices_of(frame), testing::Contains(testing::HasSubstr("goes on from generation")));
  EXPECT_FALSE(frame.is_on_device);
  EXPECT_GT(replay.after(2).generation, 14);
  const World later = world_in(replay.runner);
  EXPECT_EQ(later, reference_advance(drawn, later.generation.saturated() - 4));
}

TEST_F(OnADevice, ABoardThatIsLostWhilePausedIsStillShownAndStaysPaused) {
  Replay replay(board_of("11", start.topology), options);
  set(Condition::Lost);
  replay.runner.set_view({.view = {{{0, 0}, 3, 1}}});
  EXPECT_THAT(replay.next().view.texels, testing::ElementsAre(1, 1, 0));
  EXPECT_FALSE(replay.runner.frame().is_on_device);
  EXPECT_FALSE(replay.runner.playing());
}

TEST_F(OnADevice, ALostBoardWithNoPastSaysSoAndTheGameGoesOn) {
  RunnerOptions forgetful = options;
  forgetful.history_budget_bytes = 0;
  Replay replay({start}, forgetful);
  set(Condition::Lost);
  for (int attempt = 0; attempt < 2; ++attempt) {
    replay.runner.step();
    EXPECT_THAT(notices_of(replay.next()), testing::Contains(testing::HasSubstr("is forgotten")));
  }
}

TEST_F(OnADevice, ABoardMovesThereWithItsHistoryAndLeavesForEdgesThatItDoesNotTake) {
  Replay replay({start});
  replay.runner.step(3);
  replay.runner.edit({.toggled = picture("111")});
  replay.runner.set_engine(&flaky_device_engine);
  replay.runner.step(2);
  replay.runner.undo();
  EXPECT_EQ(world_in(replay.runner), reference_advance(start, 3));
  EXPECT_TRUE(replay.runner.frame().is_on_device);

  replay.runner.set_topology(Topology::plane());
  EXPECT_THAT(notices_of(replay.next()),
              testing::ElementsAre(testing::HasSubstr("Running on the CPU: the flaky engine")));
  EXPECT_TRUE(replay.runner.frame().topology.is_plane());
  EXPECT_FALSE(replay.runner.frame().is_on_device);
}

}  // namespace
}  // namespace petri
