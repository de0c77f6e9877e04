#include <gmock/gmock.h>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "formats/pattern_file.h"
#include "formats/snapshot/snapshot.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/printing.h"
#include "support/scratch_folder.h"
#include "ui/board/texel_copy.h"
#include "ui/frame_meter.h"
#include "ui/panels/folder_browser.h"
#include "ui/panels/previews.h"
#include "ui/panels/stored_picture.h"
#include "ui/platform/keys.h"
#include "ui/platform/lost_buttons.h"
#include "ui/widgets/text_editor.h"
#include "ui/wording.h"

namespace petri {
namespace {

using testing::ElementsAre;
using Stride = TextEditor::Stride;

TEST(TextEditor, NeverSplitsACharacter) {
  TextEditor line("aé→🙂");
  line.erase(false, Stride::Character);
  line.move(false, Stride::Character, false);
  line.move(false, Stride::Character, true);
  EXPECT_EQ(line.selected_text(), "é");
  line.insert("ñ");
  line.erase(true, Stride::Character);
  EXPECT_EQ(line.text(), "añ");

  line.set_text(std::string(TextEditor::max_line_bytes - 2, 'x'));
  line.insert("y→");
  EXPECT_TRUE(line.text().ends_with("xy"));
}

TEST(TextEditor, ErasesByWordsAndPastesOneLine) {
  TextEditor line("patterns/big gun");
  line.erase(false, Stride::Word);
  line.erase(false, Stride::Word);
  line.insert("\r\nsmall\tship\nand more");
  EXPECT_EQ(line.text(), "patterns/small ship");
}

TEST(TextEditor, WithLinesTakesThemAllAndKeepsHomeAndEndWithinOne) {
  TextEditor text = TextEditor::of_lines("kept\tas it is");
  text.insert("one\r\ntwo\r\n");
  text.move(false, Stride::Word, false);
  text.move(true, Stride::Line, false);
  text.move(false, Stride::Line, true);
  EXPECT_EQ(text.selected_text(), "two");
  EXPECT_EQ(text.text(), "one\ntwo\nkept\tas it is");
}

TEST(TexelSpans, CutOffPartialTexelsSoThatNoCellShifts) {
  EXPECT_THAT(spans_within({0, 10, -13, 100}, 0, 52),
              ElementsAre(TexelSpan{1, 1, 0, 7}, TexelSpan{2, 4, 7, 40}, TexelSpan{6, 1, 47, 5}));
  EXPECT_THAT(spans_within({0, 10, 60, 100}, 0, 52), testing::IsEmpty());
  EXPECT_THAT(spans_within({0, 2, -(1 << 29), 1 << 30}, -5, 5),
              ElementsAre(TexelSpan{0, 1, -5, 5}, TexelSpan{1, 1, 0, 5}));
}

TEST(FrameMeter, TimesOnlyFramesThatFollowARunningOne) {
  using enum FrameMeter::Motion;
  FrameMeter meter;
  meter.record(0, Paused, 0);
  EXPECT_EQ(meter.frame_ms_at(0.5), std::nullopt);
  double now = 5;
  for (int frame = 0; frame <= 100; ++frame) {
    now += frame > 98 ? 0.1 : 0.01;
    meter.record(now, Running, 10 * frame);
  }
  meter.record(now + 0.01, Running, 0);  // Cleared.
  meter.stop(10, 0);
  EXPECT_NEAR(meter.frame_ms_at(0.5).value_or(0), 10, 0.05);
  EXPECT_NEAR(meter.frame_ms_at(0.99).value_or(0), 100, 0.5);
  EXPECT_EQ(meter.frames(), 103);
  EXPECT_DOUBLE_EQ(meter.generations_per_second(), 100);
}

TEST(FrameMeter, CountsGenerationsThatArriveAfterThePauseButNotLaterSteps) {
  using enum FrameMeter::Motion;
  FrameMeter meter;
  meter.record(0, Running, 0);
  meter.record(1, Stopping, 0);
  meter.record(2, Paused, 16);
  meter.record(4, Paused, 17);
  EXPECT_DOUBLE_EQ(meter.generations_per_second(), 4);
  EXPECT_EQ(meter.frame_ms_at(0.5), std::nullopt);
}

TEST(LostButtons, APressIsMadeUpOnlyOnceTheButtonHasBeenSeenUp) {
  LostButtons buttons;
  buttons.pressed(1);
  buttons.focus_lost();
  EXPECT_EQ(buttons.reconcile(1), 0);
  EXPECT_EQ(buttons.reconcile(0), 0);
  EXPECT_EQ(buttons.reconcile(1), 1);
  buttons.pressed(1);
  EXPECT_FALSE(buttons.released(1));
  EXPECT_FALSE(buttons.any());
}

TEST(Keys, PunctuationIsBoundByWhatIsTypedAndLettersByTheirKey) {
  EXPECT_EQ(chord_of_key({.sym = SDLK_EQUALS, .mod = KMOD_LSHIFT}), std::nullopt);
  EXPECT_EQ(chord_of_text("+"), KeyChord::parse("+"));
  EXPECT_EQ(chord_of_text("r"), std::nullopt);
  EXPECT_EQ(chord_of_key({.sym = SDLK_r, .mod = KMOD_RSHIFT | KMOD_CAPS}),
            KeyChord::parse("Shift+R"));
  EXPECT_EQ(chord_of_key({.sym = SDLK_COMMA, .mod = KMOD_LCTRL}), KeyChord::parse("Ctrl+,"));
  EXPECT_EQ(chord_of_key({.sym = SDLK_KP_ENTER}), KeyChord::parse("Enter"));
  EXPECT_EQ(chord_of_key({.scancode = SDL_SCANCODE_C, .sym = U'с', .mod = KMOD_LCTRL}),
            KeyChord::parse("Ctrl+C"));
}

TEST(Wording, ReadsCellsAndCountsAsPeopleTypeThem) {
  EXPECT_EQ(parse_typed_cell(" 12 -40"), (CellPoint{12, -40}));
  EXPECT_EQ(parse_typed_cell("(1e6, -2^20)"), (CellPoint{1'000'000, -1'048'576}));
  for (const char* bad : {"", "12", "1, 2, 3", "2^62, 0", "x, y"}) {
    EXPECT_EQ(parse_typed_cell(bad), std::nullopt) << bad;
  }
  EXPECT_EQ(parse_typed_count("1,000,000"), BigCount(1'000'000));
}

TEST(Wording, KeepsFiguresShortAndFileNamesAsTheyAre) {
  EXPECT_EQ(short_count(BigCount::power_of_two(100)), "1.2676e30");
  EXPECT_EQ(short_rate(29.7), "30");
  EXPECT_EQ(short_rate(4'520'000), "4.5M");
  EXPECT_EQ(short_rate(12.79e12), "12.8T");
  EXPECT_EQ(sentence("cannot open it"), "Cannot open it");
  EXPECT_EQ(sentence("gun.rle:4: bad"), "gun.rle:4: bad");
}

TEST(Wording, DatesFollowTheLocalCalendar) {
  const auto local = [](int day, int hour) {
    std::tm fields{
        .tm_min = 5, .tm_hour = hour, .tm_mday = day, .tm_mon = 11, .tm_year = 126, .tm_isdst = -1};
    return std::mktime(&fields);
  };
  EXPECT_EQ(date_label(local(31, 0), local(31, 23)), "Today, 00:05");
  EXPECT_EQ(date_label(local(30, 23), local(31, 0)), "30 Dec 2026, 23:05");
}

TEST(Wording, ANameBecomesOneShortLineOfWholeCharacters) {
  EXPECT_EQ(name_label("a\nb\x1b{}"), "a b {}");
  EXPECT_EQ(name_label(std::string(399, 'x') + "→→"), std::string(399, 'x'));
}

TEST(FolderBrowser, ListsFoldersThenPatternsAndFollowsATypedPath) {
  using Entry = FolderBrowser::Entry;
  const ScratchFolder folder;
  make_folders(folder / "ships");
  for (const char* name :
       {"b.rle", "Acorn.cells", "notes.pdf", ".hidden.rle", "ships/Glider.rle"}) {
    write_file(folder / name, "");
  }
  FolderBrowser browser(folder / "b.rle", has_pattern_extension);
  EXPECT_THAT(browser.entries(), ElementsAre(Entry{"..", true}, Entry{"ships", true},
                                             Entry{"Acorn.cells"}, Entry{"b.rle"}));
  browser.type("ships/gli", true);
  ASSERT_THAT(browser.entries(), ElementsAre(Entry{"Glider.rle"}));
  EXPECT_EQ(as_path(browser.path_of(browser.entries()[0])), as_path(folder / "ships/Glider.rle"));
  browser.type("nowhere/", true);
  EXPECT_THAT(browser.problem(), testing::HasSubstr("no such file"));
}

TEST(Preview, LoopsOverOnePeriodAndTellsOfABadFile) {
  const ScratchFolder folder;
  const auto preview_of = [&](const std::string& text) {
    write_file(folder / "a.rle", text);
    return Preview::of({.shelf = Shelf::User, .path = folder / "a.rle"}, 64, {});
  };
  const Preview glider = preview_of("x = 3, y = 3\nbo$2bo$3o!");
  EXPECT_EQ(glider.frames.size(), 4);
  EXPECT_EQ(glider.facts, "3×3, 5 cells, B3/S23");
  EXPECT_EQ(preview_of("x = 5001, y = 1\no4999bo!").still.width, 64);
  EXPECT_THAT(preview_of("x = 3, y = 1, rule = B9/S23\n3o!").problem, testing::HasSubstr("a.rle"));
}

// Two parts, far apart, of a board that stays in its file.
StoredBoard stored_corners(const Pattern& first, const Pattern& last) {
  return {.bounds = first.bounds().united(last.bounds()),
          .read_cells = [=](const Workers&, const Checkpoint& checkpoint,
                            const StoredBoard::Taker& take) {
            take(first);
            checkpoint.throw_if_stopped(0.5);
            take(last);
          }};
}

TEST(StoredPicture, IsThatOfTheWholeBoardOrElseACloseViewOfItsFirstPart) {
  const Pattern first = Soup(0.5, 1).pattern({0, 0, 1024, 1024});
  const Pattern last = Soup(0.2, 2).pattern({3072, 3072, 1024, 1024});
  const Pattern drawn = picture("###").translated({4000, 100});
  StoredBoard board = stored_corners(first, last);
  board.drawings.push_back({0, {.added = drawn}});
  const Pattern all = blended(blended(first, last, Blend::Or), drawn, Blend::Or);
  const Look look;
  EXPECT_TRUE(picture_of_stored(board, {}, 64, look, {}).pixels ==
              picture_of(all, {all.bounds(), 64, 64}, look).pixels);
  EXPECT_TRUE(
      picture_of_stored(board, {}, 64, look, Checkpoint([](double) { return false; })).pixels ==
      picture_of(first, {{0, 0, 64, 64}, 64, 64}, look).pixels);
}

TEST(StoredPicture, OfAnEvenSoupIsACloseView) {
  const Pattern top = Soup(0.5, 1).pattern({0, 0, 4096, 1984});
  const StoredBoard board = stored_corners(top, Soup(0.5, 2).pattern({0, 1984, 4096, 2112}));
  EXPECT_TRUE(picture_of_stored(board, {}, 8, {}, {}).pixels ==
              picture_of(top, {{0, 0, 8, 8}, 8, 8}, {}).pixels);
}

TEST(Preview, ShowsASnapshotOfAnySizeWithoutMakingItsCells) {
  const ScratchFolder folder;
  std::string bytes;
  write_snapshot(World{.topology = Topology::torus({1 << 20, 1 << 20})}, {.name = "Vast"},
                 [&](std::string_view more) { bytes += more; }, {}, {.soup = Soup(0.5, 1)});
  write_file(folder / "vast.petri", bytes);
  const Preview preview =
      Preview::of({.shelf = Shelf::User, .path = folder / "vast.petri"}, 64, {});
  EXPECT_EQ(preview.problem, "");
  EXPECT_EQ(preview.info.name, "Vast");
  EXPECT_NEAR(std::ranges::count(preview.still.pixels, Look().theme->background.pixel()), 2048,
              200);
}

}  // namespace
}  // namespace petri
