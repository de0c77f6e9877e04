#include <gmock/gmock.h>

#include "game/player.h"
#include "life/pattern_builder.h"
#include "support/flaky_device.h"
#include "support/printing.h"

namespace petri {
namespace {

TEST(BoardPlan, SaysWhetherTheDeviceRunsTheBoardAndAClearKeepsToThat) {
  GameOptions options = paused_on(Topology::torus({40, 30}), picture("111"));
  options.engine.type = &flaky_device_engine;
  Player player(options);
  const auto changes = [&]() -> BoardChanges& { return player.game().board().changes; };
  BoardPlan plan = changes().plan();
  ASSERT_TRUE(plan.is_on_device);
  EXPECT_EQ(changes().free_bytes(plan), flaky_device_engine.device().free_bytes);
  EXPECT_FALSE(changes().can_run({.edges = Edges::None, .is_on_device = true}));

  for (const bool is_on_device : {false, true, false}) {
    plan.is_on_device = is_on_device;
    changes().reshape(plan);
    EXPECT_EQ(player.finish().frame().is_on_device, is_on_device);
    EXPECT_EQ(player.cells(), picture("111"));
  }
  changes().clear();
  EXPECT_FALSE(player.finish().frame().is_on_device);
  plan.is_on_device = true;
  changes().start(plan);
  EXPECT_TRUE(player.finish().frame().is_on_device);
}

TEST(BoardPlan, ANewBoardThatTheDeviceCannotTakeSaysSo) {
  GameOptions options = paused_on(Topology::plane(), picture("111"));
  options.engine.type = &flaky_device_engine;
  EXPECT_THAT(Player(options).messages(), testing::HasSubstr("Running on the CPU"));
}

}  // namespace
}  // namespace petri
