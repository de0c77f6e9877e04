// The program where nobody plays it: clips, the screensaver, and monitors.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "base/os/files.h"
#include "render/theme.h"
#include "support/unfinished_files.h"
#include "window/desktop.h"

namespace petri {
namespace {

using testing::HasSubstr;

class Clip : public testing::Test {
 protected:
  // With no display, and a home that should stay empty.
  std::string command(const std::string& flags, const std::string& variables = "") const {
    return fmt::format(
        "cd '{0}' && exec env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_CONFIG_HOME -u XDG_STATE_HOME "
        "HOME='{0}/home' {1} '" PETRI_PROGRAM
        "' run --scene comets --window 96x64 {2} >printed 2>&1",
        folder_.path(), variables, flags);
  }
  std::string contents(const std::string& name) const { return read_file(folder_ / name, 1 << 24); }

  ScratchFolder folder_;
};

TEST_F(Clip, HasEveryFrameAndStoresNothingElse) {
  ASSERT_EQ(Child(command("--seconds 0.5 --speed 60 --seed 3 --json -o a.mp4")).wait(), 0);
  EXPECT_THAT(contents("printed"), HasSubstr("\"generation\": 120,"));  // 90 to warm up.
  Child(fmt::format("cd '{}' && ffprobe -v error -of csv -show_entries "
                    "stream=width,height,duration,nb_frames a.mp4 >probed",
                    folder_.path()))
      .wait();
  EXPECT_THAT(contents("probed"), HasSubstr("96,64,0.500000,30"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "home"));
}

TEST_F(Clip, WithoutFfmpegAVideoSaysHowToGetItAndAGifIsStillMade) {
  write_file(folder_ / "a.mp4", "old");
  EXPECT_EQ(Child(command("--seconds 1 -o a.mp4", "PATH=/nowhere")).wait(), 1);
  EXPECT_THAT(contents("printed"), testing::AllOf(HasSubstr("install ffmpeg"), HasSubstr(".gif")));
  EXPECT_EQ(contents("a.mp4"), "old");
  EXPECT_EQ(Child(command("--seconds 0.2 -o a.gif", "PATH=/nowhere")).wait(), 0);
  EXPECT_THAT(contents("a.gif"), testing::StartsWith("GIF89a"));
}

TEST_F(Clip, CtrlCLeavesTheOldFile) {
  write_file(folder_ / "a.gif", "old");
  Child petri(command("--seconds 80000 -o a.gif"));
  ASSERT_TRUE(eventually([&] { return is_writing_in(petri.id(), folder_.path()); }));
  petri.send(SIGINT);
  EXPECT_EQ(petri.wait(), 130);
  EXPECT_EQ(contents("a.gif"), "old");
}

class Unattended : public testing::Test {
 protected:
  std::string petri(const std::string& flags, const std::string& variables = "") const {
    return desktop_.command(variables + " '" PETRI_PROGRAM "' " + flags);
  }
  std::string window_of(const Child& program) const {
    return desktop_.xdotool(fmt::format("search --sync --onlyvisible --pid {}", program.id()));
  }
  // Of an empty board in the paper theme.
  bool shows_paper(int x, int y) const {
    return eventually(
        [&] { return desktop_.pixel(x, y) == find_theme("paper")->background.pixel(); });
  }

  const std::string paper_ = " --theme paper --random 0 --cell-size 4 --speed 1 ";
  Desktop desktop_;
};

TEST_F(Unattended, TheScreensaverEndsOnAKeyAndStoresNothing) {
  write_file(desktop_.folder() / "a.rle", "x = 3, y = 1\n3o!\n");
  Child saver(petri("a.rle --screensaver --theme paper --cell-size 4"));
  desktop_.xdotool("windowactivate --sync " + window_of(saver));
  ASSERT_TRUE(shows_paper(Desktop::width / 2, 8));
  desktop_.xdotool("key shift");
  EXPECT_EQ(saver.wait(), 0);
  for (const char* const name : {"config/petri", "state/petri", "data/petri"})
    EXPECT_FALSE(std::filesystem::exists(desktop_.folder() / name)) << name;
}

TEST_F(Unattended, AsAHackItFillsTheGivenWindowAndEndsWithIt) {
  Child host(petri("--fullscreen --random 0 --paused"));
  Child hack(petri("-root" + paper_, "XSCREENSAVER_WINDOW=" + window_of(host)));
  EXPECT_TRUE(shows_paper(1, 1));
  EXPECT_TRUE(shows_paper(Desktop::width - 2, Desktop::height - 2));
  host.send(SIGTERM);
  EXPECT_EQ(hack.wait(), 0);
}

TEST_F(Unattended, DisplayChoosesAMonitorOrSpreadsOverAll) {
  ASSERT_EQ(Child(desktop_.command("sh -c 'xrandr --setmonitor left 600/1x768/1+0+0 screen && "
                                   "xrandr --setmonitor right 424/1x600/1+600+0 none' >/dev/null"))
                .wait(),
            0);
  {
    const Child second(petri("--display 2 --window 400x500" + paper_));
    EXPECT_TRUE(shows_paper(1000, 300));
  }
  const Child all(petri("--display all --screensaver" + paper_));
  EXPECT_TRUE(shows_paper(1, Desktop::height - 2));
  EXPECT_TRUE(shows_paper(Desktop::width - 2, 1));
  EXPECT_EQ(Child(petri("--display 3 2>/dev/null")).wait(), 1);
}

}  // namespace
}  // namespace petri
