#include <SDL.h>
#include <gmock/gmock.h>

#include <set>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "life/pattern_builder.h"
#include "support/printing.h"
#include "ui/platform/keys.h"
#include "ui/unseen_window.h"
#include "ui/waiting_screen.h"

namespace petri {
namespace {

constexpr std::string_view blinker_text = "x = 3, y = 1\n3o!\n";

TEST_F(UnseenWindow, EveryPixelShowsTheCellThatAClickThereWouldHit) {
  preferences_.settings().cell_borders = false;
  open({3850, 130}, 3, Soup(0.5, 1));
  game_->messages.clear();
  key(SDLK_TAB);
  game_->board().navigator.zoom_by(8, {700, 50});
  game_->board().navigator.pan({-17, 11});
  settle();
  const Pattern board = cells();
  const Camera& camera = game_->board().camera();
  const Theme& colours = theme();
  const std::vector<std::uint32_t> pixels = screen();
  ASSERT_EQ(camera.zoom().pixels, 48);
  for (int y = 0; y < 130; y += 7) {
    for (int x = 0; x < 3850; ++x) {
      const bool alive = board.state_at(camera.cell_at({x, y})) != 0;
      ASSERT_EQ(pixels[y * 3850 + x], (alive ? colours.plain : colours.background).pixel())
          << x << "," << y;
    }
  }
}

TEST_F(UnseenWindow, ALostRenderDeviceIsReplacedAndShowsTheSamePicture) {
  open({800, 600}, 10, Soup(0.4, 1));
  game_->messages.clear();
  settle();
  const std::vector<std::uint32_t> before = screen();
  // What is drawn through the old renderer from now on is lost.
  const SDL_Rect corner{0, 0, 1, 1};
  SDL_RenderSetViewport(renderer(), &corner);
  send({.type = SDL_RENDER_DEVICE_RESET});
  settle();
  EXPECT_TRUE(screen() == before);
}

TEST_F(UnseenWindow, NoClickOnTheBarsDrawsEvenInANarrowWindow) {
  open({400, 600});
  for (const int y : {10, 106, 598}) {
    for (int x = 30; x < 380; x += 40) click({x, y});
  }
  EXPECT_EQ(game_->board().frame().population, 0);
  click({200, 300});
  EXPECT_EQ(game_->board().frame().population, 1);
}

TEST_F(UnseenWindow, TypingInAPanelRunsNoCommandsAndItsOwnKeyIsNotTyped) {
  open();
  type("lgosper glider gun\n");
  EXPECT_EQ(game_->toolbox.settings().stamp.cells.population(), 36);
  EXPECT_FALSE(game_->host.is_open(Panel::Library));
  EXPECT_FALSE(game_->board().playback.is_playing());
}

TEST_F(UnseenWindow, ThePaletteLeadsToTheRulePickerWhichRefusesABadRule) {
  open();
  key(SDLK_k, KMOD_LCTRL);
  type("choose rule\nb9/s\n");
  EXPECT_TRUE(game_->host.is_open(Panel::Rule));
  key(SDLK_a, KMOD_LCTRL);
  type("23/36\n");
  EXPECT_EQ(game_->board().frame().rule.name(), "B36/S23");
}

TEST_F(UnseenWindow, TheBoardPanelIsFilledInByKeyboard) {
  open();
  key(SDLK_b, KMOD_LCTRL);
  key(SDLK_RIGHT);
  type("\t50\t40\t\t\t\t\t7\n");
  EXPECT_EQ(game_->board().frame().topology, Topology::dead_edges({50, 40}));
  EXPECT_EQ(cells(), Soup(0.3, 7).pattern(CellRect::centred({50, 40})));
}

TEST_F(UnseenWindow, TheBoardPanelMakesASymmetricPatchByKeyboard) {
  open();
  key(SDLK_b, KMOD_LCTRL);
  type("\t50\t40\t\t");
  key(SDLK_RIGHT);
  type("\t\t");
  key(SDLK_RIGHT);
  type("\t");
  key(SDLK_RIGHT);
  type("\t7\n");
  EXPECT_EQ(cells(),
            SoupSymmetry::named("C2_2").pattern(Soup(0.3, 7), CellRect::centred({16, 16})));
}

TEST_F(UnseenWindow, AnExtensionTypedOverTheSuggestedNameChoosesTheFormat) {
  open();
  click({400, 300});
  key(SDLK_s, KMOD_LCTRL);
  type(folder_ / "dot.mc.gz\n");
  EXPECT_EQ(as_path(game_->board().files.path()), as_path(folder_ / "dot.mc.gz"));
}

TEST_F(UnseenWindow, SavingAsksBeforeItReplacesAFile) {
  open();
  write_file(folder_ / "old.rle", blinker_text);
  click({400, 300});
  key(SDLK_s, KMOD_LCTRL);
  key(SDLK_a, KMOD_LCTRL);
  type(folder_ / "old\n");
  ASSERT_TRUE(game_->messages.question());
  key(SDLK_RIGHT);
  type("\n");
  EXPECT_EQ(read_file(folder_ / "old.rle", 100), blinker_text);
  type("\n\n");
  EXPECT_EQ(load_pattern(folder_ / "old.rle").world.cells.population(), 1);
}

TEST_F(UnseenWindow, AFileOpensFromTheBrowserOrADrop) {
  open();
  write_file(folder_ / "blinker.rle", blinker_text);
  write_file(folder_ / "block.cells", "OO\nOO\n");
  key(SDLK_o, KMOD_LCTRL);
  type(folder_ / "blink\n");
  EXPECT_EQ(game_->board().frame().population, 3);
  send({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup((folder_ / "block.cells").c_str())}});
  settle();
  EXPECT_EQ(game_->board().frame().population, 4);
}

TEST_F(UnseenWindow, GoToGenerationTakesAPowerOrACountOnward) {
  open({800, 600}, 10, Soup(0.4, 1));
  key(SDLK_g, KMOD_LCTRL);
  type("2^4\n");
  key(SDLK_g, KMOD_LCTRL);
  type("+5\n");
  EXPECT_EQ(game_->board().frame().generation, 21);
}

// Drawing also proves that each command that a panel or a bar names exists.
TEST_F(UnseenWindow, EveryPanelDrawsAndClosesWithEsc) {
  open({400, 600}, 10, Soup(0.4, 1));
  game_->messages.clear();
  game_->board().selector.select({0, 0, 5, 5});
  settle();
  const std::vector<std::uint32_t> bare = screen();
  for (int index = 0; index <= static_cast<int>(Panel::GoToCell); ++index) {
    const auto panel = static_cast<Panel>(index);
    game_->host.set_open(panel, true);
    settle();
    EXPECT_FALSE(screen() == bare) << index;
    key(SDLK_ESCAPE);
    settle();
    EXPECT_TRUE(screen() == bare) << index;
  }
}

TEST_F(UnseenWindow, PanelsStillWorkInAWindowFarTooSmallForThem) {
  open({40, 30}, 2, Soup(0.4, 1));
  for (int index = 0; index <= static_cast<int>(Panel::Performance); ++index) {
    game_->host.set_open(static_cast<Panel>(index), true);
    type("ab\t\t");
    key(SDLK_PAGEDOWN);
    game_->host.close_front_panel();
  }
  key(SDLK_g, KMOD_LCTRL);
  type("12\n");
  EXPECT_EQ(game_->board().frame().generation, 12);
}

TEST_F(UnseenWindow, OnlyASizeThatThePlayerChoseIsRemembered) {
  open({800, 600});
  SDL_SetWindowSize(sdl_window(), 500, 420);
  settle();
  EXPECT_EQ(window_->area().width, 500);
  EXPECT_EQ(preferences_.settings().window_width_px, 500);
  SDL_SetWindowSize(sdl_window(), 800, 600);
  settle();
  EXPECT_EQ(preferences_.settings().window_width_px, Settings().window_width_px);
}

TEST_F(UnseenWindow, TheHeadingButtonTurnsTheGliderAndNeverTheSelection) {
  open({400, 600});
  click({200, 300});
  game_->board().selector.select({0, 0, 5, 3});
  for (int x = 10; x < 330 && game_->toolbox.settings().heading == Heading::SouthEast; x += 12) {
    click({x, 58});
  }
  EXPECT_EQ(game_->toolbox.settings().heading, Heading::SouthWest);
  EXPECT_EQ(game_->board().selector.selection().area(), (CellRect{0, 0, 5, 3}));
}

TEST_F(UnseenWindow, CellsShowThroughTheStatusLineAndMoreSoWhileTheCursorIsUnderIt) {
  open();
  const auto status_blue = [&] {
    settle();
    return screen()[598 * 800 + 2] & 255;
  };
  const std::uint32_t over_nothing = status_blue();
  game_->board().changes.edit({.added = picture("#").translated({-40, 29})});
  const std::uint32_t over_a_cell = status_blue();
  EXPECT_GT(over_a_cell, over_nothing + 20);
  key(SDLK_DOWN);
  game_->board().pointer.move_cursor({0, 28});
  EXPECT_GT(status_blue(), over_a_cell + 100);
}

TEST_F(UnseenWindow, StartingANewSoupTwiceGivesTwoSoups) {
  open({800, 600}, 10, Soup(0.4, 1));
  std::set<std::optional<std::uint64_t>> seeds{game_->board().frame().facts.seed};
  for (int soup = 0; soup < 2; ++soup) {
    key(SDLK_b, KMOD_LCTRL);
    type("\n");
    seeds.insert(game_->board().frame().facts.seed);
  }
  EXPECT_EQ(seeds.size(), 3);
}

TEST_F(UnseenWindow, TheWheelScrollsAPanelThatOpenedUnderAMouseAtRest) {
  open();
  click({400, 300});
  key(SDLK_F1);
  settle();
  const std::vector<std::uint32_t> before = screen();
  send({.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -3}});
  settle();
  EXPECT_FALSE(screen() == before);
  EXPECT_EQ(game_->board().camera().zoom(), Zoom{10});
}

TEST_F(UnseenWindow, TheMenuAndTheScenesAreWorkedByKeyboard) {
  open();
  key(SDLK_F10);
  key(SDLK_UP);
  type("\n");
  ASSERT_TRUE(game_->host.is_open(Panel::Scenes));
  key(SDLK_RIGHT);
  type("\n");
  EXPECT_EQ(game_->scenes.current(), &scenes()[1]);
}

TEST_F(UnseenWindow, OnceAnInputMethodTakesAKeyTextIsOnlyForFields) {
  open();
  send({.edit = {.type = SDL_TEXTEDITING, .text = "e"}});
  settle();
  EXPECT_EQ(game_->toolbox.tool(), Tool::Eraser);
  EXPECT_FALSE(SDL_IsTextInputActive());
  send({.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_SLASH, .mod = KMOD_LSHIFT}}});
  EXPECT_TRUE(game_->host.is_open(Panel::Help));
  key(SDLK_k, KMOD_LCTRL);
  settle();
  EXPECT_TRUE(SDL_IsTextInputActive());
}

TEST(Keys, EveryLetterKeyOfAGreekOrHebrewLayoutIsTheLatinOneInItsPlace) {
  for (const SDL_Keycode on_q : {SDLK_SEMICOLON, SDLK_SLASH}) {
    const SDL_Keysym key{.scancode = SDL_SCANCODE_Q, .sym = on_q, .mod = KMOD_LCTRL};
    EXPECT_EQ(chord_of_key(key, {.is_latin = false}), KeyChord::parse("Ctrl+Q"));
    EXPECT_NE(chord_of_key(key, {.is_latin = true}), KeyChord::parse("Ctrl+Q"));
  }
}

TEST_F(UnseenWindow, TheScreenMayBlankExceptDuringFullscreenPlay) {
  open({800, 600}, 10, Soup(0.4, 1));
  type(" ");
  EXPECT_TRUE(SDL_IsScreenSaverEnabled());
  key(SDLK_F11);
  settle();
  EXPECT_FALSE(SDL_IsScreenSaverEnabled());
  type(" ");
  EXPECT_TRUE(SDL_IsScreenSaverEnabled());
}

using Previews = UnseenWindow;

TEST_F(Previews, ArriveFromTheirThreadWhileTheLibraryScrollsAndCloses) {
  open();
  const auto shows_a_glider = [&] {
    settle();
    return std::ranges::count(screen(), theme().plain.pixel()) > 0;
  };
  type("l");
  while (!shows_a_glider()) {
  }
  for (int page = 0; page < 4; ++page) {
    key(SDLK_PAGEDOWN);
    settle();
  }
  key(SDLK_ESCAPE);
  EXPECT_FALSE(shows_a_glider());
}

TEST_F(UnseenWindow, TheOpenPanelListsARecentFileFromAnyFolder) {
  open();
  write_file(folder_ / "blinker.rle", blinker_text);
  game_->board().files.note_recent(folder_ / "blinker.rle");
  key(SDLK_o, KMOD_LCTRL);
  settle();
  for (const SDL_Keycode code : {SDLK_TAB, SDLK_SPACE, SDLK_TAB, SDLK_RETURN}) key(code);
  settle();
  EXPECT_EQ(as_path(game_->board().frame().facts.path), as_path(folder_ / "blinker.rle"));
}

TEST(WaitingScreen, TheQuitKeyGivesUpAndOtherKeysDoNot) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
  const ScratchFolder folder;
  const Preferences preferences(folder / "settings.toml");
  Window window({.width_px = 400, .height_px = 300});
  const RendererHandle renderer = window.make_renderer();
  Canvas canvas(renderer.get());
  WaitingScreen screen(window, preferences, WaitingScreen::OnQuit::GiveUp);
  const auto waits_after = [&](SDL_Keycode code, Uint16 modifiers) {
    SDL_Event event{.key = {.type = SDL_KEYDOWN, .keysym = {.sym = code, .mod = modifiers}}};
    SDL_PushEvent(&event);
    return screen.show({canvas, window.pixels()}, {"Waiting", 0.5});
  };
  EXPECT_TRUE(waits_after(SDLK_q, KMOD_NONE));
  EXPECT_FALSE(waits_after(SDLK_q, KMOD_LCTRL));
  EXPECT_FALSE(waits_after(SDLK_ESCAPE, KMOD_NONE));
}

TEST_F(UnseenWindow, EachToolbarButtonIsInReachOfTheMouseInANarrowWindow) {
  open({400, 600});
  std::set<Tool> tools;
  for (int x = 10; x < 390; x += 12) {
    click({x, 58});
    tools.insert(game_->toolbox.tool());
    game_->host.close_front_panel();
  }
  EXPECT_EQ(tools.size(), 7);
}

TEST_F(UnseenWindow, TheOtherShapesComeUpBelowTheToolbarWithTheLine) {
  open({1280, 600});
  const auto tools_below_bar = [&] {
    std::set<Tool> tools;
    for (int x = 600; x <= 680; x += 20) {
      click({x, 76});
      tools.insert(game_->toolbox.tool());
    }
    return tools;
  };
  EXPECT_EQ(tools_below_bar(), std::set{Tool::Pencil});
  game_->commands.run("tool.line");
  settle();
  EXPECT_EQ(tools_below_bar(), (std::set{Tool::Line, Tool::Rectangle, Tool::Circle}));
}

TEST_F(UnseenWindow, AFingerPoursAndASecondOneTakesThatBack) {
  open({400, 600});
  game_->commands.run("tool.pour");
  const Pattern before = cells();
  for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) {
    for (const int finger : {1, 2})
      send({.tfinger = {.type = type, .fingerId = finger, .x = 0.5F, .y = 0.5F}});
  }
  settle();
  EXPECT_EQ(cells(), before);
  tap({200, 300});
  EXPECT_GT(cells().population(), before.population() + 3);
}

}  // namespace
}  // namespace petri
