#include "base/os/files.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "base/os/folders.h"
#include "support/errors.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  Files() { write_file(path_, "old"); }

  std::string content() const { return read_file(path_, 1000); }
  auto file_count() const { return std::distance(fs::directory_iterator(folder_.path()), {}); }

  ScratchFolder folder_;
  std::string path_ = folder_ / "file";
};

// Makes the disk seem full once a file has `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : old_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &old_limit_);
    const rlimit limit{bytes, old_limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &old_limit_);
    std::signal(SIGXFSZ, old_handler_);
  }

 private:
  void (*old_handler_)(int);
  rlimit old_limit_{};
};

TEST_F(Files, TheOldFileStaysUntilCommit) {
  SafeFile file(path_);
  file.write("new");
  EXPECT_EQ(content(), "old");
  file.commit();
  EXPECT_EQ(content(), "new");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, AFailedWriteLeavesTheOldFileWholeAndNothingElse) {
  const std::string error = error_from([&] {
    const FileSizeLimit limit(10);
    write_file(path_, std::string(100, 'x'));
  });
  EXPECT_EQ(error, "cannot write " + path_ + ": file too large");
  EXPECT_EQ(content(), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, AKillLeavesTheOldFileWholeAndItsLitterIsRemovedLater) {
  const pid_t child = fork();
  if (child == 0) {
    SafeFile file(path_);
    file.write("half");
    std::raise(SIGKILL);
  }
  ASSERT_EQ(waitpid(child, nullptr, 0), child);
  EXPECT_EQ(content(), "old");
  SafeFile in_progress(path_);
  EXPECT_EQ(file_count(), 3);
  remove_abandoned_temporaries(folder_.path());
  EXPECT_EQ(file_count(), 2);
  EXPECT_NO_THROW(in_progress.commit());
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

TEST_F(Files, ErrorsNameThePathAndTheCause) {
  const std::string missing = folder_ / "no/file";
  EXPECT_EQ(error_from([&] { read_file(missing, 9); }),
            "cannot read " + missing + ": no such file or directory");
  EXPECT_THAT(error_from([&] { read_file(path_, 2); }), testing::HasSubstr("limit of 2 bytes"));
  EXPECT_THAT(error_from([&] { check_writable(folder_.path()); }),
              testing::EndsWith("is a directory"));
  EXPECT_THAT(error_from([&] { make_folders(path_ + "/below"); }),
              testing::EndsWith("not a directory"));
}

TEST_F(Files, ALockHasOneHolderAtATime) {
  {
    const FileLock first(path_);
    EXPECT_FALSE(first.is_held_elsewhere());
    EXPECT_TRUE(FileLock(path_).is_held_elsewhere());
  }
  EXPECT_FALSE(FileLock(path_).is_held_elsewhere());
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
