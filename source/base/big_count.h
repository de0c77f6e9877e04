#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace petri {

// A whole number from zero up, of any size. Values below 2^64 never touch the heap.
class BigCount {
 public:
  BigCount() = default;
  BigCount(std::uint64_t value) : small_(value) {}  // Implicit: a count is usable as a BigCount.

  static BigCount power_of_two(int exponent) { return BigCount(1) << exponent; }
  // Rounds down; anything negative or not finite is zero.
  static BigCount from_double(double value);
  static constexpr int max_digits = 1000;
  // Reads "1000", "1e9", "2.5e3" or "2^40". Nothing if it is malformed, fractional, or has more
  // than `most_digits` digits.
  static std::optional<BigCount> parse(std::string_view text, int most_digits = max_digits);

  bool is_zero() const { return !large_ && small_ == 0; }
  bool bit(int index) const;
  bool is_odd() const { return bit(0); }
  int bit_width() const;
  // The value, or 2^64 - 1 if it is larger.
  std::uint64_t saturated() const {
    return large_ ? std::numeric_limits<std::uint64_t>::max() : small_;
  }
  double to_double() const;
  std::string to_string() const;

  friend BigCount operator+(const BigCount& a, const BigCount& b) {
    const std::uint64_t sum = a.small_ + b.small_;
    return a.large_ || b.large_ || sum < a.small_ ? add_large(a, b) : BigCount(sum);
  }
  // Stops at zero.
  friend BigCount operator-(const BigCount& a, const BigCount& b);
  friend BigCount operator*(const BigCount& a, const BigCount& b);
  friend BigCount operator/(const BigCount& a, const BigCount& b);
  friend BigCount operator%(const BigCount& a, const BigCount& b);
  friend BigCount operator<<(const BigCount& value, int bits);
  friend BigCount operator>>(const BigCount& value, int bits);
  BigCount& operator+=(const BigCount& other) { return *this = *this + other; }
  BigCount& operator-=(const BigCount& other) { return *this = *this - other; }

  friend std::strong_ordering operator<=>(const BigCount& a, const BigCount& b);
  friend bool operator==(const BigCount& a, const BigCount& b) { return std::is_eq(a <=> b); }

 private:
  // Boost.Multiprecision stays in the .cpp file: its headers would double every file's build time.
  struct Large;
  static BigCount add_large(const BigCount& a, const BigCount& b);

  std::uint64_t small_ = 0;
  std::shared_ptr<const Large> large_;  // Set exactly when the value is 2^64 or more.
};

}  // namespace petri
