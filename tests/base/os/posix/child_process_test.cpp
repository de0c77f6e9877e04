#include "base/os/child_process.h"

#include <gmock/gmock.h>

#include "base/os/files.h"
#include "support/errors.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

TEST(ChildProcess, GetsItsInputAndEachArgumentAsItIs) {
  const ScratchFolder folder;
  const std::string name = folder / "a b; $(c) 'd' \"e\" *";
  const std::string bytes(3 << 20, 'x');
  ChildProcess tee("tee", {name});
  tee.write(bytes);
  tee.finish();
  EXPECT_EQ(read_file(name, 1 << 30), bytes);
}

TEST(ChildProcess, OneThatIsMissingSaysHowToGetIt) {
  EXPECT_THROW(ChildProcess("petri-has-no-such-program", {}), MissingProgram);
  EXPECT_THAT(error_from([] { const ChildProcess child("petri-has-no-such-program", {}); }),
              testing::HasSubstr("apt install petri-has-no-such-program"));
}

TEST(ChildProcess, OneThatFailsGivesItsFirstComplaintAndNoSignal) {
  ChildProcess child("sh", {"-c", "echo no room >&2; echo more >&2; exit 1"});
  EXPECT_EQ(error_from([&] { child.write(std::string(8 << 20, 'x')); }), "sh failed: no room");
}

TEST(ChildProcess, AWaitForOneThatHangsCanBeStopped) {
  ChildProcess child("sleep", {"1000"});
  const Checkpoint stop([](double) { return false; });
  EXPECT_THROW(child.write(std::string(8 << 20, 'x'), stop), Cancelled);
  EXPECT_THROW(child.finish(stop), Cancelled);
}

}  // namespace
}  // namespace petri
