#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "life/rules/catagolue_range.h"
#include "life/rules/range_rule.h"

namespace petri {
namespace {

class RangeParser {
 public:
  RangeParser(std::string_view spelling, std::string_view text) : rest_(spelling), text_(text) {}

  Rule parse() {
    expect("r");
    range_ = take_number("the range");
    expect(",c");
    const std::int64_t states = take_number("the number of states");
    if (states > 256) refuse("must have at most 256 states");
    states_ = std::max(2, static_cast<int>(states));
    if (take(",m")) middle_ = take_number("M0 or M1");
    if (middle_ > 1) refuse("must have M0 or M1");
    expect(",s");
    const CountSet survival = take_counts();
    expect(",b");
    const CountSet birth = take_counts();
    const std::string_view shape_text = take(",n") ? std::exchange(rest_, {}) : "m";
    if (!rest_.empty())
      refuse(fmt::format("has '{}' where its neighbourhood, such as ,NM, or its end should be",
                         rest_.substr(0, 20)));

    RangeShape shape = shape_of(shape_text);
    const int itself = unspelled_weight(shape_text);
    const int heaviest = state_weights_.empty() ? 1 : *std::ranges::max_element(state_weights_);
    for (const CountSet* counts : {&birth, &survival})
      check_counts(*counts, shape.sums().last * heaviest - itself);
    const std::int64_t empty_count =
        state_weights_.empty() ? 0 : state_weights_[0] * (shape.sums().first + shape.sums().last);
    if (birth.contains(empty_count) && (states_ > 2 || !state_weights_.empty())) {
      refuse(
          "is not supported; births in empty space work only with two states and no state weights");
    }
    return Rule(std::make_shared<RangeRule>(name_of(birth, survival, shape_text), states_,
                                            std::move(shape), state_weights_,
                                            RangeRule::Step{birth, survival.plus(itself)}));
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const { refuse_rule(text_, cause); }

  bool take(std::string_view prefix) {
    const bool is_there = rest_.starts_with(prefix);
    if (is_there) rest_.remove_prefix(prefix.size());
    return is_there;
  }

  void expect(std::string_view prefix) {
    if (!take(prefix))
      refuse(fmt::format(
          "lacks '{}'; a range rule is like R5,C0,M1,S34..58,B34..45,NM or R2,C0,S6-9,B7-8",
          upper_case(prefix)));
  }

  static std::string upper_case(std::string_view text) {
    std::string upper(text);
    for (char& letter : upper)
      letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return upper;
  }

  bool has_digit_at(std::size_t at) const {
    return at < rest_.size() && rest_[at] >= '0' && rest_[at] <= '9';
  }

  std::int64_t take_number(std::string_view what) {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    const std::optional<int> number = parse_number<int>(digits);
    if (!number) refuse(fmt::format("needs a number of a sensible size for {}", what));
    rest_.remove_prefix(digits.size());
    return *number;
  }

  CountSet take_counts() {
    std::vector<CountSet::Run> runs;
    for (bool goes_on = has_digit_at(0); goes_on; goes_on = has_digit_at(1) && take(",")) {
      const std::int64_t first = take_number("a count");
      const std::int64_t last = take("..") || take("-") ? take_number("a count") : first;
      if (last < first)
        refuse(fmt::format("counts from {} down to {}; give the lower first", first, last));
      runs.push_back({first, last});
    }
    if (middle_ && runs.size() != 1)
      refuse("has an M, and so must have one run of counts, such as 34..58, after each of S and B");
    return CountSet(runs);
  }

  // How much of a live cell's own weight the spelled counts leave out. Under M1, Golly counts the
  // middle of a Gaussian shape once more than its weight.
  int unspelled_weight(std::string_view shape) const {
    if (shape.starts_with('w')) return 0;
    return (shape == "g" ? 0 : 1) - (middle_ == 1 ? 1 : 0);
  }

  void check_counts(const CountSet& counts, std::int64_t most) const {
    if (counts.runs().empty() || counts.runs().back().last <= most) return;
    refuse(fmt::format("counts {}, but its neighbourhood has only {}", counts.runs().back().last,
                       most));
  }

  RangeShape shape_of(std::string_view text) {
    const char letter = text.empty() ? ' ' : text.front();
    const int most = letter == 'g' ? 50 : RangeRule::max_reach / (letter == 'l' ? 2 : 1);
    if (range_ < 1 || range_ > most) refuse(fmt::format("must have a range from 1 to {}", most));
    if (letter == '@' || letter == 'w') return spelled_shape(text.substr(1), letter == 'w');
    std::optional<RangeShape> shape =
        text.size() == 1 ? RangeShape::named(letter, static_cast<int>(range_)) : std::nullopt;
    if (!shape)
      refuse(
          "has no such neighbourhood; after N comes one of M N C 2 B D + X * # H A 3 L G, or W or "
          "@ with digits");
    return std::move(*shape);
  }

  std::vector<std::uint8_t> hex_digits(std::string_view text) const {
    std::vector<std::uint8_t> digits;
    for (const char digit : text) {
      const std::size_t value = std::string_view("0123456789abcdef").find(digit);
      if (value == std::string_view::npos)
        refuse("must spell its neighbourhood in the digits 0 to 9 and A to F");
      digits.push_back(static_cast<std::uint8_t>(value));
    }
    return digits;
  }

  RangeShape spelled_shape(std::string_view text, bool is_weighted) {
    const Grid grid = text.ends_with('h')   ? Grid::Hexagonal
                      : text.ends_with('l') ? Grid::Triangular
                                            : Grid::Square;
    if (grid != Grid::Square) text.remove_suffix(1);
    if (const std::size_t comma = text.find(','); is_weighted && comma != std::string_view::npos) {
      state_weights_ = hex_digits(text.substr(comma + 1));
      if (std::ssize(state_weights_) != states_)
        refuse(fmt::format("must have a weight for each of its {} states", states_));
      text = text.substr(0, comma);
    }

    RangeShape shape(static_cast<int>(range_), grid);
    std::vector<std::int16_t>& weights = shape.weights();
    const std::vector<std::uint8_t> digits = hex_digits(text);
    const std::size_t wanted = is_weighted ? weights.size() : weights.size() / 4;
    const bool are_pairs = is_weighted && digits.size() == 2 * wanted;
    if (digits.size() != wanted && !are_pairs) {
      refuse(fmt::format("has {} digits for its neighbourhood, and needs {}{}", digits.size(),
                         wanted, is_weighted ? " or twice that" : ""));
    }
    for (std::size_t at = 0; at < weights.size(); ++at) {
      int weight = 1;  // The digits of a plain shape skip the cell itself.
      if (is_weighted) {
        const int sign_bit = are_pairs ? 128 : 8;
        const int value = are_pairs ? 16 * digits[2 * at] + digits[2 * at + 1] : digits[at];
        weight = value < sign_bit ? value : sign_bit - value;
      } else if (at != weights.size() / 2) {
        const std::size_t bit = at > weights.size() / 2 ? at - 1 : at;
        weight = digits[bit / 4] >> (3 - bit % 4) & 1;
      }
      weights[at] = static_cast<std::int16_t>(weight);
    }
    return shape;
  }

  std::string spelled(const CountSet& counts) const {
    std::string text;
    for (const auto& [first, last] : counts.runs()) {
      text += fmt::format("{}{}", text.empty() ? "" : ",", first);
      if (middle_ || last != first) text += fmt::format("{}{}", middle_ ? ".." : "-", last);
    }
    return text;
  }

  std::string name_of(const CountSet& birth, const CountSet& survival,
                      std::string_view shape) const {
    return fmt::format("R{},C{}{},S{},B{}{}", range_, states_ == 2 ? 0 : states_,
                       middle_ ? fmt::format(",M{}", *middle_) : "", spelled(survival),
                       spelled(birth), !middle_ && shape == "m" ? "" : ",N" + upper_case(shape));
  }

  std::string_view rest_;
  std::string_view text_;
  std::int64_t range_ = 0;
  int states_ = 2;
  std::optional<std::int64_t> middle_;  // HROT's notation has none.
  std::vector<std::uint8_t> state_weights_;
};

}  // namespace

std::optional<Rule> parse_range(std::string_view spelling, std::string_view text) {
  if (const std::optional<std::string> usual = respelled_catagolue_range(spelling, text))
    return RangeParser(*usual, text).parse();
  const std::string_view first = spelling.substr(0, spelling.find(','));
  if (first == spelling) return std::nullopt;
  if (first.starts_with('r') && parse_number<std::int64_t>(first.substr(1)))
    return RangeParser(spelling, text).parse();

  // Evans's notation: the range, then the limits for birth and for survival.
  const std::vector<std::string_view> numbers = split(spelling, ",");
  if (numbers.size() != 5 || spelling.find_first_not_of("0123456789,") != std::string_view::npos)
    return std::nullopt;
  return RangeParser(fmt::format("r{},c0,m1,s{}..{},b{}..{}", numbers[0], numbers[3], numbers[4],
                                 numbers[1], numbers[2]),
                     text)
      .parse();
}

}  // namespace petri
