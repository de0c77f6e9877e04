#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "life/rules/hensel.h"
#include "life/rules/life_like.h"
#include "life/rules/map_spelling.h"

namespace petri {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

int checked_states(std::string_view text, std::string_view count,
                   const std::bitset<512>& alive_next) {
  const int states = parse_number<int>(count).value_or(0);
  if (states < 2 || states > 256) refuse_rule(text, "must have 2 to 256 states");
  if (states > 2 && alive_next[0])
    refuse_rule(text, "is not supported; B0 works only with two states");
  return states;
}

struct RuleFields {
  std::optional<std::string> birth, survival, states;
};

// Cuts at slashes and before each b, s or g. A c starts a field only after a slash, since it is
// also a Hensel letter.
std::vector<std::string> split_rule_fields(std::string_view spelling) {
  std::vector<std::string> fields(1);
  for (const char letter : spelling) {
    const bool separator = letter == '/' || letter == '_';
    const bool label = letter == 'b' || letter == 's' || letter == 'g';
    if (separator || (label && !fields.back().empty())) fields.emplace_back();
    if (!separator) fields.back() += letter;
  }
  return fields;
}

// Labelled fields go where they say; the others fill survival, birth and states in that order.
std::optional<RuleFields> assign_rule_fields(std::string_view spelling) {
  RuleFields fields;
  std::vector<std::string> unlabelled;
  for (const std::string& field : split_rule_fields(spelling)) {
    std::optional<std::string>* slot = nullptr;
    if (field.starts_with('b')) slot = &fields.birth;
    if (field.starts_with('s')) slot = &fields.survival;
    if (field.starts_with('c') || field.starts_with('g')) slot = &fields.states;
    if (slot == nullptr) {
      unlabelled.push_back(field);
    } else if (slot->has_value()) {
      return std::nullopt;
    } else {
      *slot = field.substr(1);
    }
  }
  if (!fields.birth && !fields.survival && unlabelled.size() < 2) return std::nullopt;
  for (auto* slot : {&fields.survival, &fields.birth, &fields.states}) {
    if (slot->has_value() || unlabelled.empty()) continue;
    *slot = unlabelled.front();
    unlabelled.erase(unlabelled.begin());
  }
  return unlabelled.empty() ? std::optional(fields) : std::nullopt;
}

// Marks the squares that terms such as "2-a3" name, for one state of the centre. False if they
// are no such terms.
bool add_rule_terms(std::string_view text, std::string_view terms, unsigned centre,
                    Neighbourhood neighbourhood, std::bitset<512>& alive_next) {
  const unsigned neighbours = neighbour_bits(neighbourhood);
  const std::string_view all_terms = terms;
  while (!terms.empty()) {
    const int count = terms.front() - '0';
    if (count < 0 || count > 9) return false;
    if (count > std::popcount(neighbours)) {
      refuse_rule(text, fmt::format("counts {} neighbours, but a cell has only {}", count,
                                    std::popcount(neighbours)));
    }
    const std::size_t end = std::min(terms.find_first_of(decimal_digits, 1), terms.size());
    std::string_view letters = terms.substr(1, end - 1);
    terms.remove_prefix(end);
    const bool excluded = letters.starts_with('-') && letters.size() > 1;
    if (excluded) letters.remove_prefix(1);
    if (excluded && std::ranges::count(all_terms, '0' + count) > 1) {
      refuse_rule(
          text, fmt::format("both leaves letters out of {0} and repeats {0}; give each count once",
                            count));
    }
    if (!letters.empty() && neighbourhood != Neighbourhood::Moore) {
      refuse_rule(text, "is not supported; letters need all eight neighbours, not H or V");
    }
    if (const std::size_t bad = letters.find_first_not_of(hensel_letters(count));
        bad != std::string_view::npos) {
      if (hensel_letters(4).find(letters[bad]) == std::string::npos) return false;
      refuse_rule(text, fmt::format("has '{}', which is no arrangement of {} neighbours",
                                    letters[bad], count));
    }
    for (unsigned square = 0; square < 512; ++square) {
      if ((square & centre_bit) != centre || std::popcount(square & neighbours) != count) continue;
      const bool listed = letters.find(hensel_letter(square)) != std::string_view::npos;
      if (letters.empty() || listed != excluded) alive_next.set(square);
    }
  }
  return true;
}

}  // namespace

std::optional<Rule> parse_wolfram(std::string_view spelling, std::string_view text) {
  if (!spelling.starts_with('w')) return std::nullopt;
  const std::optional<unsigned> number = parse_number<unsigned>(spelling.substr(1));
  if (!number) return std::nullopt;
  if (*number > 254 || *number % 2 != 0)
    refuse_rule(text, "must have an even number from 0 to 254");
  return Rule(std::make_shared<LifeLike>(LifeLike::wolfram(*number)));
}

std::optional<Rule> parse_life_like(std::string_view spelling, std::string_view text) {
  if (spelling.find(',') != std::string::npos) return std::nullopt;
  auto neighbourhood = Neighbourhood::Moore;
  if (spelling.ends_with('h')) neighbourhood = Neighbourhood::Hexagonal;
  if (spelling.ends_with('v')) neighbourhood = Neighbourhood::VonNeumann;
  if (neighbourhood != Neighbourhood::Moore) spelling.remove_suffix(1);

  const std::optional<RuleFields> fields = assign_rule_fields(spelling);
  std::bitset<512> alive_next;
  if (!fields || !add_rule_terms(text, fields->birth.value_or(""), 0, neighbourhood, alive_next) ||
      !add_rule_terms(text, fields->survival.value_or(""), centre_bit, neighbourhood, alive_next)) {
    return std::nullopt;
  }

  const std::string count = fields->states.value_or("2");
  if (count.find_first_not_of(decimal_digits) != std::string::npos) return std::nullopt;
  return Rule(std::make_shared<LifeLike>(alive_next, checked_states(text, count, alive_next),
                                         neighbourhood));
}

std::optional<Rule> parse_map(std::string_view spelling, std::string_view text) {
  if (!spelling.starts_with("map") || lower_case(text.substr(0, 3)) != "map") return std::nullopt;
  for (const Neighbourhood neighbourhood :
       {Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann}) {
    const std::size_t length = map_digit_count(neighbourhood);
    const std::string_view table = text.substr(3, length);
    if (table.size() != length || table.find_first_not_of(map_digits) != std::string_view::npos)
      continue;
    std::string_view rest = text.substr(3 + length);
    if (rest.starts_with("==")) rest.remove_prefix(2);
    if (!rest.empty() && !(rest.starts_with('/') && parse_number<unsigned>(rest.substr(1))))
      continue;

    const std::string_view count = rest.empty() ? "2" : rest.substr(1);
    const int spelled_states = parse_number<int>(count).value_or(0);
    std::bitset<512> alive_next;
    for (unsigned square = 0; square < 512; ++square) {
      const unsigned place = place_in_map(square, neighbourhood, spelled_states);
      alive_next[square] = (map_digits.find(table[place / 6]) >> (5 - place % 6) & 1) != 0;
    }
    const int states = checked_states(text, count, alive_next);
    return Rule(std::make_shared<LifeLike>(
        LifeLike::map(alive_next, states, neighbourhood, map_name(table, states))));
  }
  refuse_rule(text, "is no MAP rule, which has 86, 22 or 6 characters of base 64 after MAP");
}

}  // namespace petri
