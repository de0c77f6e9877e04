#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/paths.h"
#include "game/player.h"

namespace petri {
namespace {

// One cell fits any budget, and under this rule it grows at the speed of light.
bool exports_growing_gif(const EngineOptions& engine) {
  GameOptions options = paused_on(Topology::plane(), picture("#"));
  options.board.value().world.rule = Rule::parse("B1/S012345678");
  options.engine = engine;
  Player player(options);
  player.game().board().selector.select({0, 0, 2, 2});
  player.game().export_picture(player.folder / "a.gif");
  player.finish();
  return std::filesystem::exists(as_path(player.folder / "a.gif"));
}

TEST(GifExport, KeepsToTheEngineAndMemoryThatTheGameWasGiven) {
  EXPECT_TRUE(exports_growing_gif({.type = &byte_engine}));
  EXPECT_FALSE(exports_growing_gif({.type = &byte_engine, .memory_budget_bytes = 600 << 10}));
  EXPECT_TRUE(exports_growing_gif({.type = &packed_engine, .memory_budget_bytes = 600 << 10}));
}

}  // namespace
}  // namespace petri
