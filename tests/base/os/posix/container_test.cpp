#include "base/os/posix/container.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

class Container : public testing::Test {
 protected:
  void put(const std::string& path, std::string_view text) const {
    make_folders(std::filesystem::path(root_ / path).parent_path());
    write_file(root_ / path, text);
  }

  ScratchFolder root_;
};

TEST_F(Container, TheTightestAncestorDecidesAndCachedFilesCountAsFree) {
  put("proc/self/cgroup", "0::/outer/inner\n");
  put("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  put("sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
  EXPECT_EQ(os::container_free_bytes(root_.path()), std::nullopt);
  EXPECT_EQ(os::container_cores(root_.path()), std::nullopt);

  put("sys/fs/cgroup/outer/memory.max", "9000\n");
  put("sys/fs/cgroup/outer/memory.high", "5000\n");
  put("sys/fs/cgroup/outer/memory.current", "4000\n");
  put("sys/fs/cgroup/outer/memory.stat", "anon 1000\ninactive_file 500\nactive_file 2000\n");
  put("sys/fs/cgroup/outer/cpu.max", "150000 100000\n");
  EXPECT_EQ(os::container_free_bytes(root_.path()), 3500);
  EXPECT_EQ(os::container_cores(root_.path()), 2);
}

TEST_F(Container, TheFirstVersionOfControlGroupsIsReadToo) {
  put("proc/self/cgroup", "4:cpu,cpuacct:/job\n3:memory:/job\n");
  put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "1000\n");
  put("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "900\n");
  put("sys/fs/cgroup/memory/job/memory.stat", "total_active_file 300\n");
  put("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "300000\n");
  put("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(os::container_free_bytes(root_.path()), 400);
  EXPECT_EQ(os::container_cores(root_.path()), 3);
}

}  // namespace
}  // namespace petri
