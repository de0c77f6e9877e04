#include <gmock/gmock.h>

#include <map>
#include <random>
#include <string>
#include <vector>

#include "game/player.h"

namespace petri {
namespace {

// Draws now and then amid tabs, scenes, the tour, files and restarts, and remembers each board's
// last drawing until it undoes or deletes it.
class DrawingMonkey {
 public:
  DrawingMonkey(unsigned seed, bool threaded)
      : random_(seed), threaded_(threaded), player_(options(true)) {}

  void play(int actions) {
    for (int action = 0; action < actions && !testing::Test::HasFailure(); ++action) act();
    restart();
    EXPECT_GT(checked_, actions / 20);
  }

 private:
  GameOptions options(bool is_plain) const {
    GameOptions options = is_plain ? no_arguments() : paused_in_window(picture("###"));
    options.area = {0, 0, 160, 120};
    options.threaded = threaded_;
    return options;
  }

  Game& game() { return player_.game(); }
  std::string stem() { return game().board().autosave.stem(); }
  std::size_t roll(std::size_t sides) { return random_() % sides; }

  void act() {
    static const std::vector<const char*> keys{"Shift+T",
                                               "Ctrl+Tab",
                                               "Ctrl+Shift+Tab",
                                               "Ctrl+W",
                                               "Ctrl+Shift+T",
                                               "Shift+F4",
                                               "Shift+F1",
                                               "F8",
                                               "Ctrl+Enter",
                                               "Ctrl+Enter",
                                               "Ctrl+N",
                                               "Ctrl+Shift+N",
                                               "Esc",
                                               "Space",
                                               "Space",
                                               "K",
                                               ".",
                                               "Ctrl+R"};
    const std::size_t kind = roll(100);
    if (kind < 50) {
      // Most keys come before the game has caught up with the last.
      game().handle(KeyPressed{KeyChord::parse(keys[roll(keys.size())]).value_or(KeyChord{})});
      if (roll(3) == 0) game().update();
    } else if (kind < 68) {
      draw();
    } else if (kind < 76) {
      undo_or_redo();
    } else if (kind < 84) {
      player_.wait(roll(4) == 0 ? 1.2 : 0.1);
    } else if (kind < 88) {
      game().board().files.open(player_.file("gun.rle", "b2o$2o$bo!"));
    } else if (kind < 91) {
      player_.resize(160 + 40 * static_cast<int>(roll(3)), 120);
    } else if (kind < 97) {
      use_the_list();
    } else {
      restart();
    }
  }

  void draw() {
    Board& board = player_.finish().finish().game().board();
    const bool was_playing = board.playback.is_meant_to_play();
    board.playback.set_playing(false);
    const auto row = static_cast<std::int64_t>(roll(3));
    board.changes.edit({.added = picture_at({-1, row - 1}, "###")});
    drawn_[stem()] = player_.cells().population();
    board.playback.set_playing(was_playing);
  }

  void undo_or_redo() {
    player_.finish();
    const std::string before = stem();
    const std::uint64_t edits = player_.frame().edit_count;
    player_.keys(roll(3) == 0 ? "Ctrl+Y" : "Ctrl+Z");
    if (stem() == before && player_.frame().edit_count != edits) drawn_.erase(before);
  }

  void use_the_list() {
    const std::vector<KeptBoard> boards = player_.finish().game().boards.list();
    if (boards.empty()) return;
    const KeptBoard& board = boards[roll(boards.size())];
    const std::size_t kind = roll(4);
    if (kind == 0) {
      game().boards.remove(board);
      drawn_.erase(board.stem);
    } else if (kind == 1) {
      game().boards.rename(board, "Mine");
    } else {
      game().boards.open(board);
    }
  }

  // As a player would: find it in the list, open it, and rewind.
  void restart() {
    EXPECT_FALSE(game().close().has_lost_drawing);
    player_.kill_and_restart(options(false));
    const std::vector<KeptBoard> boards = game().boards.list();
    for (auto drawing = drawn_.begin(); drawing != drawn_.end();) {
      const auto kept = std::ranges::find(boards, drawing->first, &KeptBoard::stem);
      ASSERT_TRUE(kept != boards.end() && kept->has_work) << drawing->first;
      game().boards.open(*kept);
      ASSERT_EQ(player_.finish().keys("Ctrl+R").cells().population(), drawing->second)
          << drawing->first;
      ++checked_;
      // Some stay to be found again, after more has happened to them.
      if (roll(3) == 0) {
        ++drawing;
        continue;
      }
      game().boards.remove(*kept);
      drawing = drawn_.erase(drawing);
    }
    player_.restart(options(roll(4) > 0));
  }

  std::mt19937 random_;
  bool threaded_;
  Player player_;
  std::map<std::string, BigCount> drawn_;  // By stem: the population just after it.
  int checked_ = 0;
};

TEST(Monkey, EveryDrawingThatWasNotDeletedCanStillBeReached) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    DrawingMonkey(seed, false).play(500);
  }
}

TEST(Monkey, EveryDrawingCanStillBeReachedWithThreads) {
  DrawingMonkey(4, true).play(400);
}

}  // namespace
}  // namespace petri
