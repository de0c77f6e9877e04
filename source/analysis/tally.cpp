#include "analysis/tally.h"

#include <fmt/format.h>
#include <algorithm>
#include <cstdint>

#include "analysis/apgcode.h"
#include "analysis/object_names.h"

namespace petri::analysis {
namespace {

std::string description_of(const Cycle& object) {
  if (object.moves()) return fmt::format("period-{} spaceship", object.period());
  if (object.period() > 1) return fmt::format("period-{} oscillator", object.period());
  return fmt::format("{}-cell still life", object.cells_at(0, {}).size());
}

}  // namespace

void require_countable(const Rule& rule) {
  if (rule.grid() == Grid::Triangular)
    throw Error("a census cannot tell objects apart on a triangular grid");
}

void Tally::add(const ObjectFinder& finder, const PlacedObject& object, std::uint64_t soup,
                std::uint64_t generation) {
  const Cycle& cycle = *object.cycle;
  CensusEntry*& entry = by_cycle_[&cycle];
  if (entry == nullptr) {
    const World first{.rule = finder.rule(),
                      .generation = finder.starts_at_odd_generation() ? 1U : 0U,
                      .cells = pattern_of(cycle.cells_at(0, object.corner))};
    CanonicalCode code(first, cycle.period(), cycle.moves());
    for (std::int64_t phase = 0; phase < cycle.period(); ++phase)
      code.add_phase(cycle.cells_at(phase, {}), (first.generation + phase).is_odd());
    entry = &by_code_[code.text()];
    if (entry->count == 0) {
      *entry = {.code = code.text(),
                .description = description_of(cycle),
                .period = static_cast<std::uint64_t>(cycle.period()),
                .displacement = code.usual_way(cycle.displacement),
                .example = first.cells,
                .soup = soup,
                .generation = generation};
      if (finder.rule().states() == 2) {
        entry->apgcode = code.text();
        entry->name = name_of_apgcode(code.text());
      }
    }
  }
  ++entry->count;
}

void Tally::add_unsettled(std::uint64_t soup) {
  add({.unsettled = 1, .unsettled_soups = {soup}});
}

void Tally::add(const Census& other) {
  for (const CensusEntry& theirs : other.objects) {
    CensusEntry& ours = by_code_[theirs.code];
    const std::uint64_t count = ours.count + theirs.count;
    if (ours.count == 0 || theirs.soup < ours.soup) ours = theirs;
    ours.count = count;
  }
  unsettled_.unsettled += other.unsettled;
  std::vector<std::uint64_t>& soups = unsettled_.unsettled_soups;
  soups.insert(soups.end(), other.unsettled_soups.begin(), other.unsettled_soups.end());
  std::ranges::sort(soups);
  soups.resize(std::min(soups.size(), Census::max_unsettled_soups));
}

Census Tally::census() const {
  Census counted = unsettled_;
  counted.objects.reserve(by_code_.size());
  for (const auto& [code, entry] : by_code_) counted.objects.push_back(entry);
  std::ranges::stable_sort(counted.objects, std::greater(), &CensusEntry::count);
  return counted;
}

}  // namespace petri::analysis
