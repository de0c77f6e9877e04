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
      : random_(seed), threaded_(threaded), resizes_(seed % 2 == 0), player_(options(true)) {}

  void play(int actions) {
    for (int action = 0; action < actions && !testing::Test::HasFailure(); ++action) act();
    if (testing::Test::HasFailure()) return;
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
                                               "Ctrl+R",
                                               ","};
    const std::size_t kind = roll(100);
    story_ += "\n" + stem().substr(stem().size() - 6) + " at " +
              player_.frame().generation.to_string() + ": " + std::to_string(kind) + " ";
    if (kind < 50) {
      // Most keys come before the game has caught up with the last.
      const char* const key = keys[roll(keys.size())];
      story_ += key;
      game().handle(KeyPressed{KeyChord::parse(key).value_or(KeyChord{})});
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
      if (resizes_) player_.resize(160 + 40 * static_cast<int>(roll(3)), 120);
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
    board.changes.edit({.added = Soup(0.5, random_()).pattern({-3, -3, 6, 6})});
    drawn_[stem()] = player_.cells();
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
      const KeptContents contents = read_kept_board(board);
      const Pattern cells = Document(contents.last_edit.value_or(contents.board)).snapshot().cells;
      game().boards.remove(board);
      std::erase_if(drawn_, [&](const auto& drawing) {
        return drawing.first == board.stem || is_drawing(cells, drawing.second);
      });
    } else if (kind == 1) {
      game().boards.rename(board, "Mine");
    } else {
      game().boards.open(board);
    }
  }

  // A refit may move cells.
  bool is_drawing(const Pattern& cells, const Pattern& drawing) const {
    return resizes_ ? cells.population() == drawing.population() : cells == drawing;
  }

  // As a player would: open a board from the list, and rewind.
  bool finds(const KeptBoard& board, const Pattern& drawing) {
    if (!board.has_work) return false;
    game().boards.open(board);
    return is_drawing(player_.finish().keys("Ctrl+R").cells(), drawing);
  }

  void restart() {
    if (!threaded_ && roll(2) == 0) {
      player_.send(FocusLost{}).wait(1.5);  // And then it is killed.
    } else {
      EXPECT_FALSE(game().close().has_lost_drawing);
    }
    player_.kill_and_restart(options(false));
    std::map<std::string, Pattern> left;
    for (const auto& [stem, drawing] : drawn_) {
      // It is on another board only if its own has gone back past it.
      std::vector<KeptBoard> boards = game().boards.list();
      std::stable_partition(boards.begin(), boards.end(),
                            [&own = stem](const KeptBoard& board) { return board.stem == own; });
      const auto kept = std::ranges::find_if(
          boards, [&, &cells = drawing](const KeptBoard& board) { return finds(board, cells); });
      ASSERT_NE(kept, boards.end()) << stem << story_;
      ++checked_;
      // Some stay to be found again, after more has happened to them.
      if (roll(3) == 0) left[kept->stem] = drawing;
    }
    drawn_ = std::move(left);
    for (const KeptBoard& board : game().boards.list()) {
      if (!drawn_.contains(board.stem) && board.has_work) game().boards.remove(board);
    }
    player_.restart(options(roll(4) > 0));
  }

  std::mt19937 random_;
  bool threaded_;
  bool resizes_;
  Player player_;
  std::map<std::string, Pattern> drawn_;  // By stem: the cells just after it.
  int checked_ = 0;
  std::string story_;  // Of each action: the board, its generation and the roll.
};

// --gtest_random_seed gives other games.
TEST(Monkey, EveryDrawingThatWasNotDeletedCanStillBeReached) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    DrawingMonkey(seed + 10 * GTEST_FLAG_GET(random_seed), false).play(500);
  }
}

TEST(Monkey, EveryDrawingCanStillBeReachedWithThreads) {
  DrawingMonkey(4, true).play(400);
}

}  // namespace
}  // namespace petri
