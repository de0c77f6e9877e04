#include <chrono>
#include <filesystem>
#include <thread>

#include "base/os/paths.h"
#include "ui/unseen_window.h"

namespace petri {
namespace {

class ScriptPanels : public UnseenWindow {
 protected:
  void wait_for_question_or_end() {
    for (settle(); game_->scripts.is_running() && game_->scripts.question() == nullptr; settle())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  void answer(std::string_view typed) {
    wait_for_question_or_end();
    ASSERT_TRUE(game_->scripts.is_running());
    type(typed);
  }
  std::string last_line() {
    wait_for_question_or_end();
    return game_->messages.visible().back().text;
  }
};

TEST_F(ScriptPanels, OneFromThePaletteAsksEachKindOfQuestion) {
  std::filesystem::create_directories(as_path(folders_.scripts()));
  write_file(folder_ / "picked.txt", "read");
  write_file(folders_.scripts() + "/quiz.lua", R"(
    local g = golly()
    g.note(string.rep('A long line, and many of them. ', 9):rep(40, '\n'))
    local words = g.getstring('Two\nlines', 'offered') .. g.query('Sure?', 'Quite sure?')
    words = words .. io.open(g.opendialog()):read('a')
    g.show(words .. g.savedialog():sub(-7)))");
  open({500, 400});
  press(SDLK_k, KMOD_CTRL);
  type("quiz\n");
  answer("\n");
  answer("typed\n");
  answer("\n");
  answer(folder_ / "picked.txt" + "\n");
  answer(folder_ / "new.txt" + "\n");
  EXPECT_EQ(last_line(), "typedYesreadnew.txt");
}

TEST_F(ScriptPanels, TheOpenPanelRunsOne) {
  write_file(folder_ / "hello.lua", "golly().show('Hello')");
  open({500, 400});
  press(SDLK_o, KMOD_CTRL);
  type(folder_ / "hel" + "\n");
  EXPECT_EQ(last_line(), "Hello");
}

}  // namespace
}  // namespace petri
