#include <gmock/gmock.h>

#include <csignal>

#include "analysis/stress/stress_result.h"
#include "cli/shell.h"
#include "cli/subcommands.h"
#include "support/faulty_engine.h"

namespace petri {
namespace {

using testing::HasSubstr;

TEST(StressCommand, PrintsItsFieldsForTheSizeThatWasAskedFor) {
  const Outcome outcome = Shell().petri("stress --size 333x70 --seconds 0.05 --threads 1 --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  const auto number = [&](const char* name) { return std::stod(json_field(outcome.out, name)); };
  EXPECT_EQ(json_field(outcome.out, "engine"), "\"packed\"");
  EXPECT_THAT(json_field(outcome.out, "device"), testing::StartsWith("\""));
  EXPECT_EQ(number("width"), 333);
  EXPECT_EQ(number("height"), 70);
  EXPECT_EQ(number("threads"), 1);
  EXPECT_GE(number("seconds"), 0.05);
  EXPECT_NEAR(333 * 70 * number("generations") / number("seconds") / number("updates_per_second"),
              1, 1e-6);
  EXPECT_GE(number("checks"), 1);
  EXPECT_EQ(number("errors"), 0);
  EXPECT_THAT(outcome.out, HasSubstr("\"samples\": ["));
}

TEST(StressCommand, RefusesWhatItCannotDoAndSaysWhy) {
  const auto expect_refusal = [](const std::string& flags, int status, const char* words) {
    const Outcome outcome = Shell().petri("stress " + flags);
    EXPECT_EQ(outcome.status, status) << flags;
    EXPECT_THAT(outcome.err, testing::AllOf(IsOneMessage(), HasSubstr(words)));
    EXPECT_EQ(outcome.out, "");
  };
  expect_refusal("--size 100x100 --fill 5%", 2, "leave one of them out");
  expect_refusal("--size 63x100", 2, "sides from 64");
  expect_refusal("--fill 91", 2, "up to 90");
  expect_refusal("--fill 0", 2, "above 0");
  expect_refusal("--seconds 0", 2, "above 0");
  expect_refusal("@glider.rle", 2, "takes no FILE");
  expect_refusal("--engine hashlife", 1, "on a torus; try --engine auto");
  expect_refusal("--size 2000000000x2000000000", 1, "is free");
}

// What it prints, and then what it throws, with this done before each of the test's own steps.
template <typename Thrown>
std::string output_of_stress(double seconds, const std::function<void(Engine&)>& tamper) {
  const Tampering tampering([&](Engine& engine) {
    if (engine.topology().size.width > 4096) tamper(engine);
  });
  Console console;
  std::string message;
  testing::internal::CaptureStdout();
  try {
    execute(StressArguments{{.size = CellSize{4100, 64}, .engine = &faulty_engine, .threads = 1},
                            {},
                            seconds,
                            true},
            console);
  } catch (const Thrown& error) {
    message = error.what();
  }
  return testing::internal::GetCapturedStdout() + message;
}

TEST(StressCommand, AWrongCellIsAFailureThatNamesItsPlace) {
  const std::string output = output_of_stress<Error>(0.01, [](Engine& engine) {
    if (engine.generation().is_zero()) engine.clear({0, 0, 30, 30});
  });
  EXPECT_GT(std::stoi(json_field(output, "errors")), 0);
  EXPECT_THAT(output, HasSubstr("the test failed: "));
  EXPECT_THAT(output,
              HasSubstr("cells near " + json_field(output, "x") + "," + json_field(output, "y")));
}

#ifdef __linux__  // On Windows, Ctrl+C is no signal.
TEST(StressCommand, ControlCGivesTheResultSoFar) {
  const std::string output = output_of_stress<Interrupted>(1000, [](Engine& engine) {
    if (engine.generation() == 64) std::raise(SIGINT);
  });
  EXPECT_EQ(json_field(output, "checks"), "1");
  EXPECT_EQ(json_field(output, "errors"), "0");
  EXPECT_THAT(output, HasSubstr("interrupted after"));
}
#endif

TEST(StressCommand, ATerminalShowsTheRateTheTimeLeftAndTheChecks) {
  const StressResult result{
      .planned_seconds = 100, .seconds = 2.5, .samples = {1e9, 25e9}, .checks = 3};
  EXPECT_EQ(stress_status(result, false),
            "25.0 billion a second, 1 min 38 s left, no errors in 3 checks");
}

}  // namespace
}  // namespace petri
