#include "analysis/object_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>

#include "analysis/apgcode.h"
#include "base/text.h"
#include "engines/catalogue.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "patterns/classics.h"
#include "patterns/still_lifes.h"

namespace petri::analysis {
namespace {

using Names = std::map<std::string, std::string>;

Names names_with_period(std::int64_t period) {
  Names names;
  const auto add = [&](std::string_view name, const Pattern& cells) {
    std::string& added = names[apgcode_of({.cells = cells}, period, {}).value()] = name;
    added.front() = static_cast<char>(std::toupper(added.front()));
  };
  if (period == 30) {  // The library's has a fishhook, which soups seldom supply.
    names = {{"xp30_w33z8kqrqk8zzzx33", "Trans-queen bee shuttle"},
             {"xp30_w33z8kqrqk8zzzw33", "Cis-queen bee shuttle"}};
  }
  for (const NamedStillLife& object : lesser_still_lifes()) {
    if (period == 1) add(object.name, picture(object.picture));
  }
  for (const ClassicPattern& classic : classic_patterns()) {
    if (classic.repeats() && classic.generations == period)
      add(classic.name, classic_named(classic.name));
  }
  return names;
}

bool is_turned_copy(const Pattern& cells, const Pattern& other) {
  for (int way = 0; way < 8 && cells.population() == other.population(); ++way) {
    const Orientation orientation{(way & 1) != 0, (way & 2) != 0, (way & 4) != 0};
    if (reoriented(other, orientation).moved_to({}) == cells.moved_to({})) return true;
  }
  return false;
}

}  // namespace

std::optional<std::string> name_of_apgcode(const std::string& apgcode) {
  const std::int64_t period =
      apgcode.starts_with("xs")
          ? 1
          : parse_number<std::int64_t>(apgcode.substr(2, apgcode.find('_') - 2)).value_or(0);
  static std::mutex mutex;
  static std::map<std::int64_t, Names> by_period;
  const std::scoped_lock lock(mutex);
  if (!by_period.contains(period)) by_period[period] = names_with_period(period);
  const auto known = by_period[period].find(apgcode);
  return known != by_period[period].end() ? std::optional(known->second) : std::nullopt;
}

std::optional<std::string> name_of_pattern(const World& world, const Identity& identity) {
  if (world.rule != Rule() || !(identity.grows_steadily || identity.generation))
    return std::nullopt;
  const BigCount generations =
      identity.generation ? *identity.generation - world.generation : identity.period.value_or(0);
  const ClassicKind kind = identity.generation                 ? ClassicKind::Methuselah
                           : identity.kind == PatternKind::Gun ? ClassicKind::Gun
                                                               : ClassicKind::Puffer;
  for (const ClassicPattern& classic : classic_patterns()) {
    if (classic.kind != kind || generations != static_cast<std::uint64_t>(classic.generations))
      continue;
    const auto engine = make_engine({.cells = classic_named(classic.name)},
                                    {engine_for_single_steps(world.rule, Topology::plane())});
    const int phases = identity.generation ? 1 : std::min(8 * classic.generations, 1500);
    for (int phase = 0; phase < phases; ++phase, engine->advance(1, {})) {
      if (engine->stats().population == world.cells.population() &&
          is_turned_copy(world.cells, engine->snapshot().cells)) {
        return std::string(classic.name);
      }
    }
  }
  return std::nullopt;
}

}  // namespace petri::analysis
