#include <fmt/format.h>

#include "ui/unseen_window.h"

namespace petri {
namespace {

using testing::ElementsAre;

class InfoEditing : public UnseenWindow {
 protected:
  void SetUp() override {
    open();
    open_file("gun.rle", "#N Gun\n#O Gosper\n#C first\n#C second\nx = 3, y = 1\n3o!\n");
    press(SDLK_F2);
  }
};

TEST_F(InfoEditing, AllThatIsTypedIsKeptByEscAndIsOneStepToUndo) {
  const PatternInfo before = info();
  for (const char typed : std::string_view("mine\tme\t")) key(typed);
  key(SDLK_DOWN);
  key(SDLK_END);
  key(SDLK_RETURN);
  for (const char typed : std::string_view("third")) key(typed);
  press(SDLK_ESCAPE);
  EXPECT_FALSE(game_->host.is_open(Panel::Info));
  EXPECT_EQ(info(), (PatternInfo{"mine", "me", {"first", "second", "third"}}));
  press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(info(), before);
}

TEST_F(InfoEditing, NoWayOfLeavingLosesTheTyping) {
  const std::function<void()> ways[] = {[&] { key(SDLK_RETURN); }, [&] { key(SDLK_F2); },
                                        [&] {
                                          click({10, 300});
                                        },
                                        [&] { game_->host.set_open(Panel::Help, true); }};
  char name = 'a';
  for (const auto& leave : ways) {
    game_->host.close_front_panel();
    press(SDLK_F2);
    key(++name);
    leave();
    settle();
    game_->finish();
    EXPECT_EQ(info().name, std::string(1, name));
  }
}

TEST_F(InfoEditing, ClosingTheWindowKeepsItToo) {
  key('x');
  send({.type = SDL_QUIT});
  game_->close();
  EXPECT_EQ(game_->boards.list().at(0).name, "x");
}

TEST_F(InfoEditing, OnlyLookingChangesNothing) {
  type("\t\t\t");
  press(SDLK_ESCAPE);
  EXPECT_FALSE(game_->board().has_work());
}

TEST_F(InfoEditing, WhatIsNotEditedStaysToTheByteHoweverLong) {
  PatternInfo wanted{"Gun", std::string(3000, 'a'), {"  indented\twith a tab ", ""}};
  for (int line = 0; line < 5000; ++line) wanted.comments.push_back(fmt::format("line {}", line));
  game_->board().changes.set_info(wanted);
  settle();
  type("new\t\tfirst\n");
  press(SDLK_ESCAPE);
  wanted.name = "new";
  wanted.comments.insert(wanted.comments.begin(), "first");
  EXPECT_TRUE(info() == wanted);
}

TEST_F(InfoEditing, UpAndDownGoByTheRowsThatALongLineIsWrappedInto) {
  std::string words;
  for (int word = 0; word < 30; ++word) words += "word ";
  game_->board().changes.set_info({.comments = {words + "end", "next"}});
  settle();
  type("\t\t");
  key(SDLK_DOWN);
  type("x");
  press(SDLK_ESCAPE);
  EXPECT_THAT(info().comments, ElementsAre(testing::HasSubstr("word xword"), "next"));
}

TEST_F(InfoEditing, TheSavePanelLeadsToItAndKeepsTheFileName) {
  press(SDLK_s, KMOD_LCTRL | KMOD_LSHIFT);
  type("mine\t\t\n");
  type("my gun\tme");
  press(SDLK_ESCAPE);
  ASSERT_TRUE(game_->host.is_open(Panel::SaveAs));
  type("\n");
  EXPECT_EQ(load_pattern(folder_ / "mine.rle").info,
            (PatternInfo{"my gun", "me", {"first", "second"}}));
}

}  // namespace
}  // namespace petri
