#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "analysis/analysis.h"
#include "base/text.h"

namespace petri {
namespace {

std::string compass_direction(CellPoint way) {
  const std::string_view down = way.y == 0 ? "" : way.y < 0 ? "north" : "south";
  const std::string_view across = way.x == 0 ? "" : way.x < 0 ? "west" : "east";
  return fmt::format("{}{}{}", down, down.empty() || across.empty() ? "" : "-", across);
}

std::string escape_clause(std::uint64_t ships) {
  if (ships == 0) return "";
  return " and " + counted_noun(ships, "escaping ship");
}

}  // namespace

std::string ship_speed(CellPoint way, std::uint64_t period) {
  const std::uint64_t major = std::max(std::abs(way.x), std::abs(way.y));
  const std::uint64_t minor = std::min(std::abs(way.x), std::abs(way.y));
  if (minor != 0 && minor != major) return fmt::format("({},{})c/{}", major, minor, period);
  const std::uint64_t common = std::gcd(major, period);
  return fmt::format("{}c{}", major == common ? "" : std::to_string(major / common),
                     period == common ? "" : fmt::format("/{}", period / common));
}

std::string_view kind_name(PatternKind kind) {
  constexpr std::array<std::string_view, 8> names = {
      "still life", "oscillator", "spaceship", "gun", "puffer", "dies", "stabilises", "unknown"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string describe(const Identity& identity) {
  const std::uint64_t period = identity.period.value_or(1);
  const CellPoint way = identity.displacement.value_or(CellPoint{});
  const std::string generation = format_count(identity.generation.value_or(0));
  const auto moving = [&](std::string_view what) {
    return fmt::format("{} of period {}, moving {} at {}", what, format_count(period),
                       compass_direction(way), ship_speed(way, period));
  };
  switch (identity.kind) {
    case PatternKind::StillLife:
      return "Still life";
    case PatternKind::Oscillator:
      return fmt::format("Oscillator of period {}", format_count(period));
    case PatternKind::Spaceship:
      return moving("Spaceship");
    case PatternKind::Gun:
      return fmt::format("Gun of period {}", format_count(period));
    case PatternKind::Puffer:
      return moving(identity.is_rake ? "Rake" : "Puffer");
    case PatternKind::Dies:
      return identity.generations_run == 0 ? "Empty" : "Dies at generation " + generation;
    case PatternKind::Stabilises:
      return fmt::format("Stabilises at generation {} with period {}{}", generation,
                         format_count(period), escape_clause(identity.escaping_ships));
    case PatternKind::Unknown:
      break;
  }
  if (identity.grows_steadily) return "Grows steadily, but is no single gun or puffer";
  if (identity.generations_run == 0) return "Too large to identify; select a part";
  return fmt::format("Not settled after {} generations", format_count(identity.generations_run));
}

std::string particulars(const Identity& identity) {
  std::string text;
  if (identity.name) text += fmt::format("Name: {}\n", *identity.name);
  text += fmt::format("Population: {}\n", format_count(identity.population));
  if (identity.apgcode) text += fmt::format("Apgcode: {}\n", *identity.apgcode);
  if (!identity.bounds.empty())
    text += fmt::format("Bounds: {}x{}\n", identity.bounds.width, identity.bounds.height);
  if (identity.kind != PatternKind::StillLife) {
    if (identity.heat) text += fmt::format("Heat: {:.2f}\n", *identity.heat);
    if (identity.volatility) text += fmt::format("Volatility: {:.2f}\n", *identity.volatility);
  }
  if (const std::optional<RuleRange>& range = identity.rules)
    text += fmt::format("Least rule: {}\nGreatest rule: {}\n", range->least, range->greatest);
  if (const std::optional<RuleRange>& range = identity.totalistic_rules;
      range && range != identity.rules)
    text += fmt::format("No letters: {} to {}\n", range->least, range->greatest);
  return text;
}

}  // namespace petri
