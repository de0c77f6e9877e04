#include <fmt/format.h>
#include <gmock/gmock.h>

#include "game/links.h"
#include "game/player.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// "x,y text" for each label of the board in front.
std::vector<std::string> labels_of(Player& player) {
  std::vector<std::string> labels;
  for (const Label& label : player.game().board().labels.script().labels)
    labels.push_back(fmt::format("{},{} {}", label.at.cell.x, label.at.cell.y, label.text.text));
  return labels;
}

std::vector<std::string> lines_in_view(Player& player) {
  std::vector<std::string> lines;
  for (const ShownLabel& label : player.game().board().label_tool.shown().labels)
    lines.insert(lines.end(), label.lines.begin(), label.lines.end());
  return lines;
}

// As the panel does it.
void write_label_at(Player& player, CellPoint cell, const std::string& text) {
  player.keys("Shift+L").click(cell);
  ASSERT_TRUE(player.host.is_open(Panel::Label));
  LabelTool& tool = player.game().board().label_tool;
  LabelDraft draft = tool.draft();
  tool.write(draft, text);
  player.host.set_open(Panel::Label, false);
  player.finish();
}

// Two cells, at the corners of 9x5.
std::string scripted_rle(std::string_view script, std::string_view position = "0,0",
                         std::string_view board = "") {
  return fmt::format("#CXRLE Pos={}\n#C [[ {} ]]\nx = 9, y = 5, rule = B3/S23{}\no4$8bo!\n",
                     position, script, board);
}

Board& open_scripted(Player& player, std::string_view text) {
  player.open(player.file("scripted.rle", text));
  return player.game().board();
}

TEST(Labels, ArePlacedEditedMovedAndDeletedEachAsOneStepToUndo) {
  Player player;
  write_label_at(player, {2, 3}, "gun");
  write_label_at(player, {3, 3}, "eater");
  player.stroke({1, 3}, {-4, -5});
  EXPECT_THAT(player.frame().facts.info.comments, ElementsAre(R"([[ LABEL -3 -5 10 "eater" ]])"));
  player.press({-3, -5}, Button::Right).release(Button::Right);
  EXPECT_THAT(player.frame().facts.info.comments, IsEmpty());
  for (const char* const before : {"-3,-5 eater", "2,3 eater", "2,3 gun"})
    EXPECT_THAT(labels_of(player.keys("Ctrl+Z")), ElementsAre(before));
  EXPECT_THAT(labels_of(player.keys("Ctrl+Z")), IsEmpty());
  EXPECT_THAT(labels_of(player.keys("Ctrl+Y")), ElementsAre("2,3 gun"));
  EXPECT_TRUE(player.cells().empty());
}

TEST(Labels, EscDropsADragAndThenGoesBackToTheToolBefore) {
  Player player;
  player.keys("G");
  write_label_at(player, {2, 3}, "gun");
  player.press({2, 3}).drag({9, 9}).keys("Esc").release();
  EXPECT_THAT(labels_of(player), ElementsAre("2,3 gun"));
  EXPECT_EQ(player.keys("Esc").game().toolbox.tool(), Tool::Glider);
}

TEST(Labels, ChangesThatComeFasterThanFramesAreAllKept) {
  Player player;
  BoardLabels& labels = player.game().board().labels;
  const Label first = labels.add({1, 1}, 8, {"a"});
  labels.add({2, 2}, 8, {"b"});
  labels.move(first, {5, 0});
  EXPECT_THAT(labels_of(player.finish()), ElementsAre("6,1 a", "2,2 b"));
}

TEST(Labels, BelongToTheirTabAndOutlastARewindAndARestart) {
  Player player(plain_and_paused());
  player.game().board().playback.go_to(20);
  write_label_at(player.finish(), {2, 3}, "gun");
  EXPECT_THAT(labels_of(player.keys("Ctrl+R")), ElementsAre("2,3 gun"));
  EXPECT_THAT(labels_of(player.keys("Shift+T")), IsEmpty());
  player.restart(plain_and_paused()).game().workspace.show(std::size_t{0});
  EXPECT_THAT(labels_of(player.finish()), ElementsAre("2,3 gun"));
}

TEST(Labels, FollowCellsThatAreCentredOnANewBoardAndUndoBringsBothBack) {
  Player player;
  Board& board = open_scripted(player, scripted_rle(R"(LABEL 500 600 8 "corner")", "500,600"));
  board.changes.set_rule(RuleAndBoard::parse("B36/S23:T20,20"));
  EXPECT_EQ(player.finish().cells().bounds().corner(), (CellPoint{-4, -2}));
  EXPECT_THAT(labels_of(player), ElementsAre("-4,-2 corner"));
  EXPECT_THAT(labels_of(player.keys("Ctrl+Z")), ElementsAre("500,600 corner"));
  EXPECT_THAT(labels_of(player.keys("Ctrl+Y")), ElementsAre("-4,-2 corner"));
}

TEST(Labels, ShowAtTheirOwnGenerationsAndZoomsUnlessHidden) {
  Player player;
  Board& board =
      open_scripted(player, scripted_rle(R"(ZOOM 4 LABEL 0 0 4 "at #G\nnow" LABEL 0 9 32 "detail" )"
                                         R"(LABELT 5 9 0 LABELTRACK 1 0 LABEL 0 0 4 "later")"));
  board.changes.edit({.added = picture("##\n##").translated({20, 20})});
  EXPECT_THAT(lines_in_view(player), ElementsAre("at 0", "now"));
  board.playback.go_to(8);
  EXPECT_THAT(lines_in_view(player.finish()), ElementsAre("at 8", "now", "later"));
  const PixelPoint anchor = board.label_tool.shown().labels.back().anchor;
  EXPECT_EQ(board.camera().cell_at(anchor), (CellPoint{3, 0}));
  player.game().commands.run("view.labels");
  EXPECT_THAT(lines_in_view(player), IsEmpty());
  EXPECT_THAT(lines_in_view(player.keys("Shift+L")), testing::Contains("detail"));
}

TEST(Labels, OnATorusShowOnTheLapThatIsInView) {
  Player player;
  write_label_at(player, {15, 0}, "x");
  Board& board = player.game().board();
  board.navigator.pan({100, 0});
  const PixelPoint anchor = board.label_tool.shown().labels.at(0).anchor;
  EXPECT_TRUE(board.camera().area().contains(anchor));
  EXPECT_EQ(board.camera().topology().fold(board.camera().cell_at(anchor)), (CellPoint{15, 0}));
}

// The middles are those that LifeViewer gives for the same files.
TEST(ScriptStart, TheViewIsCountedAsLifeViewerCountsIt) {
  const std::pair<std::string, CellPoint> cases[] = {
      {scripted_rle("ZOOM 12 X 2 Y -1"), {6, 1}},
      {scripted_rle("ZOOM 12 X 2 Y -1", "-3,2"), {6, 1}},
      {scripted_rle("ZOOM 12", "-30,20"), {-26, 22}},
      {scripted_rle("ZOOM 12 X 2 Y -1", "-3,2", ":P200,200"), {2, -1}}};
  for (const auto& [text, middle] : cases) {
    Player player;
    const Camera& camera = open_scripted(player, text).camera();
    EXPECT_EQ(camera.zoom(), Zoom{12});
    EXPECT_EQ(camera.centre(), middle) << text;
  }
}

TEST(ScriptStart, AViewThatThePatternHasLeftGoesToThePattern) {
  Player player;
  const Camera& camera = open_scripted(player, scripted_rle("Z -4 X 0 Y 0", "9000,0")).camera();
  EXPECT_EQ(camera.zoom(), (Zoom{1, 2}));
  EXPECT_TRUE(camera.visible_cells().contains(player.cells().bounds()));
}

TEST(ScriptStart, ThePaceIsTheBoardsOwnAndNotTheSettings) {
  Player player;
  player.keys("T");
  const Board& board = open_scripted(player, scripted_rle("GPS 5 STEP 4 AUTOFIT"));
  EXPECT_EQ(board.playback.speed_or_top(), 20);
  EXPECT_EQ(board.playback.step(), 4);
  EXPECT_TRUE(board.navigator.is_following());
  EXPECT_TRUE(player.keys("Shift+T").game().board().playback.is_top_speed());
}

TEST(ScriptStart, ThePaceDoesNotPassToTheNextSoup) {
  Player player;
  const double usual = player.game().board().playback.speed();
  open_scripted(player, scripted_rle("GPS 5 STEP 4"));
  player.game().board().changes.randomise();
  EXPECT_EQ(player.finish().game().board().playback.speed(), usual);
  EXPECT_EQ(player.game().board().playback.step(), 1);
}

TEST(ScriptStart, FlagsLinksAndKeptBoardsPrevail) {
  const LoadedPattern loaded = read_pattern(scripted_rle("ZOOM 12 GPS 5"), "scripted");
  GameOptions flags = no_arguments();
  flags.board = NewBoard{loaded.recipe(), {loaded.info}};
  flags.speed = 100;
  flags.cell_size_px = 3;
  flags.paused = true;
  Player player(flags);
  EXPECT_EQ(player.game().board().playback.speed(), 100);
  EXPECT_EQ(player.game().board().camera().zoom(), Zoom{3});

  player.restart(plain_and_paused());
  player.game().workspace.open_link(
      link_to_pattern(loaded.world, loaded.info,
                      {.view = CellRect{0, 0, 200, 150}, .speed = 8, .is_paused = true}));
  for (int start = 0; start < 2; ++start) {
    EXPECT_EQ(player.finish().game().board().playback.speed(), 8);
    EXPECT_EQ(player.game().board().camera().zoom(), Zoom{2});
    player.restart(plain_and_paused());
  }
}

TEST(Labels, GoIntoTheLinkOfASoupAndAreNotItsCaption) {
  Player player;
  player.host.own_traits.link_address = "https://petri.test/";
  player.game().commands.run("board.random");
  write_label_at(player.finish(), {2, 3}, "here");
  player.game().commands.run("file.copy_link");
  EXPECT_THAT(player.finish().messages(), testing::Not(HasSubstr("with its caption")));
  player.game().workspace.open_link(
      player.host.clipboard.substr(player.host.clipboard.find('#') + 1));
  EXPECT_EQ(player.finish().tab_names().size(), 2);
  EXPECT_THAT(labels_of(player), ElementsAre("2,3 here"));
}

}  // namespace
}  // namespace petri
