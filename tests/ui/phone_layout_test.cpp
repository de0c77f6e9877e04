#include <gmock/gmock.h>

#include <set>
#include <tuple>

#include "game/commands/command.h"
#include "life/pattern_builder.h"
#include "ui/layout_survey.h"

namespace petri {
namespace {

using testing::HasSubstr;
using testing::Not;

class Phone : public SurveyedWindow {
 protected:
  void open_phone(PixelPoint size, double text_size = 0, const CellSource& cells = {}) {
    traits_ = {.can_quit = false,
               .is_for_thumbs = true,
               .download_folder = folder_ / "downloads",
               .link_address = "https://example.org/"};
    preferences_.settings().ui_scale = text_size;
    open(size, 10, cells);
  }
  void run(std::string_view command) {
    game_->commands.run(command);
    settle();
    settle();
  }
  void tap_command(std::string_view command) { tap_on(command_named(command).help); }
  bool shows_command(std::string_view command) const {
    return place_of(command_named(command).help).has_value();
  }
  const BigCount& population() const { return game_->board().frame().population; }
};

class EveryPhone : public Phone,
                   public testing::WithParamInterface<std::tuple<PixelPoint, double>> {
 protected:
  void open_it(const CellSource& cells = Soup(0.3, 1)) {
    open_phone(std::get<0>(GetParam()), std::get<1>(GetParam()), cells);
  }

  bool is_sideways() const { return window_->area().width > window_->area().height; }
  int rows_of_controls() {
    game_->messages.clear();
    settle();
    std::set<float> rows;
    for (const Target& target : widgets().targets()) rows.insert(target.box.y);
    return static_cast<int>(rows.size());
  }

  // The heights of the live and the marked cells that something lies over.
  std::vector<int> covered_marks() {
    std::vector<PixelRect> marks = game_->overlay().selection;
    cells().for_each_cell([&](CellPoint cell, std::uint8_t) {
      marks.push_back(game_->board().camera().pieces_of(CellRect::at(cell, {1, 1})).at(0).pixels);
    });
    std::vector<int> covered;
    for (const PixelRect& mark : marks) {
      for (const int y : {mark.y + 1, mark.y + mark.height - 1}) {
        const Spot spot{static_cast<float>(mark.centre().x) / scale(),
                        static_cast<float>(y) / scale()};
        if (window_->shown_interface().claim_at(spot, widgets().now_seconds()) !=
            FingerClaim::Board)
          covered.push_back(y);
      }
    }
    return covered;
  }
};

INSTANTIATE_TEST_SUITE_P(
    Sizes, EveryPhone,
    testing::Combine(testing::Values(PixelPoint{320, 490}, PixelPoint{390, 720},
                                     PixelPoint{667, 331}, PixelPoint{750, 342}),
                     testing::Values(1.0, 1.5)));

TEST_P(EveryPhone, HasTheTextSizeThatWasChosenAndRoomForEveryPanel) {
  open_it();
  EXPECT_EQ(scale(), std::get<1>(GetParam()));
  game_->board().changes.set_info({.name = "A board with a long name", .author = "Somebody"});
  game_->finish();
  game_->save_now();
  game_->messages.clear();
  for (int index = 0; index <= static_cast<int>(Panel::GoToCell); ++index) {
    game_->host.set_open(static_cast<Panel>(index), true);
    expect_usable(fmt::format("panel {:02}", index));
    const std::string text = all_text();
    for (const char* const word : {"Click", "click", "Esc", "Ctrl", "mouse"})
      EXPECT_THAT(text, Not(HasSubstr(word)));
  }
}

TEST_P(EveryPhone, HasRoomForWhatStudiesFind) {
  benchmark_ = [](const Checkpoint&) {
    return BenchmarkTable{{"A processor with a long name, SIMD", "B3/S23, density 0.3, seed 1"},
                          {{"engine", "size", "threads", "updates/s", "gens/s", "memory", "limit"},
                           {"packed", "16384", "8", "123.4 G", "460", "64 MiB", "11%"}}};
  };
  open_it(picture(".#....##/..#...##/###"));
  game_->messages.clear();
  run("study.census");
  ASSERT_TRUE(game_->host.is_open(Panel::Analysis));
  expect_usable("census");
  game_->host.close_front_panel();
  game_->board().selector.select({-1, -1, 5, 5});
  run("study.identify");
  ASSERT_THAT(all_text(), HasSubstr("What it is"));
  expect_usable("identity");
  run("study.benchmark");
  ASSERT_THAT(all_text(), HasSubstr("A processor"));
  expect_usable("benchmark");
  run("study.hunt");
  while (!game_->hunt.results() || game_->hunt.results()->census.objects.empty()) settle();
  game_->hunt.stop();
  expect_usable("hunt");
  EXPECT_THAT(all_text(), HasSubstr("found"));
  game_->host.close_front_panel();
  run("study.hunt");
  tap_on("Soups…");
  expect_usable("hunt's soups");
  game_->host.close_front_panel();
  run("study.stress");
  EXPECT_THAT(all_text(), HasSubstr("Run again"));
  expect_usable("stress");
}

TEST_P(EveryPhone, HasRoomForTheBarsAndTheSidePanels) {
  open_it();
  expect_usable("first");
  game_->messages.clear();
  settle();
  tap_on("More tools");
  expect_usable("tray");
  tap_on("More tools");
  for (const Panel panel : {Panel::Graph, Panel::Timeline, Panel::Performance}) {
    const std::size_t targets = widgets().targets().size();
    game_->host.set_open(panel, true);
    expect_usable(fmt::format("side {}", static_cast<int>(panel)));
    EXPECT_GT(widgets().targets().size(), targets);
    game_->host.set_open(panel, false);
    settle();
  }
  game_->board().navigator.zoom_by(2, {100, 100});
  settle();
  expect_usable("minimap");
  EXPECT_TRUE(place_of("minimap"));
  game_->board().selector.select({0, 0, 5, 5});
  expect_usable("selection");
  game_->escape();
  game_->board().cut_and_paste.pick_up(highlighted_entries().at(1));
  expect_usable("stamp");
  EXPECT_THAT(all_text(), HasSubstr("tap"));
  game_->escape();
  for (const char* const name : {"One", "Two", "Three", "Four", "Five", "Six", "Seven"})
    add_tab(name);
  game_->board().changes.set_rule({Rule::parse("B2/S/C40")});
  settle();
  game_->messages.clear();
  expect_usable("tabs and states");
  for (const Panel panel : {Panel::Graph, Panel::Timeline, Panel::Performance})
    game_->host.set_open(panel, true);
  expect_usable("side panels together");
  game_->board().selector.select({0, 0, 5, 5});
  expect_usable("everything together");
}

TEST_P(EveryPhone, HasRoomForAQuestionAndForAMessageBesideTheMenu) {
  open_it();
  game_->host.set_open(Panel::Menu, true);
  game_->messages.warn(
      {"the browser would not let Petri use the clipboard", "nor keep your boards"});
  expect_usable("menu and message");
  EXPECT_THAT(all_text(), HasSubstr("keep your boards"));
  game_->host.close_front_panel();
  game_->messages.ask(
      {"That pattern is made for another rule, and is larger than this board, so "
       "it may not behave here as it does there.",
       {{"Switch to its rule", [] {}}, {"Open it instead", [] {}}, {"Stamp it anyway", [] {}}}});
  expect_usable("question");
  tap_on("Cancel");
  EXPECT_FALSE(game_->messages.question());
}

TEST_P(EveryPhone, ShowsEachLessonWholeAndClearOfItsCells) {
  open_it();
  run("help.tour");
  for (int lesson = 1; lesson <= 5; ++lesson) {
    expect_usable(fmt::format("tour {}", lesson));
    for (const Canvas::Writing& writing : writings())
      EXPECT_FALSE(writing.is_cut_short && writing.size == 13) << writing.text;
    EXPECT_THAT(all_text(), Not(HasSubstr("Space")));
    EXPECT_EQ(cells().empty(), lesson == 5);
    for (int generation = 0; generation < (lesson == 4 ? 80 : 1); generation += 8) {
      EXPECT_THAT(covered_marks(), testing::IsEmpty()) << lesson << " at " << generation;
      game_->board().playback.go_to(generation + 8);
      settle();
    }
    tap_on(lesson < 5 ? "Next" : "Back to my board");
    settle();
  }
  EXPECT_FALSE(game_->tour.is_on());
}

TEST_P(EveryPhone, HasRedoTheHeadingAndEveryToolWithinTwoTaps) {
  open_it({});
  EXPECT_EQ(rows_of_controls(), is_sideways() ? 1 : 2);
  EXPECT_TRUE(shows_command("edit.redo"));
  tap_command("tool.glider");
  tap_command("tool.heading");
  EXPECT_EQ(game_->toolbox.settings().heading, Heading::SouthWest);
  for (const char* const tool :
       {"tool.spray", "tool.pour", "tool.line", "tool.select", "tool.hand", "tool.pencil"}) {
    if (!shows_command(tool)) tap_on("More tools");
    tap_command(tool);
    EXPECT_TRUE(game_->commands.is_checked(command_named(tool))) << tool;
  }
  EXPECT_EQ(population(), 0);
}

TEST_P(EveryPhone, HasTheOptionsOfAStampOrASelectionInPlaceOfTheTools) {
  open_it({});
  const auto places = [&](std::string_view last) {
    std::vector<PixelPoint> all;
    for (const char* const name : {"window.menu", "edit.undo", "edit.redo", "play.toggle"})
      all.push_back(pixel_of(place_of(command_named(name).help).value_or(Box{}).centre()));
    all.push_back(pixel_of(place_of(last).value_or(Box{}).centre()));
    return all;
  };
  game_->messages.clear();
  settle();
  const std::vector<PixelPoint> before = places("More tools");
  const auto expect_options = [&](std::string_view option, std::string_view last_option) {
    EXPECT_EQ(rows_of_controls(), is_sideways() ? 1 : 2) << option;
    EXPECT_EQ(places(command_named("window.escape").help), before) << option;
    EXPECT_TRUE(shows_command(option));
    if (!shows_command(last_option)) tap_on("More tools");
    EXPECT_TRUE(shows_command(last_option));
    expect_usable(std::string(option));
    run("window.escape");
    EXPECT_TRUE(shows_command("tool.pencil"));
  };
  game_->board().cut_and_paste.pick_up(highlighted_entries().at(1));
  expect_options("stamp.turn", "stamp.mode");
  game_->board().selector.select({0, 0, 5, 5});
  expect_options("edit.cut", "edit.to_library");
}

TEST_F(Phone, AStampShowsInTheMiddleUntilItIsUsedAndAgainOnceItIsTurned) {
  open_phone({390, 720});
  game_->toolbox.pick_up({.cells = picture("#####")});
  settle();
  EXPECT_THAT(game_->overlay().stamp, testing::ElementsAre(testing::Field(&PixelRect::width, 50)));
  tap({100, 100});
  EXPECT_EQ(population(), 5);
  EXPECT_THAT(game_->overlay().stamp, testing::IsEmpty());
  tap_command("stamp.turn");
  EXPECT_THAT(game_->overlay().stamp, testing::ElementsAre(testing::Field(&PixelRect::height, 50)));
}

TEST_F(Phone, ASwipeLeavesNoItemOfTheMenuLit) {
  open_phone({320, 490});
  run("window.menu");
  const std::vector<std::uint32_t> before = screen();
  for (const auto& [type, y] :
       {std::pair{SDL_FINGERDOWN, 0.5F}, {SDL_FINGERMOTION, 0.7F}, {SDL_FINGERUP, 0.7F}}) {
    send({.tfinger = {.type = type, .x = 0.5F, .y = y}});
    settle();
  }
  EXPECT_TRUE(screen() == before);
}

TEST_F(Phone, TheBarOfANarrowFrameFitsIt) {
  traits_ = {.is_for_thumbs = true, .is_in_page = true};
  open({240, 240});
  EXPECT_TRUE(place_of("Open in Petri"));
  expect_usable("narrow frame");
}

TEST_F(Phone, TheFirstHintHasTheTourBesideItsText) {
  for (const PixelPoint size : {PixelPoint{320, 490}, PixelPoint{390, 720}}) {
    open_phone(size);
    game_->messages.show({.kind = Message::Kind::Hint,
                          .text = "One finger draws, two pan and zoom",
                          .offers = {{"Take the tour", "help.tour"}}});
    expect_usable("hint");
    const Box offer = place_of("Take the tour").value_or(Box{});
    EXPECT_THAT(writings(), testing::Contains(testing::Truly([&](const Canvas::Writing& line) {
                  return line.text == "One finger draws," && line.box.y > offer.y;
                })));
    window_.reset();
  }
}

TEST_F(Phone, AHintWaitsForOtherMessages) {
  open_phone({667, 331});
  ASSERT_THAT(all_text(), HasSubstr("One finger"));
  game_->messages.say("Saved");
  EXPECT_THAT(all_text(), testing::AllOf(HasSubstr("Saved"), Not(HasSubstr("One finger"))));
  game_->messages.withdraw_info();
  EXPECT_THAT(all_text(), HasSubstr("One finger"));
}

TEST_F(Phone, AnErrorIsNotCrowdedOutByAnOffer) {
  open_phone({667, 200});
  game_->messages.say("The disk is full", Message::Kind::Error);
  game_->messages.show({.text = "Something is on offer", .offers = {{"Tour", "help.tour"}}});
  game_->host.set_open(Panel::Menu, true);
  EXPECT_THAT(all_text(), HasSubstr("The disk is full"));
}

TEST_F(Phone, TheTextSizeIsChosenByATapThatReachesNothingElse) {
  open_phone({667, 331});
  run("look.settings");
  EXPECT_FALSE(place_of("200%"));
  tap_on("150%");
  EXPECT_EQ(scale(), 1.5);
  tap_on("100%");
  EXPECT_EQ(scale(), 1);
  EXPECT_EQ(population(), 0);
}

TEST_F(Phone, ATapOutsideAPanelOrTheTrayOnlyClosesIt) {
  open_phone({390, 720});
  const Box soup = place_of(command_named("board.random").help).value_or(Box{});
  run("play.go_to");
  tap(pixel_of(soup.centre()));
  EXPECT_FALSE(game_->host.is_open(Panel::GoToGeneration));
  tap_on("More tools");
  ASSERT_TRUE(shows_command("tool.line"));
  tap({200, 100});
  EXPECT_FALSE(shows_command("tool.line"));
  EXPECT_EQ(population(), 0);
}

TEST_F(Phone, TheKeyboardDoesNotShrinkTheText) {
  EXPECT_EQ(Stage::scale_for({0, 0, 2001, 390}, 3, 3, {.is_for_thumbs = true}), 3);
}

TEST_F(Phone, AFieldThatHasScrolledAwayNoLongerAsksForTheKeyboard) {
  open_phone({320, 490});
  run("help.palette");
  EXPECT_TRUE(widgets().text_field());
  send({.motion = {.type = SDL_MOUSEMOTION, .x = 100, .y = 300}});
  send({.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -3}});
  settle();
  EXPECT_FALSE(widgets().text_field());
}

TEST_F(Phone, NoPanelHidesTheRecordingSign) {
  open_phone({667, 331});
  game_->recorder.start_gif();
  run("window.menu");
  expect_usable("menu and recording");
  tap_on("recording");
  EXPECT_FALSE(game_->recorder.is_on());
  EXPECT_TRUE(game_->host.is_open(Panel::Menu));
}

constexpr std::string_view long_caption =
    "A <b>glider</b> moves one cell down and one across in every four generations. Step through "
    "them, and count its cells each time: there are always five. It was the first spaceship to be "
    "found, and most soups send out a few before they settle. Watch its end";

class Captioned : public Phone {
 protected:
  void show_caption(std::string_view caption) {
    BoardSetup setup = game_->workspace.usual_setup();
    setup.shows_caption = true;
    setup.is_playing = false;
    game_->workspace.open(BoardOrder::of(
        {{.world = {.topology = Topology::torus({32, 24}), .cells = picture(".#/..#/###")},
          .facts = {.info = {.comments = {std::string(caption)}}}},
         setup}));
    settle();
  }
};

TEST_F(Captioned, APhoneShowsTheTextAsItIsUntilItIsClosed) {
  open_phone({320, 490});
  show_caption(long_caption);
  expect_usable("caption");
  EXPECT_THAT(all_text(), HasSubstr("A <b>glider</b> moves"));
  tap_on("Close the caption");
  EXPECT_THAT(all_text(), Not(HasSubstr("glider")));
}

class InPage : public Captioned,
               public testing::WithParamInterface<std::tuple<PixelPoint, bool>> {};

INSTANTIATE_TEST_SUITE_P(
    Sizes, InPage,
    testing::Combine(testing::Values(PixelPoint{320, 240}, PixelPoint{640, 400}), testing::Bool()));

TEST_P(InPage, HasSixButtonsAndACaptionThatCanBeReadToItsEnd) {
  traits_ = {.is_for_thumbs = std::get<1>(GetParam()), .is_in_page = true};
  open(std::get<0>(GetParam()));
  EXPECT_EQ(scale(), 1);
  EXPECT_THAT(all_text(), Not(HasSubstr("draw")));
  add_tab("Another");
  show_caption(long_caption);
  expect_usable(traits_.is_for_thumbs ? "frame for thumbs" : "frame");
  std::vector<std::string> names;
  for (const Target& target : widgets().targets()) {
    if (target.name != "scroll bar") names.push_back(name_of(target));
  }
  EXPECT_THAT(names, testing::ElementsAre("Back to the start", "Play or pause", "Step on", "Slower",
                                          "Faster", "Open in Petri"));
  send({.motion = {.type = SDL_MOUSEMOTION, .x = 160, .y = 24}});
  send({.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -9}});
  EXPECT_THAT(all_text(), HasSubstr("its end"));
  tap_command("play.step");
  EXPECT_EQ(game_->board().frame().generation, 1);
}

using Desktop = SurveyedWindow;

TEST_F(Desktop, ALowWindowScrollsTheSettingsToTheControlThatTabReaches) {
  open({400, 520});
  press(SDLK_COMMA, KMOD_LCTRL);
  EXPECT_FALSE(place_of("step"));
  press(SDLK_TAB, KMOD_LSHIFT);
  settle();
  EXPECT_TRUE(place_of("step"));
}

TEST_F(Desktop, EveryPanelKeepsItsTextApart) {
  open({1280, 800}, 10, Soup(0.3, 1));
  game_->messages.clear();
  for (int index = 0; index <= static_cast<int>(Panel::Performance); ++index) {
    game_->host.close_front_panel();
    game_->host.set_open(static_cast<Panel>(index), true);
    settle();
    expect_readable();
    leave_screenshot(fmt::format("panel {:02}", index));
  }
}

TEST_F(Desktop, TheSecondClickOfADoubleClickOnATileStampsNothing) {
  open();
  type("l");
  const PixelPoint tile = pixel_of(place_of("patterns 1").value_or(Box{}).centre());
  mouse(SDL_MOUSEBUTTONDOWN, tile);
  mouse(SDL_MOUSEBUTTONUP, tile);
  game_->finish();
  ASSERT_TRUE(game_->toolbox.holds_stamp());
  send({.button = {.type = SDL_MOUSEBUTTONDOWN,
                   .button = SDL_BUTTON_LEFT,
                   .clicks = 2,
                   .x = tile.x,
                   .y = tile.y}});
  mouse(SDL_MOUSEBUTTONUP, tile);
  settle();
  EXPECT_EQ(game_->board().frame().population, 0);
}

}  // namespace
}  // namespace petri
