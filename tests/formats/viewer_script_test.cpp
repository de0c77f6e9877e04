#include "formats/script/viewer_script.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/script/script_changes.h"
#include "formats/script/script_warning.h"
#include "life/pattern_builder.h"
#include "support/printing.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// "x,y text" for each label.
std::vector<std::string> labels_in(const std::vector<std::string>& comments) {
  std::vector<std::string> labels;
  for (const Label& label : read_viewer_script(comments).labels)
    labels.push_back(fmt::format("{},{} {}", label.at.cell.x, label.at.cell.y, label.text.text));
  return labels;
}

LoadedPattern saved_and_opened(const PatternFormat& format, const PatternInfo& info) {
  const World world{.cells = picture("##").translated({-7, 30})};
  return read_pattern(write_pattern(format, world, info).text, "saved");
}

TEST(ViewerScript, OnlyWhatIsBetweenTheBracketsCountsOverAnyNumberOfLines) {
  EXPECT_THAT(
      labels_in({R"(LABEL 9 9 8 "prose" and a [[wiki]] link [[ LABEL 1)",
                 R"(-2 8 FIXED "an  eater ]] )", R"(  and\nits "tail"" ]] LABEL 9 9 8 "no")",
                 R"([[ LABEL 3 4 "no zoom" LABEL 5 6 -2 "" LABEL 7 8 1 "left open)"}),
      ElementsAre("1,-2 an  eater ]] and\nits \"tail\"", "5,6 "));
}

TEST(ViewerScript, IsLeftOutOfTheLinesForPeople) {
  EXPECT_THAT(lines_for_people({"[[ ZOOM 4", "GPS 9 ]]", "A gun.", "[[ GRID ]]"}),
              ElementsAre("A gun."));
}

TEST(ViewerScript, StylesHoldForTheLabelsOrArrowsAfterThem) {
  const ViewerScript script = read_viewer_script(
      {R"([[ LABEL 0 0 4 "a" LABELSIZE 30 FIXED LABELT 10 20 5 LABELTRACK 1/4 -1/2 ]])",
       R"([[ COLOR ARROW 255 0 0 ARROWSIZE 3 0.5 ARROW 0 1.25 5 6 -4 LABEL 0 0 4 "b" ]])",
       R"([[ LABELTRACK FIXED LABELZOOMRANGE -2 8 LABEL 0 0 4 "c" ]])"});
  ASSERT_EQ(script.labels.size(), 3);
  EXPECT_EQ(script.labels[0].style, AnnotationStyle());
  EXPECT_EQ(script.labels[1].style, (AnnotationStyle{.size_points = 30,
                                                     .keeps_size = true,
                                                     .generations = {10, 20},
                                                     .x_speed = 0.25,
                                                     .y_speed = -0.5}));
  EXPECT_EQ(script.labels[2].style.x_speed, 0);
  EXPECT_EQ(script.labels[2].style.zooms, (AnnotationStyle::Range{0.5, 8}));
  ASSERT_EQ(script.arrows.size(), 1);
  EXPECT_EQ(script.arrows[0].tail, (ScriptPoint{{0, 1}, 0, 0.25}));
  EXPECT_EQ(script.arrows[0].tip, (ScriptPoint{{5, 6}}));
  EXPECT_EQ(script.arrows[0].zoom, 0.25);
  EXPECT_EQ(script.arrows[0].style, (AnnotationStyle{.size_points = 3, .head_share = 0.5}));
}

TEST(ViewerScript, TheStartEndsAtTheFirstWaypoint) {
  for (const char* const waypoint : {"T 100", "PAUSE 2", "POI"}) {
    const ScriptStart start =
        read_viewer_script({R"([[ T 0 X -3.5 LINEAR X Z -4 "ZOOM 9" GPS 20 ]])",
                            fmt::format("[[ {} X 9 Y 9 ZOOM 9 GPS 9 STEP 9 AUTOFIT ]]", waypoint)})
            .start;
    EXPECT_EQ(start.x, -3.5) << waypoint;
    EXPECT_EQ(start.zoom, 0.25);
    EXPECT_EQ(start.steps_per_second, 20);
    EXPECT_FALSE(start.y || start.step || start.follows_pattern);
  }
}

TEST(ViewerScript, NumbersThatMakeNoSenseArePassedOverOrKeptInRange) {
  const ViewerScript script = read_viewer_script(
      {R"([[ ZOOM 0 GPS -1 STEP nan X inf Y 1/0 LABEL 1e300 -4611686018427387901 1 "far" ]])"});
  const ScriptStart& start = script.start;
  EXPECT_FALSE(start.zoom || start.steps_per_second || start.step || start.x || start.y);
  EXPECT_EQ(script.labels.at(0).at.cell, (CellPoint{max_coordinate, 2 - max_coordinate}));
}

TEST(ScriptChanges, ChangeOnlyTheLabelsOwnWords) {
  PatternInfo info{.comments = {"A gun.", R"([[ ZOOM  8 LABEL 1.5 2 4 FIXED "one" THEME 6 ]] so)",
                                R"([[ LABEL 3)", R"(4 4 "two" ]])", "The end."}};
  move_label(info, 0, {10, -10});
  set_label_text(info, 0, {"1"});
  EXPECT_EQ(info.comments[1], R"([[ ZOOM  8 LABEL 11.5 -8 4 FIXED "1" THEME 6 ]] so)");
  remove_label(info, 1);
  remove_label(info, 0);
  EXPECT_THAT(info.comments, ElementsAre("A gun.", "[[ ZOOM  8 THEME 6 ]] so", "The end."));
}

TEST(ScriptChanges, ANewLabelIsUntouchedByTheStylesOffsetsAndFaultsOfAScript) {
  for (const char* const script : {R"([[ LABELT 5 6 0 XOFFSET 3 LABEL 4 1 1 "old" ]])",
                                   R"([[ LABEL 1 1 1 "old" LABEL 0 0 1 "left open)"}) {
    PatternInfo info{.comments = {"A gun.", script}};
    EXPECT_EQ(add_label(info, {7, 8}, 0.25, {"first"}), 0);
    EXPECT_EQ(add_label(info, {9, 9}, 900, {"second"}), 1);
    EXPECT_THAT(labels_in(info.comments), ElementsAre("7,8 first", "9,9 second", "1,1 old"));
    EXPECT_EQ(read_viewer_script(info.comments).labels[0].style, AnnotationStyle());
    EXPECT_THAT(info.comments[1], HasSubstr(R"( 8 -4 "first" ]])"));
    EXPECT_THAT(info.comments[2], HasSubstr(R"( 9 64 "second" ]])"));
  }
}

TEST(ScriptChanges, AnyTextStaysTextThroughAFile) {
  std::string long_text = "long";
  while (long_text.size() < 10'000) long_text += " \"wörd\" \\n";
  for (const std::string& text :
       {std::string(R"(a" ]] [[ PASTE o! ")"), std::string("\""), std::string("{\"} two  spaces"),
        std::string("one\n\nthree \\n \\"), std::string("#G #1 ## C#"), std::string("π ≈ 3 滑翔机"),
        long_text}) {
    PatternInfo info;
    add_label(info, {1, 2}, 8, {text});
    const ViewerScript script =
        read_viewer_script(saved_and_opened(rle_format, info).info.comments);
    ASSERT_EQ(script.labels.size(), 1) << text;
    EXPECT_EQ(script.labels[0].text, LabelText{text});
    EXPECT_EQ(script.cell_command, "");
  }
}

TEST(ScriptChanges, LabelsAndArrowsStayOnTheirCellsInEveryFormatThatHasComments) {
  const PatternInfo info{.comments = {R"([[ LABEL -7 30 8 "here" ARROW 0 0 -6 30 8 ]])"}};
  for (const PatternFormat* format : writable_formats()) {
    if (!format->keeps.description) continue;
    const LoadedPattern opened = saved_and_opened(*format, info);
    const ViewerScript script = read_viewer_script(opened.info.comments);
    const CellPoint corner = opened.world.cells.bounds().corner();
    EXPECT_EQ(script.labels.at(0).at.cell, corner) << format->name;
    EXPECT_EQ(script.arrows.at(0).tip.cell, (corner + CellPoint{1, 0})) << format->name;
  }
}

TEST(ScriptChanges, ThousandsOfLabelsOnOneLineSurviveBeingSaved) {
  std::string line = "[[";
  for (int x = 0; x < 3000; ++x) line += fmt::format(R"( LABEL {0} 0 8 "cell {0}")", x);
  const PatternInfo info{.comments = {line + " ]]"}};
  EXPECT_EQ(labels_in(info.comments).size(), 3000);
  EXPECT_TRUE(labels_in(saved_and_opened(rle_format, info).info.comments) ==
              labels_in(info.comments));
}

TEST(ScriptWarning, NamesTheCommandThatWouldAddCells) {
  const auto warnings_of = [](const std::string& script, const std::string& cells) {
    LoadedPattern loaded = read_pattern("#C " + script + "\nx = 0, y = 0\n" + cells, "a.rle");
    loaded.warnings.clear();
    warn_of_script_cells(loaded, "a.rle");
    return loaded.warnings;
  };
  EXPECT_THAT(warnings_of("[[ RLE g bo$2bo$3o! T 5 PASTE g 0 0 ]]", "!"),
              ElementsAre(HasSubstr("a.rle: its LifeViewer script adds cells with PASTE, which "
                                    "Petri does not run, so the board is empty")));
  EXPECT_THAT(warnings_of("[[ RANDOMIZE ]]", "o!"),
              ElementsAre(HasSubstr("RANDOMIZE, which Petri does not run, so those are missing")));
  EXPECT_THAT(warnings_of(R"(PASTE [[ COLOR PASTE Red PASTEMODE OR "PASTE" ]])", "o!"), IsEmpty());
}

}  // namespace
}  // namespace petri
