#include "life/rules/investigator.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <memory>

#include "base/text.h"
#include "life/rules/life_like.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

constexpr std::string_view investigator_ending = "Investigator";

// What a state does to the dead and live cells beside it.
namespace effect {
constexpr unsigned counts_for_birth = 1;
constexpr unsigned counts_for_survival = 2;
constexpr unsigned counts = counts_for_birth | counts_for_survival;
constexpr unsigned kills = 4;
constexpr unsigned gives_birth = 8;
// Beside a catalyst, the base's births happen only if a parent is there too.
constexpr unsigned catalyst = 16;
constexpr unsigned parent = 32;
}  // namespace effect

struct InvestigatorState {
  std::string_view name;
  std::uint32_t colour;
  std::uint8_t next;  // Unless it is 0 or 1.
  unsigned effects;
};

// The names and colours are those that Golly's users know.
constexpr auto investigator_states = std::to_array<InvestigatorState>({
    {"OFF", 0x000000, 0, 0},
    {"ON", 0x00EC5B, 1, effect::counts | effect::parent},
    {"killer ON", 0x00C0FE, 2, effect::kills | effect::counts},
    {"killer OFF", 0xFE0000, 3, effect::kills},
    {"eternal ON", 0xFEFEFE, 4, effect::counts},
    {"eternal OFF", 0x4B4B4B, 5, 0},
    {"P2 killer ON", 0xEF29FE, 7, effect::kills | effect::counts},
    {"P2 killer OFF", 0x400080, 6, effect::kills},
    {"egg ON", 0xFEE600, 8, effect::gives_birth | effect::counts},
    {"egg OFF", 0x968000, 9, effect::gives_birth},
    {"P2 ON", 0x82C800, 11, effect::counts},
    {"P2 OFF", 0x007828, 10, 0},
    {"P2 egg ON", 0xFE8C00, 13, effect::gives_birth | effect::counts},
    {"P2 egg OFF", 0x8C4600, 12, effect::gives_birth},
    {"inverter", 0x0000FE, 14, effect::kills | effect::gives_birth},
    {"catalyst", 0xC0C0C0, 15, effect::catalyst | effect::counts},
    {"catalyst killer", 0x808080, 16, effect::catalyst | effect::kills | effect::counts},
    {"ON births", 0xFE708C, 17, effect::counts_for_birth},
    {"OFF births", 0xAE00A8, 18, effect::counts_for_survival},
    {"ON P2 births", 0x00987F, 20, effect::counts_for_birth},
    {"OFF P2 births", 0x00493B, 19, effect::counts_for_survival},
});

[[noreturn]] void refuse_investigator_base(std::string_view base, std::string_view cause) {
  refuse_rule(fmt::format("{}{}", base, investigator_ending),
              fmt::format("needs a two-state B/S or MAP rule before '{}', and {} {}",
                          investigator_ending, base.substr(0, 80), cause));
}

}  // namespace

Investigator::Investigator(const Rule& base)
    : base_(base),
      name_(fmt::format("{}{}", base == Rule() ? "Life" : base.name(), investigator_ending)) {}

int Investigator::states() const {
  return static_cast<int>(investigator_states.size());
}

std::uint8_t Investigator::next(Surroundings cells, bool from_odd_generation) const {
  const std::uint8_t state = cells.at(0, 0);
  if (state > 1) return investigator_states[state].next;

  const unsigned counted = state == 0 ? effect::counts_for_birth : effect::counts_for_survival;
  std::array<std::uint8_t, 9> seen_by_base{};
  seen_by_base[4] = state;
  unsigned near = 0;
  for (unsigned bits = square_mask() & ~centre_bit; bits != 0; bits &= bits - 1) {
    const int bit = std::countr_zero(bits);
    const unsigned effects = investigator_states[cells.at(bit % 3 - 1, bit / 3 - 1)].effects;
    near |= effects;
    seen_by_base[bit] = (effects & counted) != 0 ? 1 : 0;
  }
  if (state == 1 && (near & effect::kills) != 0) return 0;
  if (state == 0 && (near & effect::gives_birth) != 0) return 1;
  if (state == 0 && (near & (effect::catalyst | effect::parent)) == effect::catalyst) return 0;
  return base_.next({&seen_by_base[4], 3}, from_odd_generation);
}

std::string Investigator::name_of(std::uint8_t state) const {
  return std::string(investigator_states.at(state).name);
}

std::optional<std::uint32_t> Investigator::colour_of(std::uint8_t state) const {
  return investigator_states.at(state).colour;
}

Rule with_investigator(const Rule& base) {
  const std::string& name = base.name();
  if (base.file() != nullptr) refuse_investigator_base(name, "is a rule table");
  if (base.states() != 2)
    refuse_investigator_base(name, fmt::format("has {} states", base.states()));
  if (base.as<LifeLike>() == nullptr) refuse_investigator_base(name, "is a range rule");
  if (name.starts_with('W')) refuse_investigator_base(name, "is a Wolfram rule");
  // Live and dead would swap in every generation, and the parts would not.
  if (base.alternates()) {
    refuse_rule(fmt::format("{}{}", name, investigator_ending),
                fmt::format("has B0, which an Investigator rule can only have along with S{}",
                            std::popcount(base.square_mask() & ~centre_bit)));
  }
  return Rule(std::make_shared<Investigator>(base));
}

Rule without_investigator(const Rule& rule) {
  const auto* const investigator = rule.as<Investigator>();
  return investigator != nullptr ? investigator->base() : rule;
}

std::optional<std::string_view> investigator_base_name(std::string_view text) {
  if (text.size() <= investigator_ending.size()) return std::nullopt;
  const std::size_t length = text.size() - investigator_ending.size();
  if (lower_case(text.substr(length)) != lower_case(investigator_ending)) return std::nullopt;
  return trimmed(text.substr(0, length));
}

std::optional<Rule> parse_investigator(std::string_view spelling, std::string_view text) {
  std::optional<std::string_view> base = investigator_base_name(text);
  if (!base) return std::nullopt;
  // Before it is read, so that a long chain of endings is not followed.
  if (split_marked_name(*base) || investigator_base_name(*base))
    refuse_investigator_base(*base, "already has further states");
  if (spelling == "lifehinvestigator") base = "B3/S23H";
  if (spelling == "lifevinvestigator") base = "B3/S23V";
  try {
    return with_investigator(Rule::parse(*base));
  } catch (const UnknownRule&) {
    return std::nullopt;
  }
}

}  // namespace petri
