#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "life/hensel.h"
#include "life/named_rules.h"
#include "life/rule.h"

namespace petri {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

[[noreturn]] void refuse_rule(std::string_view text, std::string_view cause) {
  throw Error(fmt::format("rule '{}' {}", text.substr(0, 80), cause));
}

[[noreturn]] void refuse_unsupported_rule(std::string_view text) {
  refuse_rule(text,
              "is not supported; Petri runs Life-like (B36/S23), Generations (B2/S/C3), "
              "isotropic (B2-a/S12) and Wolfram (W22) rules, but no rule tables, MAP rules or "
              "Larger than Life");
}

// Names match whatever their case, spaces and punctuation.
std::string name_key(std::string_view name) {
  std::string key;
  for (const char letter : lower_case(name)) {
    if (letter == '&') {
      key += "and";
    } else if (std::string_view(" '-_").find(letter) == std::string_view::npos) {
      key += letter;
    }
  }
  return key;
}

std::string_view spelling_for(std::string_view text) {
  const std::string key = name_key(text);
  if (key == "conway" || key == "conwayslife") return "B3/S23";
  for (const NamedRule& named : named_rules()) {
    if (name_key(named.name) == key) return named.rule;
  }
  return text;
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

// Marks the squares that terms such as "2-a3" name, for one state of the centre.
void add_rule_terms(std::string_view text, std::string_view terms, unsigned centre,
                    Neighbourhood neighbourhood, std::bitset<512>& alive_next) {
  const unsigned neighbours = neighbour_bits(neighbourhood);
  const std::string_view all_terms = terms;
  while (!terms.empty()) {
    const int count = terms.front() - '0';
    if (count < 0 || count > 9) refuse_unsupported_rule(text);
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
      if (hensel_letters(4).find(letters[bad]) == std::string::npos) refuse_unsupported_rule(text);
      refuse_rule(text, fmt::format("has '{}', which is no arrangement of {} neighbours",
                                    letters[bad], count));
    }
    for (unsigned square = 0; square < 512; ++square) {
      if ((square & centre_bit) != centre || std::popcount(square & neighbours) != count) continue;
      const bool listed = letters.find(hensel_letter(square)) != std::string_view::npos;
      if (letters.empty() || listed != excluded) alive_next.set(square);
    }
  }
}

}  // namespace

Rule Rule::parse(std::string_view text) {
  text = trimmed(text);
  std::string spelling = lower_case(spelling_for(text));
  std::erase(spelling, ' ');
  if (spelling.find(',') != std::string::npos) refuse_unsupported_rule(text);
  if (spelling.starts_with('w')) {
    const std::optional<unsigned> number = parse_number<unsigned>(spelling.substr(1));
    if (!number) refuse_unsupported_rule(text);
    if (*number > 254 || *number % 2 != 0)
      refuse_rule(text, "must have an even number from 0 to 254");
    return wolfram(*number);
  }
  auto neighbourhood = Neighbourhood::Moore;
  if (spelling.ends_with('h')) neighbourhood = Neighbourhood::Hexagonal;
  if (spelling.ends_with('v')) neighbourhood = Neighbourhood::VonNeumann;
  if (neighbourhood != Neighbourhood::Moore) spelling.pop_back();

  const std::optional<RuleFields> fields = assign_rule_fields(spelling);
  if (!fields) refuse_unsupported_rule(text);
  std::bitset<512> alive_next;
  add_rule_terms(text, fields->birth.value_or(""), 0, neighbourhood, alive_next);
  add_rule_terms(text, fields->survival.value_or(""), centre_bit, neighbourhood, alive_next);

  const std::string count = fields->states.value_or("2");
  if (count.find_first_not_of(decimal_digits) != std::string::npos) refuse_unsupported_rule(text);
  const int states = parse_number<int>(count).value_or(0);
  if (states < 2 || states > 256) refuse_rule(text, "must have 2 to 256 states");
  if (states > 2 && alive_next[0]) {
    refuse_rule(text, "is not supported; B0 works only with two states");
  }
  return {alive_next, states, neighbourhood};
}

}  // namespace petri
