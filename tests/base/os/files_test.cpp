#include <string>

#include "base/os/folders.h"
#include "base/os/one_file.h"
#include "support/errors.h"

namespace petri {
namespace {

TEST_F(Files, TheOldFileStaysUntilCommit) {
  SafeFile file(path_);
  file.write("new");
  EXPECT_EQ(content(), "old");
  file.commit();
  EXPECT_EQ(content(), "new");
  EXPECT_EQ(file_count(), 1);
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

TEST_F(Files, AnOpenFileOutlivesItsNameAndAScratchFileLeavesNothing) {
  {
    DiskFile scratch(folder_.path(), DiskFile::Mode::Scratch);
    scratch.append("abcd");
    EXPECT_EQ(scratch.read(1, 2), "bc");
    scratch.append("e");
    EXPECT_EQ(scratch.read(1, 9), "bcde");

    const DiskFile old(path_, DiskFile::Mode::Read);
    write_file(path_, "newer");
    EXPECT_EQ(old.read(0, old.size()), "old");
    EXPECT_EQ(content(), "newer");
  }
  EXPECT_EQ(file_count(), 1);
}

}  // namespace
}  // namespace petri
