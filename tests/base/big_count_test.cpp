#include "base/big_count.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "support/printing.h"

namespace petri {
namespace {

TEST(BigCount, CarriesPast64BitsAndComesBack) {
  const BigCount beyond = BigCount(UINT64_MAX) + 2;
  EXPECT_EQ(beyond.to_string(), "18446744073709551617");
  EXPECT_TRUE(beyond.is_odd());
  EXPECT_EQ(beyond.bit_width(), 65);
  EXPECT_EQ(beyond.saturated(), UINT64_MAX);
  EXPECT_EQ((beyond - UINT64_MAX).saturated(), 2);
  EXPECT_EQ(beyond * beyond / beyond, beyond);
  EXPECT_EQ(BigCount(1) - beyond, 0);
  EXPECT_EQ(BigCount::from_double(0x1p100), BigCount::power_of_two(100));
  EXPECT_EQ(BigCount::power_of_two(100).to_double(), 0x1p100);
  EXPECT_EQ(BigCount::power_of_two(2000).to_double(), std::numeric_limits<double>::max());
}

TEST(BigCount, ReadsDigitsExponentsAndPowers) {
  EXPECT_EQ(BigCount::parse("0010"), BigCount(10));
  EXPECT_EQ(BigCount::parse("1e9"), BigCount(1'000'000'000));
  EXPECT_EQ(BigCount::parse("2.5E3"), BigCount(2500));
  EXPECT_EQ(BigCount::parse("2^70"), BigCount::power_of_two(70));
  for (const char* bad : {"", "-1", "1.5", "1.25e1", "e3", "2^", "1e-3", "ten", "9^9999", "1 "}) {
    EXPECT_EQ(BigCount::parse(bad), std::nullopt) << bad;
  }
}

TEST(Text, FormatsCountsAndSizesForPeople) {
  EXPECT_EQ(format_count(999), "999");
  EXPECT_EQ(format_count(1234567), "1,234,567");
  EXPECT_EQ(format_bytes(1), "1 byte");
  EXPECT_EQ(format_bytes(512), "512 bytes");
  EXPECT_EQ(format_bytes(1.5 * (1 << 20)), "1.5 MiB");
  EXPECT_EQ(format_bytes(250e9), "233 GiB");
}

}  // namespace
}  // namespace petri
