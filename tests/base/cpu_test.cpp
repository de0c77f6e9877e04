#include "base/cpu.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <vector>

#include "base/cpu_limit.h"
#include "support/instruction_sets.h"

namespace petri {
namespace {

using testing::AnyOf;

class InstructionSet : public testing::Test {
 protected:
  ~InstructionSet() override { hwy::DisableTargets(0); }

  static std::string limited_to(std::string_view name) {
    EXPECT_TRUE(limit_instruction_set(name));
    return instruction_set_name();
  }
};

TEST_F(InstructionSet, ALimitGivesTheBestSetThatItAllows) {
  std::vector<std::string> best_first;
  for_each_instruction_set([&](const std::string& name) { best_first.push_back(name); });
  EXPECT_THAT(best_first,
              testing::Each(AnyOf("AVX-512", "AVX2", "SSE4", "SSE2", "NEON", "scalar")));
  EXPECT_EQ(limited_to("avx512"), best_first.front());
  EXPECT_EQ(limited_to("avx2"), best_first.at(best_first.front() == "AVX-512" ? 1 : 0));
  EXPECT_THAT(limited_to("sse4"), testing::Not(testing::StartsWith("AVX")));
  EXPECT_EQ(limited_to("scalar"), best_first.back());
  EXPECT_FALSE(limit_instruction_set("mmx"));
}

}  // namespace
}  // namespace petri
