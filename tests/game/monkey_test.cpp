#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "game/player.h"
#include "life/rules/marked_rule.h"
#include "support/reference.h"

namespace petri {
namespace {

// Sends random input, most of it without waiting for the game to catch up.
class Monkey {
 public:
  Monkey(const EngineType* engine, unsigned seed, bool threaded = false)
      : random_(seed), player_(options_for(engine, threaded)) {
    files_ = {
        player_.file("gun.rle", "x = 3, y = 3\nb2o$2o$bo!"),
        player_.file("torus.rle", "x = 3, y = 1, rule = B36/S23:T9,7\n3o!"),
        player_.file("klein.rle", "x = 2, y = 2, rule = /2/3:K12*,8\n2A$2B!"),
        player_.file("edge.rle", "#CXRLE Pos=4611686018427387890,0\nx = 3, y = 3\nbo$2bo$3o!"),
        player_.file("broken.rle", "x = 3, y = 3\nb2?!"),
        player_.folder / "missing.rle"};
    const Keymap keymap;
    for (const Command& command : all_commands()) {
      // A study can take seconds, and changes nothing. The search for a rule is slow too.
      constexpr std::array studies{"study.identify", "study.census", "study.hunt",
                                   "edit.copy_apgcode", "board.random_rule"};
      if (std::ranges::find(studies, command.name) != studies.end()) continue;
      for (const KeyChord& chord : keymap.keys_of(command)) keys_.push_back(chord);
    }
  }

  void play(int inputs) {
    for (int input = 1; input <= inputs && !testing::Test::HasFailure(); ++input) {
      act();
      if (roll(4) == 0) draw_frame();
      stay_close();
      if (input % 100 != 0) continue;
      SCOPED_TRACE(testing::Message() << "after input " << input);
      check_invariants();
      keep_small();
      stay_close();
    }
  }

 private:
  static GameOptions options_for(const EngineType* engine, bool threaded) {
    GameOptions options = paused_on({}, picture(".##/##/.#"));
    options.area = {0, 0, 120, 90};
    options.engine.type = engine;
    options.threaded = threaded;
    return options;
  }

  Game& game() { return player_.game(); }
  int roll(std::size_t sides) { return static_cast<int>(random_() % sides); }
  template <typename Value>
  Value one_of(const std::vector<Value>& values) {
    return values.at(roll(values.size()));
  }
  PixelPoint pixel() { return {roll(160) - 20, roll(130) - 20}; }
  Button button() {
    return one_of<Button>({Button::Left, Button::Left, Button::Middle, Button::Right});
  }

  void act() {
    const int kind = roll(100);
    if (kind < 35) {
      game().handle(KeyPressed{one_of(keys_), roll(10) == 0});
    } else if (kind < 60) {
      game().handle(PointerMoved{pixel(), roll(5) == 0});
    } else if (kind < 70) {
      game().handle(ButtonPressed{button(), pixel()});
    } else if (kind < 84) {
      game().handle(ButtonReleased{button(), pixel()});
    } else if (kind < 94) {
      game().handle(
          one_of<Input>({KeyReleased{"Enter"}, KeyPressed{{"Z", true}}, KeyPressed{{"Esc"}},
                         WheelTurned{roll(5) - 2.0, pixel()}, FocusLost{}, PointerLeft{},
                         Resized{{roll(9), roll(9), roll(150), roll(120)}}}));
    } else {
      use_a_panel();
    }
  }

  // Changes of rule and edges are also what moves `auto` between the engines.
  void use_a_panel() {
    const BoardPlan plan{one_of<Edges>({Edges::None, Edges::Dead, Edges::Torus, Edges::Sphere}),
                         {1 + roll(40), 1 + roll(40)},
                         roll(2) == 0};
    switch (roll(8)) {
      case 0:
        return game().board().files.open(one_of(files_));
      case 1:
        return game().board().changes.start(plan);
      case 2:
        return game().board().changes.reshape(plan);
      case 3:
        return game().board().changes.set_rule(RuleAndBoard::parse(one_of<const char*>(
            {"Life", "Life", "HighLife", "345/3/4", "B3-j/S23", "Life:P11,5"})));
      case 4:
        return game().board().playback.go_to(player_.frame().generation + 5 - roll(20));
      case 5:
        return game().messages.answer(roll(2));
      case 6:
        return game().board().navigator.jump_to({one_of<std::int64_t>({0, 50, max_coordinate}), 0});
      default:
        player_.host.clipboard = one_of<const char*>({"3o!", "x = 50, y = 1\n50o!", "?", ""});
    }
  }

  void draw_frame() {
    // Top speed and long steps would spend the test's time inside the engines.
    if (game().board().playback.is_top_speed()) game().board().playback.set_top_speed(false);
    player_.move_clock(0.004);
    game().update();
    for (const OverlayPatch& patch : game().overlay().patches) {
      ASSERT_EQ(patch.texels.size(), static_cast<std::size_t>(patch.width * patch.height));
      ASSERT_LE(patch.width, game().board().camera().area().width + 1);
    }
  }

  void check_invariants() {
    game().ambient.set_on(false);
    game().tour.leave();
    player_.finish();
    game().board().feeding.set_on(false);
    game().board().playback.set_playing(false);
    player_.send(FocusLost{}).send(PointerLeft{});
    const World world = player_.world();
    const Frame& frame = player_.frame();
    const Camera& camera = game().board().camera();
    EXPECT_EQ(frame.population, counted_cells(world.cells, world.rule).population());
    EXPECT_EQ(frame.generation, world.generation);
    EXPECT_TRUE(world.topology.rect().contains(world.cells.bounds()));
    EXPECT_LT(world.cells.max_state(), world.rule.states());
    EXPECT_FALSE(game().board().gestures.is_open() || game().board().pointer.is_dragging());
    EXPECT_EQ(camera.topology(), world.topology);
    EXPECT_FALSE(camera.board_pixels().empty());
    EXPECT_EQ(frame.view.viewport, camera.viewport());
    const CellRect& selected = game().board().selector.selection().area();
    EXPECT_EQ(Selection(selected, world.topology).area(), selected);
    for (const OverlayPatch& patch : game().overlay().patches) EXPECT_GE(patch.ink, Ink::Ghost);
    if (frame.can_undo) {
      EXPECT_EQ(player_.keys("Ctrl+Z Ctrl+Y").world(), world) << player_.messages();
    }
    check_step(world);
  }

  void check_step(const World& world) {
    constexpr std::int64_t near = 60;
    if (world.cells.empty() || world.topology.size.area() > 2000 ||
        !CellRect::centred({near, near}).contains(world.cells.bounds())) {
      return;
    }
    game().board().playback.set_step(1);
    // After a step back, a step on passes through the edits that were made then.
    if (player_.frame().timeline.last != world.generation) return;
    EXPECT_EQ(player_.keys(".").world(), reference_advance(world, 1));
  }

  // A gesture that spans the plane is thousands of blocks, and those are tested elsewhere.
  void stay_close() {
    if (game().board().camera().zoom().shrink > 1) game().board().navigator.show_new_board({});
    const CellPoint moved = game().board().camera().centre() - centre_;
    centre_ = game().board().camera().centre();
    if (!CellRect::centred({500, 500}).contains(moved)) game().board().pointer.discard_gesture();
  }

  void keep_small() {
    game().board().playback.set_speed(60);
    game().board().playback.set_step(1);
    game().toolbox.set_brush_size(1 + roll(3));
    if (player_.frame().population > 3000) game().commands.run("board.clear");
  }

  std::mt19937 random_;
  Player player_;
  CellPoint centre_;
  std::vector<std::string> files_;
  std::vector<KeyChord> keys_;
};

TEST(Monkey, OneHundredThousandRandomInputsBreakNoInvariant) {
  Monkey(&auto_engine, 1).play(70'000);
  Monkey(&byte_engine, 2).play(10'000);
  Monkey(&packed_engine, 3).play(10'000);
  Monkey(&hashlife_engine, 4).play(10'000);
}

TEST(Monkey, ThreadedGameBreaksNoInvariant) {
  Monkey(&auto_engine, 5, true).play(8'000);
}

}  // namespace
}  // namespace petri
