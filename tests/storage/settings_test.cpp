#include "storage/settings.h"

#include <gmock/gmock.h>

#include "base/os/files.h"
#include "support/errors.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SettingsOnDisk : public testing::Test {
 protected:
  SettingsFile file_with(std::string_view text) {
    write_file(path_, text);
    return SettingsFile(path_, {.is_theme = [](auto name) { return name == "paper"; },
                                .is_command = [](auto name) { return name.starts_with("play."); },
                                .is_key = [](auto name) { return name != "Nope"; }});
  }
  std::string text() const { return read_file(path_, 1 << 20); }

  ScratchFolder folder_;
  std::string path_ = folder_ / "settings.toml";
};

Settings settings_unlike_the_defaults() {
  return {.theme = "paper",
          .plain_look = true,
          .reduced_flashing = true,
          .cell_borders = false,
          .inherited_colours = true,
          .round_cells = true,
          .cell_size_px = 9,
          .window_width_px = 640,
          .window_height_px = 480,
          .fullscreen = true,
          .ui_scale = 1.25,
          .speed = 0x1p100,
          .top_speed = true,
          .step = std::uint64_t{1} << 63,
          .slow_after_drawing = false};
}

TEST_F(SettingsOnDisk, AMissingFileGivesDefaultsAndIsMadeBySaving) {
  const std::string path = folder_ / "new/folder/settings.toml";
  SettingsFile file(path);
  EXPECT_EQ(file.settings(), Settings());
  EXPECT_THAT(file.problems(), IsEmpty());
  file.save(settings_unlike_the_defaults());
  const SettingsFile again(path);
  EXPECT_EQ(again.settings(), settings_unlike_the_defaults());
  EXPECT_THAT(again.problems(), IsEmpty());
  EXPECT_THAT(read_file(path, 9999), HasSubstr("\nversion = 1\n"));
}

TEST_F(SettingsOnDisk, ABadLineCostsOnlyItsOwnValue) {
  for (const char* line :
       {"speed = fast", "speed = \"fast\"", "speed = 0", "speed = nan", "speed", "speed = [",
        "speed = \"\"\"", "cell_size = 2.5", "cell_size = true", "theme = \"lost\"",
        "theme = \"paper", "sped = 60", "= 3", "\x01\xFF", "keys.jump = \"J\"",
        "keys.play.step = \"Nope\"", "keys.play.step = 3"}) {
    const SettingsFile file = file_with(std::string("step = 2\n\n") + line + "\nfullscreen = true");
    EXPECT_EQ(file.settings(), (Settings{.fullscreen = true, .step = 2})) << line;
    EXPECT_THAT(file.problems(), ElementsAre(testing::StartsWith(path_ + ":3: "))) << line;
  }
}

TEST_F(SettingsOnDisk, AProblemSaysWhatIsWantedAndWhatIsUsed) {
  EXPECT_THAT(file_with("cell_size = 99").problems(),
              ElementsAre(path_ + ":1: cell_size must be a whole number of pixels from 1 to 64; "
                                  "using 4"));
  EXPECT_THAT(file_with("[keys]\nspeed = 9").problems(), ElementsAre(HasSubstr("above [keys]")));
  EXPECT_THAT(file_with("step = 2\nstep = 3").problems(), ElementsAre(HasSubstr("more than once")));
  EXPECT_THAT(file_with("version = 2").problems(), ElementsAre(HasSubstr("newer Petri")));
}

TEST_F(SettingsOnDisk, ReadsTomlAsPeopleWriteIt) {
  const SettingsFile file = file_with(
      "\xEF\xBB\xBF  Speed = 1_000 # quick\r\ncell_size = 8.0\r\n[ keys ]\r\n"
      "play.toggle = [\r\n  'P', # first\r\n  \"Space\",\r\n]\r\n\"play.step\" = \"N\"\r\n");
  EXPECT_THAT(file.problems(), IsEmpty());
  EXPECT_EQ(file.settings(),
            (Settings{.cell_size_px = 8,
                      .speed = 1000,
                      .keys = {{"play.toggle", {"P", "Space"}}, {"play.step", {"N"}}}}));
}

TEST_F(SettingsOnDisk, SavingChangesOnlyWhatThePlayerChanged) {
  SettingsFile file = file_with(
      "# Mine\nspeed  =  8   # slow\nstep = two\ncell_size = big\nfuture = 1\n"
      "[keys]\nplay.step = [\n  'é']\nplay.back = 'B'\n");
  Settings settings = file.settings();
  settings.speed = 120;
  settings.cell_size_px = 2;
  file.save(settings);
  EXPECT_EQ(text(),
            "# Mine\nspeed  =  120   # slow\nstep = two\n# cell_size = big\nfuture = 1\n"
            "cell_size = 2\n[keys]\nplay.step = [\n  'é']\nplay.back = 'B'\n");
}

TEST_F(SettingsOnDisk, SavingWithNoChangeLeavesABadFileAsItIs) {
  SettingsFile file = file_with("speed = fast\r\n[[[");
  file.save(file.settings());
  EXPECT_EQ(text(), "speed = fast\r\n[[[");
}

TEST_F(SettingsOnDisk, ABrokenStringAboveDoesNotSwallowASavedValue) {
  file_with("d=\"\"\"\nspeed=\"\"\"\"\"\"#\"\"\"\n").save({.speed = 8});
  EXPECT_EQ(file_with(text()).settings().speed, 8);
}

TEST_F(SettingsOnDisk, NoNumberOfBrokenStatementsAboveSwallowsASavedValue) {
  for (const char* const opener : {"a = \"\"\"\n", "a = '''\n", "a = [\nspeed = x\n\"\"\"\n"}) {
    std::string broken;
    for (int count = 0; count < 150; ++count) broken += opener;
    file_with(broken + "speed = \"\"\"\"\"\"#\"\"\"\n]\n").save({.speed = 8});
    EXPECT_EQ(file_with(text()).settings().speed, 8) << opener;
  }
}

TEST_F(SettingsOnDisk, ABrokenListCostsNoOtherListAndStaysAsItIsBelowAChange) {
  const std::string keys = "[keys]\nplay.step = [\n'N']\nplay.back = [\nplay.toggle = [\n'P',\n]\n";
  SettingsFile file = file_with("speed = 8\n" + keys);
  EXPECT_THAT(file.problems(), ElementsAre(HasSubstr(":5: not valid TOML")));
  Settings settings{.speed = 8, .keys = {{"play.step", {"N"}}, {"play.toggle", {"P"}}}};
  EXPECT_EQ(file.settings(), settings);
  settings.speed = 15;
  file.save(settings);
  EXPECT_EQ(text(), "speed = 15\n" + keys);
}

TEST_F(SettingsOnDisk, AnEditMadeWhileTheGameRunsSurvives) {
  SettingsFile file = file_with("speed = 8\n");
  write_file(path_, "speed = 9\n");
  file.save({.fullscreen = true, .speed = 8});
  EXPECT_EQ(text(), "speed = 9\nfullscreen = true\n");
}

TEST_F(SettingsOnDisk, AFileThatCannotBeReadIsNeverReplaced) {
  const std::string huge(300'000, '#');
  SettingsFile file = file_with(huge);
  EXPECT_THAT(file.problems(), ElementsAre(HasSubstr("using the default settings")));
  EXPECT_THROW(file.save({.speed = 8}), Error);
  EXPECT_EQ(text(), huge);
}

}  // namespace
}  // namespace petri
