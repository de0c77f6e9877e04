#include <gmock/gmock.h>

#include <chrono>
#include <filesystem>
#include <string>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/memory.h"
#include "base/os/paths.h"
#include "base/os/windows/win32.h"
#include "support/errors.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

TEST(OnWindows, APathMayHaveADriveBackslashesAndAnyLetters) {
  const ScratchFolder folder;
  const std::string inner = as_path(folder / "Жизнь/生命 🧫").make_preferred().string();
  EXPECT_THAT(inner, testing::ContainsRegex(R"(^\w:\\)"));
  make_folders(inner);
  write_file(inner + "\\é.rle", "one\r\ntwo\n\x1A.");
  EXPECT_EQ(read_file(inner + "/é.rle", 99), "one\r\ntwo\n\x1A.");
  EXPECT_NE(GetFileAttributesW((os::wide(folder.path()) + L"\\Жизнь").c_str()),
            INVALID_FILE_ATTRIBUTES);
  EXPECT_THAT(drives(), testing::Contains(inner.substr(0, 3)));
}

TEST(OnWindows, AFilesTimeHasTheFractionOfItsSecond) {
  using namespace std::chrono_literals;
  const ScratchFolder folder;
  write_file(folder / "a", "");
  const std::filesystem::path path = as_path(folder / "a");
  const FILETIME noon_and_a_quarter{.dwLowDateTime = 0x27dc05a0, .dwHighDateTime = 0x1dc7b16};
  const HANDLE file =
      CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  SetFileTime(file, nullptr, nullptr, &noon_and_a_quarter);
  CloseHandle(file);
  std::error_code failure;
  EXPECT_EQ(written_time(path, failure), std::filesystem::last_write_time(path) + 250ms);
  written_time(as_path(folder / "b"), failure);
  EXPECT_TRUE(failure);
}

TEST(OnWindows, AReadOnlyFileIsNotReplacedAndADeviceIsOnlyWrittenTo) {
  const ScratchFolder folder;
  write_file(folder / "file", "old");
  SetFileAttributesW(os::wide(folder / "file").c_str(), FILE_ATTRIBUTE_READONLY);
  EXPECT_THAT(error_from([&] { write_file(folder / "file", "new"); }),
              testing::EndsWith("permission denied"));
  SetFileAttributesW(os::wide(folder / "file").c_str(), FILE_ATTRIBUTE_NORMAL);
  EXPECT_EQ(read_file(folder / "file", 9), "old");
  EXPECT_NO_THROW(write_file("NUL", "lost"));
}

TEST(OnWindows, ANetworkPathStaysOneAndADrivesLetterIsItsRoot) {
  EXPECT_EQ(full_path(R"(\\server\share\a\..\b.rle)", R"(C:\games)"), R"(\\server\share\b.rle)");
  EXPECT_EQ(full_path("a/b.rle", R"(\\server\share)"), R"(\\server\share\a\b.rle)");
  EXPECT_EQ(full_path("d:", R"(C:\games)"), R"(d:\)");
  EXPECT_THAT(error_from([] { check_writable(R"(C:\at 12:30.rle)"); }),
              testing::EndsWith("invalid argument"));
}

TEST(OnWindows, TheUsersFilesGoToTheApplicationData) {
  EXPECT_THAT(user_folder(UserFolder::Config), testing::EndsWith("\\AppData\\Roaming"));
  EXPECT_THAT(user_folder(UserFolder::State), testing::EndsWith("\\AppData\\Local"));
}

TEST(OnWindows, MoreMemoryThanThereIsIsRefusedWithTheFigures) {
  EXPECT_THAT(error_from([] { require_memory(0x1p50, "it", "try less"); }),
              testing::StartsWith("it needs 1.0 PiB and "));
  EXPECT_GT(available_memory_bytes(), 1U << 20);
}

}  // namespace
}  // namespace petri
