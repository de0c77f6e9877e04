#include "base/os/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "base/os/folders.h"
#include "base/os/one_file.h"
#include "support/errors.h"
#include "support/file_size_limit.h"

namespace petri {
namespace {

namespace fs = std::filesystem;

TEST_F(Files, AFailedWriteLeavesTheOldFileWholeAndNothingElse) {
  const std::string error = error_from([&] {
    const FileSizeLimit limit(10);
    write_file(path_, std::string(100, 'x'));
  });
  EXPECT_EQ(error, "cannot write " + path_ + ": file too large");
  EXPECT_EQ(content(), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, AKillLeavesTheOldFileWholeAndNoLitterThatLasts) {
  const pid_t child = fork();
  if (child == 0) {
    SafeFile file(path_);
    file.write("half");
    std::raise(SIGKILL);
  }
  ASSERT_EQ(waitpid(child, nullptr, 0), child);
  EXPECT_EQ(content(), "old");
  write_file(path_, "new");
  EXPECT_EQ(file_count(), 1);

  // As a file system without nameless files would have left them.
  const std::string ours = folder_ / fmt::format(".petri-{}-0.tmp", getpid());
  write_file(ours, "in progress");
  write_file(folder_ / fmt::format(".petri-{}-0.tmp", child), "half");
  remove_abandoned_temporaries(folder_.path());
  EXPECT_EQ(file_count(), 2);
  EXPECT_TRUE(fs::exists(ours));
}

TEST_F(Files, ALogBehindAnOpenStreamIsAddedToAndNotReplaced) {
  const int log = open(path_.c_str(), O_WRONLY | O_APPEND);
  check_writable(fmt::format("/dev/fd/{}", log));
  write_file(fmt::format("/dev/fd/{}", log), ", new");
  close(log);
  EXPECT_EQ(content(), "old, new");
}

TEST_F(Files, RootLeavesAFileToItsOwner) {
  if (chown(path_.c_str(), 1234, 5678) != 0) GTEST_SKIP() << "only root may give a file away";
  write_file(path_, "new");
  struct stat status {};
  ASSERT_EQ(stat(path_.c_str(), &status), 0);
  EXPECT_EQ(std::pair(status.st_uid, status.st_gid), std::pair(1234U, 5678U));
}

TEST_F(Files, NewFoldersAreForTheUserAlone) {
  make_folders(folder_ / "a/b");
  for (const char* name : {"a", "a/b"})
    EXPECT_EQ(fs::status(folder_ / name).permissions(), fs::perms::owner_all);
}

TEST_F(Files, AScratchFileHasNoName) {
  const DiskFile scratch(folder_.path(), DiskFile::Mode::Scratch);
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, ALinkAndThePermissionsSurvive) {
  const auto permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(path_, permissions);
  fs::create_symlink("file", folder_ / "link");
  write_file(folder_ / "link", "new");
  EXPECT_EQ(content(), "new");
  EXPECT_TRUE(fs::is_symlink(folder_ / "link"));
  EXPECT_EQ(fs::status(path_).permissions(), permissions);
}

TEST(UserFolder, FollowsXdgAndIgnoresARelativePath) {
  const std::string original = user_folder(UserFolder::State);
  setenv("XDG_STATE_HOME", "/somewhere", 1);
  EXPECT_EQ(user_folder(UserFolder::State), "/somewhere");
  setenv("XDG_STATE_HOME", "somewhere", 1);
  EXPECT_EQ(user_folder(UserFolder::State), user_folder(UserFolder::Home) + "/.local/state");
  setenv("XDG_STATE_HOME", original.c_str(), 1);
}

}  // namespace
}  // namespace petri
