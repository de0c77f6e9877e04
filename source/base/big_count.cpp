#include "base/big_count.h"

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

namespace petri {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

struct BigCount::Large {
  Integer value;

  static Integer of(const BigCount& count) {
    return count.large_ ? count.large_->value : Integer(count.small_);
  }
  static BigCount to_count(const Integer& integer) {
    if (integer <= std::numeric_limits<std::uint64_t>::max()) {
      return integer.convert_to<std::uint64_t>();
    }
    BigCount count;
    count.large_ = std::make_shared<const Large>(Large{integer});
    return count;
  }
};

namespace {

std::optional<BigCount> parse_digits(std::string_view text, int most_digits) {
  if (text.empty() || std::ssize(text) > most_digits) return std::nullopt;
  BigCount value;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return std::nullopt;
    value = value * 10 + static_cast<std::uint64_t>(digit - '0');
  }
  return value;
}

// `factor` times `base` to the power `exponent`, unless that has far too many digits.
std::optional<BigCount> times_power(std::optional<BigCount> factor,
                                    const std::optional<BigCount>& base,
                                    const std::optional<BigCount>& exponent, int most_digits) {
  const int max_bits = 8 * most_digits;
  if (!factor || !base || !exponent || *exponent > max_bits) return std::nullopt;
  for (std::uint64_t left = exponent->saturated(); left > 0; --left) {
    *factor = *factor * *base;
    if (factor->bit_width() > max_bits) return std::nullopt;
  }
  return factor;
}

std::optional<BigCount> parse_with_exponent(std::string_view text, std::size_t mark, int most) {
  const std::string_view head = text.substr(0, mark);
  std::string_view tail = text.substr(mark + 1);
  if (text[mark] == '^')
    return times_power(1, parse_digits(head, most), parse_digits(tail, most), most);

  if (tail.starts_with('+')) tail.remove_prefix(1);
  const std::size_t point = std::min(head.find('.'), head.size());
  const std::string_view decimals = head.substr(std::min(point + 1, head.size()));
  const std::string digits = std::string(head.substr(0, point)).append(decimals);
  const auto scaled = times_power(parse_digits(digits, most), 10, parse_digits(tail, most), most);
  const auto divisor = times_power(1, 10, decimals.size(), most);
  if (!scaled || !divisor || !(*scaled % *divisor).is_zero()) return std::nullopt;
  return *scaled / *divisor;
}

}  // namespace

std::optional<BigCount> BigCount::parse(std::string_view text, int most_digits) {
  const std::size_t mark = text.find_first_of("eE^");
  if (mark == std::string_view::npos) return parse_digits(text, most_digits);
  const std::optional<BigCount> value = parse_with_exponent(text, mark, most_digits);
  return value && std::ssize(value->to_string()) <= most_digits ? value : std::nullopt;
}

BigCount BigCount::from_double(double value) {
  if (!std::isfinite(value) || value < 1) return 0;
  const int shift = std::max(0, std::ilogb(value) - 62);
  return BigCount(static_cast<std::uint64_t>(std::ldexp(value, -shift))) << shift;
}

bool BigCount::bit(int index) const {
  return large_ ? bit_test(large_->value, index) : index < 64 && (small_ >> index & 1) != 0;
}

int BigCount::bit_width() const {
  return static_cast<int>(large_ ? msb(large_->value) + 1 : std::bit_width(small_));
}

double BigCount::to_double() const {
  if (!large_) return static_cast<double>(small_);
  const int shift = bit_width() - 64;
  // Never infinity: progress is a quotient of two counts, and must not be NaN.
  return std::min(std::ldexp(static_cast<double>((*this >> shift).small_), shift),
                  std::numeric_limits<double>::max());
}

std::string BigCount::to_string() const {
  return large_ ? large_->value.str() : std::to_string(small_);
}

BigCount BigCount::add_large(const BigCount& a, const BigCount& b) {
  return Large::to_count(Large::of(a) + Large::of(b));
}

BigCount operator-(const BigCount& a, const BigCount& b) {
  if (a <= b) return 0;
  if (!a.large_) return a.small_ - b.small_;
  return BigCount::Large::to_count(BigCount::Large::of(a) - BigCount::Large::of(b));
}

BigCount operator*(const BigCount& a, const BigCount& b) {
  return BigCount::Large::to_count(BigCount::Large::of(a) * BigCount::Large::of(b));
}

BigCount operator/(const BigCount& a, const BigCount& b) {
  return BigCount::Large::to_count(BigCount::Large::of(a) / BigCount::Large::of(b));
}

BigCount operator%(const BigCount& a, const BigCount& b) {
  return BigCount::Large::to_count(BigCount::Large::of(a) % BigCount::Large::of(b));
}

BigCount operator<<(const BigCount& value, int bits) {
  return BigCount::Large::to_count(BigCount::Large::of(value) << bits);
}

BigCount operator>>(const BigCount& value, int bits) {
  return BigCount::Large::to_count(BigCount::Large::of(value) >> bits);
}

std::strong_ordering operator<=>(const BigCount& a, const BigCount& b) {
  if (!a.large_ && !b.large_) return a.small_ <=> b.small_;
  return BigCount::Large::of(a).compare(BigCount::Large::of(b)) <=> 0;
}

}  // namespace petri
