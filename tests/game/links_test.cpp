#include "game/links.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/paths.h"
#include "game/caption.h"
#include "game/pasted_link.h"
#include "game/player.h"
#include "session/board_loading.h"

namespace petri {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

// As Petri 2.0 made them. People keep these, so they must open for ever.
constexpr std::string_view old_glider_link =
    "pattern=H4sIAAAAAAACA1N2jgjycVUIyC+"
    "2NdAx4KpQsFUw1lGohFBFpTmpQJaTsX6wkTFXUr6KERAb5ytyAQDTEd2uNgAAAA";
constexpr std::string_view old_soup_link = "rule=B36/S23:P30,20&seed=7&soup=0.37";

constexpr std::string_view awkward_caption = "<b>\"Ünï\" & 日本</b> 100%41 a+b=c#d &end 🙂";

Presentation full_presentation() {
  return {.view = CellRect{-3, -2, 12, 9},
          .is_following = true,
          .speed = 7.5,
          .step = 3,
          .theme = "paper",
          .is_paused = true,
          .caption = std::string(awkward_caption)};
}

std::vector<std::string> links_of_today() {
  return {link_to_pattern({.cells = picture(".#/..#/###")}, {}, full_presentation()),
          link_to_soup(Soup(0.37, 7), Rule(), Topology::torus({30, 20}), full_presentation())};
}

std::string refusal_of(std::string_view fragment) {
  return failure_of([&] { read_link(fragment, {}); }).value_or(Failure()).message;
}

std::string copied_link(Player& player) {
  player.host.own_traits.link_address = "https://host/petri/";
  player.keys("Ctrl+Shift+L");
  return player.host.clipboard.substr(player.host.clipboard.find('#') + 1);
}

GameOptions following_link(std::string_view fragment, PixelRect area = {0, 0, 400, 300}) {
  GameOptions options = no_arguments();
  options.link = fragment;
  options.area = area;
  return options;
}

Player& run_named(Player& player, std::string_view command) {
  player.game().commands.run(command);
  return player.finish();
}

std::string with_escaped(std::string_view text, std::string_view marks) {
  std::string escaped;
  for (const char mark : text) {
    escaped += marks.find(mark) == std::string_view::npos ? std::string(1, mark)
                                                          : fmt::format("%{:02x}", int{mark});
  }
  return escaped;
}

TEST(Links, OpenTheBoardTheSelectionOrTheSoupThatTheyWereMadeOf) {
  Player player(paused_in_window(picture("##/##///###")));
  const auto linked = [&] { return read_link(copied_link(player), {}); };
  EXPECT_EQ(linked().board.world, player.world());
  player.keys("]").select({-1, -1}, {2, 2});
  EXPECT_EQ(linked().board.world, World{.cells = picture("##/##")});
  EXPECT_EQ(linked().shown.view, std::nullopt);

  player.keys("Esc Ctrl+Shift+N");
  EXPECT_THAT(copied_link(player), HasSubstr("&rule=B3/S23:T40,30&seed="));
  EXPECT_EQ(engine_for_board(linked().board, {})->snapshot(), player.world());
  player.keys("D").stroke({0, 0}, {9, 0});
  EXPECT_EQ(linked().board.world, player.world());
}

TEST(Links, FromVersion2StayReadableHoweverAChatProgramEncodedThem) {
  for (const char* marks : {"", "+/:,", "=", "&", "+/:,=&"}) {
    const Link glider =
        read_link(with_escaped(std::string(old_glider_link) + "&paused=1", marks), {});
    EXPECT_EQ(glider.board.world, World{.cells = picture(".#/..#/###")}) << marks;
    EXPECT_EQ(glider.shown, Presentation{.is_paused = true}) << marks;
    EXPECT_EQ(read_link(with_escaped(old_glider_link, marks), {}).board, glider.board) << marks;
    const Link soup = read_link(with_escaped(old_soup_link, marks), {});
    EXPECT_EQ(soup.board, (NewBoard{.world = {Rule::parse("HighLife"),
                                              Topology::dead_edges({30, 20}), 0, Soup(0.37, 7)},
                                    .facts = {.seed = 7}}));
    EXPECT_THAT(soup.warnings, IsEmpty());
  }
}

TEST(Links, OfTodayHaveTheFormThatTheManualGives) {
  const std::string link =
      "v=1&caption=A%20small%20soup&view=-3,-2,12,9&speed=15&theme=ember&paused=1&"
      "rule=B3/S23:T320,200&seed=7&soup=0.37&end";
  const Presentation shown{.view = CellRect{-3, -2, 12, 9},
                           .speed = 15,
                           .theme = "ember",
                           .is_paused = true,
                           .caption = "A small soup"};
  EXPECT_EQ(link_to_soup(Soup(0.37, 7), Rule(), Topology::torus({320, 200}), shown), link);
  EXPECT_EQ(read_link(link, {}).shown, shown);
  EXPECT_THAT(refusal_of("v=2" + link.substr(3)), HasSubstr("newer Petri"));
}

TEST(Links, KeepEveryFieldEvenIfEncodedOnceMore) {
  for (const std::string& link : links_of_today()) {
    EXPECT_EQ(read_link(link, {}).shown, full_presentation());
    EXPECT_EQ(read_link(with_escaped(link, "%&=+/:,"), {}).shown, full_presentation());
    EXPECT_THAT(read_link(link, {}).warnings, IsEmpty());
  }
  for (const double speed : {uncapped_speed, fastest_capped_speed, 0.5})
    EXPECT_EQ(read_link(link_to_pattern({}, {}, {.speed = speed}), {}).shown.speed, speed);
}

TEST(Links, CutAnywhereAreRefused) {
  std::vector<std::string> links = links_of_today();
  links.emplace_back(old_glider_link);
  for (const std::string& link : links) {
    for (std::size_t size = 1; size < link.size(); ++size) {
      const std::string cut = link.substr(0, size);
      EXPECT_THAT(refusal_of(cut), AllOf(StartsWith("the link was not opened"), HasSubstr("copy")))
          << cut;
      EXPECT_NE(refusal_of(link_in_text("https://host/#" + cut).value_or("")), "") << cut;
    }
  }
}

TEST(Links, ACutSoupOfVersion2IsNoticedUnlessItIsAnotherWholeLink) {
  const std::string link = std::string(old_soup_link) + "&paused=1";
  for (std::size_t size = 1; size < link.size(); ++size) {
    const std::string cut = link.substr(0, size);
    const bool is_noticed = !refusal_of(cut).empty() || !read_link(cut, {}).warnings.empty();
    EXPECT_EQ(is_noticed, !cut.ends_with("soup=0.3") && !cut.ends_with("soup=0.37")) << cut;
  }
  EXPECT_THAT(refusal_of(link_in_text("https://host/#rule=Life:T9,9&seed=7&soup=0.").value_or("")),
              HasSubstr("cut short"));
}

TEST(Links, ABrokenOneIsAWarningAndTheAutosaveComesBack) {
  const std::string whole = link_to_pattern({.cells = picture("###")}, {});
  Player player(no_arguments());
  const Pattern drawn = player.keys("Space Ctrl+N").stroke({0, 0}, {9, 0}).cells();
  for (const std::string& link : std::vector<std::string>{
           whole.substr(0, whole.size() - 3), "pattern=é!", "top", "=", "%", "soup=0.5&seed=1",
           "soup=2&seed=1&rule=Life:T9,9", "soup=0.5&seed=1&rule=Life:T2000000,2000000"}) {
    EXPECT_EQ(player.restart(following_link(link)).cells(), drawn) << link;
    EXPECT_THAT(player.messages(), HasSubstr("the link was not opened")) << link;
  }
}

TEST(Links, AFieldThatCannotBeUsedIsAWarningAndTheBoardOpens) {
  for (const std::string field :
       {"view=1,2,3", "view=0,0,0,5", "view=900,0,5,5", "view=1,1,9223372036854775807,1", "speed=0",
        "speed=nan", "speed=inf", "step=0", "step=-1", "theme=plaid"}) {
    const Link link = read_link(fmt::format("{}&{}", field, old_soup_link), {});
    EXPECT_EQ(link.shown, Presentation()) << field;
    EXPECT_THAT(link.warnings, ElementsAre(HasSubstr(field.substr(0, field.find('='))))) << field;
  }
}

TEST(Links, ACaptionIsOneLineOfValidTextWithinTheLimit) {
  const auto read = [](const std::string& caption) {
    return read_link(fmt::format("caption={}&{}", caption, old_soup_link), {});
  };
  EXPECT_EQ(read("%20a%0Ab%00c%FFd%").shown.caption, "a b c d%");
  std::string longest;
  for (std::size_t count = 0; count < max_caption_characters; ++count) longest += "語";
  EXPECT_EQ(read(longest).shown.caption, longest);
  EXPECT_EQ(read(longest + "!").shown.caption, longest.substr(3) + "…");
  EXPECT_THAT(read(longest + "!").warnings, ElementsAre(HasSubstr("280")));
}

TEST(Links, TheCaptionIsTheFirstCommentOrTheNameAndLastsWithItsBoard) {
  Player author;
  author.keys("Ctrl+Shift+N").game().board().changes.set_info({.name = "Soup"});
  EXPECT_EQ(read_link(copied_link(author.finish()), {}).shown.caption, "Soup");
  author.game().board().changes.set_info({"Soup", "", {std::string(awkward_caption), "More"}});
  copied_link(author.finish());
  EXPECT_EQ(author.game().board().caption(), "");

  Player visitor(no_arguments());
  visitor.host.clipboard = author.host.clipboard;
  EXPECT_EQ(visitor.keys("Ctrl+V").game().board().caption(), awkward_caption);
  EXPECT_EQ(read_link(copied_link(visitor), {}).shown.caption, awkward_caption);
  EXPECT_EQ(visitor.restart(no_arguments()).game().board().caption(), awkward_caption);
  EXPECT_EQ(visitor.keys("Ctrl+N").game().board().caption(), "");
  EXPECT_EQ(visitor.keys("Ctrl+Z").game().board().caption(), awkward_caption);
}

TEST(Links, APausedBoardOpensPausedAndARunningOneRuns) {
  Player player;
  for (const bool is_paused : {true, false}) {
    player.restart(paused_in_window()).keys("D").stroke({0, 0}, {5, 0});
    const std::string link = copied_link(player.keys(is_paused ? "." : "Space"));
    const World linked = player.world();
    EXPECT_EQ(player.restart(following_link(link)).wait(1).world() == linked, is_paused);
  }
}

TEST(Links, TheirThemeAndPaceBelongToTheirTab) {
  Player author;
  author.game().board().appearance.set_theme(*find_theme("paper"));
  const std::string link = copied_link(author.keys("> T"));

  Player visitor(following_link(link));
  const BoardSetup setup = visitor.wait(2).game().board().setup();
  EXPECT_EQ(setup.theme, "paper");
  EXPECT_TRUE(setup.is_top_speed);
  EXPECT_EQ(setup.step, 2);
  const BoardSetup next = visitor.keys("Shift+T").game().board().setup();
  EXPECT_EQ(next.theme, themes().front().name);
  EXPECT_FALSE(next.is_top_speed);
  EXPECT_EQ(visitor.restart(no_arguments()).game().preferences.settings(), Settings());
}

TEST(Links, ShowTheSameCellsOnAnyScreen) {
  for (const Topology& topology :
       {Topology::plane(), Topology::torus({200, 150}), Topology::dead_edges({200, 150})}) {
    // On the torus, the second lies across both seams.
    for (const CellPoint middle : {CellPoint{17, -9}, CellPoint{95, -70}}) {
      Player author(paused_on(topology, picture("###")));
      author.game().board().navigator.jump_to(middle);
      const std::string link = copied_link(author);
      const CellRect view = read_link(link, {}).shown.view.value_or(CellRect());
      EXPECT_GE(view.width, topology.edges == Edges::Dead ? 20 : 39);
      for (const PixelRect area : {PixelRect{0, 0, 400, 300}, PixelRect{0, 0, 1170, 2160},
                                   PixelRect{0, 0, 320, 100}, PixelRect{0, 0, 30, 30}}) {
        Player visitor(following_link(link, area));
        const Camera& camera = visitor.game().board().camera();
        CellRect seen = camera.visible_cells();
        if (topology.is_plain_torus()) {
          seen.x = view.x - floor_mod(view.x - seen.x, 200);
          seen.y = view.y - floor_mod(view.y - seen.y, 150);
        }
        const std::string which = fmt::format("{} at {} px", link, area.width);
        EXPECT_TRUE(seen.contains(view)) << which;
        EXPECT_TRUE(seen.width <= 2 * view.width || seen.height <= 2 * view.height) << which;
        if (area.width == 400 && topology.edges != Edges::Dead && topology.rect().contains(view)) {
          EXPECT_EQ(camera.zoom(), author.game().board().camera().zoom()) << which;
        }
      }
    }
  }
}

TEST(PastedLinks, AreFoundInUntidyText) {
  std::vector<std::string> links = links_of_today();
  links.emplace_back(old_glider_link);
  links.push_back(std::string(old_soup_link) + "&paused=1");
  links.emplace_back(old_soup_link);
  for (const std::string& link : links) {
    const std::string address = "https://host/petri/#" + link;
    const std::string start = address.substr(0, 45);
    const std::string rest = address.substr(45);
    for (const std::string& text :
         {address, "#" + link, " \n" + address + "\r\n", "<" + address + ">", address + ".",
          "Look at this (" + address + "), it is fun!", "[a board](" + address + ")",
          "Try " + address + "\n\nBye", fmt::format("{}\r\n  {}", start, rest),
          fmt::format("> <{}\n> {}>.\nBye", start, rest), "<a href=\"" + address + "\">a</a>"})
      EXPECT_EQ(link_in_text(text), link) << text;
  }
}

TEST(PastedLinks, APatternThatMentionsOneIsStillAPattern) {
  Player player;
  player.host.clipboard = fmt::format("#C From https://host/#{}\nx = 3, y = 1\n3o!", old_soup_link);
  EXPECT_TRUE(player.keys("Ctrl+V").game().toolbox.holds_stamp());
  EXPECT_EQ(player.tab_names().size(), 1);
}

TEST(PastedLinks, OpenInATabOfTheirOwnAndUndoGoesBack) {
  Player player(paused_in_window(picture("##/##")));
  const World before = player.world();
  player.host.clipboard = fmt::format("https://host/#{}&paused=1", old_glider_link);
  EXPECT_EQ(player.keys("Ctrl+V").cells(), picture(".#/..#/###"));
  EXPECT_EQ(player.tab_names().size(), 2);
  EXPECT_FALSE(player.game().toolbox.holds_stamp());
  EXPECT_EQ(player.keys("Ctrl+Z").world(), before);

  player.host.clipboard.resize(50);
  EXPECT_EQ(player.keys("Ctrl+V").world(), before);
  EXPECT_THAT(player.messages(), HasSubstr("the link was not opened"));
}

TEST(EmbedCode, IsAnIframeWhoseCaptionStaysTextAndWhichCanBePasted) {
  Player player(paused_in_window(picture("###")));
  player.game().board().changes.set_info({.name = "\"><script>a & b"});
  const std::string link = copied_link(player.finish());
  const std::string code = run_named(player, "file.copy_embed").host.clipboard;
  EXPECT_THAT(code, AllOf(StartsWith("<iframe src=\"https://host/petri/?embed#v=1&amp;caption="),
                          HasSubstr(" title=\"&#34;&#62;&#60;script&#62;a &amp; b\" "),
                          HasSubstr(" loading=\"lazy\" allow=\"fullscreen; clipboard-write\">"),
                          Not(HasSubstr("<script")), testing::EndsWith("</iframe>")));
  EXPECT_EQ(link_in_text(code), link);
}

// The first game is an ordinary one, whose files are then removed.
void embed_in_page(Player& player, std::string_view link) {
  player.host.own_traits = {
      .can_quit = false, .is_in_page = true, .link_address = "https://host/petri/"};
  player.restart(following_link(link));
  for (const auto& entry : std::filesystem::directory_iterator(as_path(player.folder.path())))
    std::filesystem::remove_all(entry.path());
  player.restart(following_link(link));
}

TEST(InAPage, TheGameKeepsNothingAndSaysNothingUnasked) {
  for (const std::string_view link : {old_soup_link, std::string_view()}) {
    Player player;
    embed_in_page(player, link);
    EXPECT_EQ(player.messages(), "");
    player.keys("D").stroke({0, 0}, {5, 0}).keys("+ T T Shift+T Ctrl+W").wait(7);
    player.host.clipboard =
        "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\n"
        "symmetries:none\n0,1,0,0,0,1\n";
    EXPECT_EQ(player.keys("Ctrl+V").frame().rule.name(), "Mine");
    player.select({0, 0}, {5, 0}).keys("Ctrl+L Ctrl+Shift+O");
    EXPECT_THAT(player.host.panels, IsEmpty());
    EXPECT_FALSE(player.game().messages.question());
    const Game::Closing closing = player.game().close();
    EXPECT_FALSE(closing.has_lost_drawing);
    EXPECT_THAT(closing.warnings, IsEmpty());
    EXPECT_TRUE(std::filesystem::is_empty(as_path(player.folder.path())));
  }
}

TEST(InAPage, ALinkOpensAsAChatOrAPageEditorHasLeftIt) {
  for (const std::string_view link :
       {"v=1&rule=B3/S23:T60,40&seed=7&soup=0.37&end).",
        "v=1&amp;rule=B3/S23:T60,40&amp;seed=7&amp;soup=0.37&amp;end"}) {
    Player player;
    embed_in_page(player, link);
    EXPECT_EQ(player.messages(), "");
    EXPECT_EQ(run_named(player, "link.open_in_full").host.opened_address,
              "https://host/petri/#v=1&rule=B3/S23:T60,40&seed=7&soup=0.37&end");
  }
}

TEST(InAPage, TheWarningOfALinkThatWasCutStays) {
  Player player;
  embed_in_page(player, "v=1&rule=B3/S23:T60,40&seed=7&soup=0.3");
  EXPECT_THAT(player.keys("Space").wait(20).messages(), HasSubstr("cut short"));
}

TEST(InAPage, BackToTheStartBringsBackTheLinkWhateverWasDone) {
  const std::string link = link_to_pattern({.cells = picture(".#/..#/###")}, {},
                                           {.speed = 8, .is_paused = true, .caption = "A glider"});
  Player player;
  embed_in_page(player, link);
  const World start = player.world();
  const BoardSetup setup = player.game().board().setup();
  player.keys("Ctrl+N D [ +").stroke({0, 0}, {5, 0}).keys("Space").wait(1);
  EXPECT_EQ(run_named(player, "link.restart").world(), start);
  EXPECT_EQ(player.game().board().setup(), setup);
  EXPECT_EQ(player.game().board().caption(), "A glider");
  EXPECT_EQ(player.tab_names().size(), 1);
  EXPECT_EQ(run_named(player, "link.open_in_full").host.opened_address,
            "https://host/petri/#" + link);
}

}  // namespace
}  // namespace petri
