#include "game/study/hunt_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "engines/catalogue.h"

namespace petri {
namespace {

// Soups that come to the same are counted together.
std::string fate_of_unsettled_soup(const Identity& identity) {
  if (identity.kind == PatternKind::Stabilises)
    return fmt::format("Ends with period {}", format_count(identity.period.value_or(1)));
  if (identity.kind == PatternKind::Dies) return "Dies late";
  const WorkingPart& part = identity.working_part;
  if (!part.cells.empty()) {
    const char* const plural = identity.kind == PatternKind::Unknown ? "s" : "";
    if (part.displacement == CellPoint{}) return fmt::format("Gun{}, p{}", plural, part.period);
    return fmt::format("{}{}, p{}, {}", identity.is_rake ? "Rake" : "Puffer", plural, part.period,
                       ship_speed(part.displacement, part.period));
  }
  if (identity.period) return fmt::format("Has period {}", format_count(*identity.period));
  return identity.grows_steadily ? "Grows steadily" : "Stays restless";
}

FindKind kind_of_object(const CensusEntry& entry) {
  if (entry.moves()) return FindKind::Ship;
  return entry.period > 1 ? FindKind::Oscillator : FindKind::StillLife;
}

}  // namespace

Identity identify_unsettled_soup(const World& soup, const Checkpoint& checkpoint, double effort) {
  Identity identity = identify(soup, checkpoint, effort);
  if (identity.kind != PatternKind::Stabilises) return identity;
  // Its period was too long for the search. By a later, even generation its ships have left.
  const std::uint64_t later = identity.generation.value_or(0).saturated() / 2 * 2 + 100;
  const World ash = advanced(soup, later, {engine_for_single_steps(soup.rule, {})}, checkpoint);
  identity.working_part = {later, restless_part(ash, checkpoint)};
  if (identity.working_part.cells.empty()) identity.working_part = {};
  return identity;
}

std::optional<std::uint64_t> HuntResults::next_to_identify() const {
  const auto next = std::ranges::upper_bound(census.unsettled_soups, last_identified);
  return next == census.unsettled_soups.end() ? std::nullopt : std::optional(*next);
}

std::uint64_t HuntResults::unidentified() const {
  std::uint64_t left = census.unsettled;
  for (const CensusEntry& entry : identified) left -= std::min(left, entry.count);
  return left;
}

void HuntResults::add_identity(std::uint64_t number, const Identity& identity) {
  last_identified = number;
  const std::string fate = fate_of_unsettled_soup(identity);
  const auto known = std::ranges::find(identified, fate, &CensusEntry::description);
  if (known != identified.end()) {
    ++known->count;
    return;
  }
  const WorkingPart& part = identity.working_part;
  identified.push_back({.description = fate,
                        .count = 1,
                        .example = part.cells.empty() ? soup(number).cells : part.cells,
                        .soup = number,
                        .generation = part.generation.saturated()});
}

std::vector<Find> HuntResults::finds(std::optional<FindKind> only) const {
  std::vector<Find> all;
  const auto add = [&](FindKind kind, const CensusEntry& entry) {
    if (only.value_or(kind) == kind) all.push_back({kind, entry});
  };
  for (const CensusEntry& entry : identified) add(FindKind::Unsettled, entry);
  for (const CensusEntry& entry : census.objects) add(kind_of_object(entry), entry);
  std::ranges::stable_sort(
      all, {}, [](const Find& find) { return std::tuple(find.kind, find.entry.count); });
  return all;
}

std::string HuntResults::table() const {
  std::string text = fmt::format("{} ({}) of {} with seed {}\n", counted_noun(soups, "soup"),
                                 style.text(), rule.name(), seed) +
                     table_of_soups(census);
  for (const CensusEntry& entry : identified) {
    text += fmt::format("{}: {}, such as soup {}\n", entry.description,
                        counted_noun(entry.count, "soup"), entry.soup);
  }
  return text;
}

}  // namespace petri
