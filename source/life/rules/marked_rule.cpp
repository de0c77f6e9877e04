#include "life/rules/marked_rule.h"

#include <fmt/format.h>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "life/pattern_ops.h"
#include "life/rules/life_like.h"

namespace petri {
namespace {

struct MarkLook {
  std::string_view name;
  std::uint32_t colour;
};

constexpr std::array<MarkLook, 26> mark_looks{{
    {"dead", 0x000000},
    {"alive", 0x5FE87A},
    {"has been alive", 0x1F3A8C},
    {"marked, alive", 0xF4F9EE},
    {"marked", 0xD8413C},
    {"alive from the start", 0xF7DA4A},
    {"boundary", 0x7C828C},
    {"trail stop, alive", 0xFF74BC},
    {"trail stop", 0x8444B8},
    {"alive, second trail", 0x66C6FF},
    {"second trail", 0x3B5573},
    {"alive, third trail", 0x3FE6CF},
    {"third trail", 0x1D6660},
    {"alive, white", 0xFFFFFF},
    {"vanishing label", 0xF2684A},
    {"alive, salmon", 0xF9968A},
    {"removable label", 0xB56868},
    {"alive, orange", 0xFFA232},
    {"first label", 0xCDB98E},
    {"alive, cyan", 0x27F0FF},
    {"second label", 0xA9AFB8},
    {"alive, lime", 0xB4E03C},
    {"third label", 0xD9A6B4},
    {"alive, green", 0x12FF9A},
    {"hidden label", 0x23262E},
    {"alive, magenta", 0xF5298F},
}};

// A bit for each state.
using StateSet = std::uint32_t;

constexpr StateSet only(int state) {
  return StateSet{1} << state;
}

constexpr StateSet live_states = 0x2AAAAAA;
constexpr StateSet own_trail_states = only(9) | only(11);
constexpr StateSet no_trail_states = live_states >> 13 << 13;

// A newborn takes after its parents if they agree, with marked ones having no say.
std::uint8_t newborn_state(StateSet parents) {
  const auto is_one_of = [](StateSet states, StateSet allowed) {
    return std::has_single_bit(states) && (states & allowed) != 0;
  };
  if (is_one_of(parents, own_trail_states | no_trail_states)) return std::countr_zero(parents);
  if (is_one_of(parents & ~only(3), no_trail_states)) return std::countr_zero(parents & ~only(3));
  if (is_one_of(parents & ~only(7), own_trail_states)) return std::countr_zero(parents & ~only(7));
  return parents != 0 && (parents & ~(no_trail_states | only(7))) == 0 ? 13 : 1;
}

std::uint8_t state_after_death(std::uint8_t state) {
  if (state >= 13) return 0;
  return state == 5 ? 4 : state + 1;
}

// Of a dead cell that stays dead.
std::uint8_t next_label(std::uint8_t state, StateSet near) {
  const auto turns = [&](StateSet causes, std::uint8_t to) {
    return (near & causes) != 0 ? to : state;
  };
  // clang-format off
  switch (state) {
    case 14: return 0;
    case 16: return turns(live_states | only(14), 14);
    case 18: return turns(only(22), 22);
    case 20: return turns(only(18), 18);
    case 22: return turns(only(20), 20);
    case 24: return turns(live_states | only(14) | only(18), 18);
    default: return state;
  }
  // clang-format on
}

unsigned adjoining_cells(const Rule& plain) {
  const unsigned cells =
      plain.grid() == Grid::Hexagonal ? neighbour_bits(Neighbourhood::Hexagonal) : 511;
  return cells & plain.square_mask() & ~centre_bit;
}

}  // namespace

MarkedRule::MarkedRule(const Rule& plain, Marks marks)
    : plain_(plain),
      marks_(marks),
      adjoining_(adjoining_cells(plain)),
      name_((plain == Rule() ? "Life" : plain.name()) +
            (marks == Marks::History ? "History" : "Super")) {}

std::uint8_t MarkedRule::next(Surroundings cells, bool from_odd_generation) const {
  const int side = 2 * reach() + 1;
  std::vector<std::uint8_t> alive(side * side);
  for (int at = 0; at < side * side; ++at)
    alive[at] = cells.at(at % side - reach(), at / side - reach()) % 2;
  return marked_next(cells, plain_.next({&alive[alive.size() / 2], side, cells.is_odd_place},
                                        from_odd_generation) != 0);
}

std::uint8_t MarkedRule::marked_next(Surroundings cells, bool is_alive_next) const {
  StateSet near = 0;
  for (unsigned bits = adjoining_; bits != 0; bits &= bits - 1) {
    const int bit = std::countr_zero(bits);
    near |= only(cells.at(bit % 3 - 1, bit / 3 - 1));
  }
  const std::uint8_t state = cells.at(0, 0);
  if ((near & only(boundary)) != 0) {
    if (state == 7 || state == 8 || state >= 13) return 0;
    if (is_alive(state)) return state_after_death(state);
  }
  if (is_alive(state)) return is_alive_next ? state : state_after_death(state);
  if (!is_alive_next || state == boundary) return next_label(state, near);
  return state == 4 || state == 8 ? state - 1 : newborn_state(near & live_states);
}

std::string MarkedRule::name_of(std::uint8_t state) const {
  return std::string(mark_looks.at(state).name);
}

std::optional<std::uint32_t> MarkedRule::colour_of(std::uint8_t state) const {
  constexpr std::uint32_t pink = 0xFFC4D6;  // Super has a white of its own.
  return state == 3 && marks_ == Marks::Super ? pink : mark_looks.at(state).colour;
}

bool MarkedRule::equals(const RuleDefinition& other) const {
  const auto& marked = static_cast<const MarkedRule&>(other);
  return marks_ == marked.marks_ && plain_ == marked.plain_;
}

Rule with_marks(const Rule& rule, Marks marks) {
  const Rule plain = without_marks(rule);
  if (marks == Marks::None) return plain;
  if (plain.states() != 2)
    refuse_rule(plain.name(), fmt::format("has {} states, and only a rule of two can have marks",
                                          plain.states()));
  return Rule(std::make_shared<MarkedRule>(plain, marks));
}

Rule without_marks(const Rule& rule) {
  const auto* const marked = rule.as<MarkedRule>();
  return marked != nullptr ? marked->plain() : rule;
}

Pattern counted_cells(const Pattern& cells, const Rule& rule) {
  if (!rule.has_marks() || cells.max_state() <= 1) return cells;
  return with_states(cells, [](std::uint8_t state) -> std::uint8_t { return state % 2; });
}

bool has_boundaries(const Pattern& cells, const Rule& rule) {
  if (!rule.has_marks() || cells.max_state() < MarkedRule::boundary) return false;
  return !with_states(cells, [](std::uint8_t state) -> std::uint8_t {
            return state == MarkedRule::boundary;
          }).empty();
}

std::optional<MarkedName> split_marked_name(std::string_view text) {
  for (const auto& [ending, marks] :
       {std::pair{std::string_view("history"), Marks::History}, {"super", Marks::Super}}) {
    if (text.size() <= ending.size()) continue;
    const std::size_t length = text.size() - ending.size();
    if (lower_case(text.substr(length)) == ending)
      return MarkedName{trimmed(text.substr(0, length)), marks};
  }
  return std::nullopt;
}

std::optional<Rule> parse_marked(std::string_view /*spelling*/, std::string_view text) {
  const std::optional<MarkedName> name = split_marked_name(text);
  if (!name || split_marked_name(name->plain)) return std::nullopt;
  try {
    return with_marks(Rule::parse(name->plain), name->marks);
  } catch (const UnknownRule&) {
    return std::nullopt;
  }
}

}  // namespace petri
