#include "analysis/census.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "analysis/separation.h"
#include "analysis/tally.h"
#include "base/error.h"
#include "base/text.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

// `sample` gives the last column but one.
std::string census_table(const Census& counted, const std::string& sample_heading,
                         std::string (*sample)(const CensusEntry&)) {
  if (counted.objects.empty()) return "No objects\n";
  using Row = std::array<std::string, 5>;
  std::vector<Row> rows{{"count", "share", "object", sample_heading, "apgcode"}};
  const auto total = static_cast<double>(counted.total());
  for (const CensusEntry& entry : counted.objects) {
    const double percent = 100 * static_cast<double>(entry.count) / total;
    rows.push_back({format_count(entry.count),
                    percent < 0.005 ? "<0.01%" : fmt::format("{:.2f}%", percent), entry.label(),
                    sample(entry), entry.apgcode.value_or("-")});
  }
  std::array<std::size_t, 4> widths{};
  for (const Row& row : rows) {
    for (std::size_t at = 0; at < widths.size(); ++at)
      widths[at] = std::max(widths[at], row[at].size());
  }
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:>{}}  {:>{}}  {:<{}}  {:>{}}  {}\n", row[0], widths[0], row[1],
                        widths[1], row[2], widths[2], row[3], widths[3], row[4]);
  }
  return text;
}

}  // namespace

std::uint64_t Census::total() const {
  std::uint64_t sum = 0;
  for (const CensusEntry& entry : objects) sum += entry.count;
  return sum;
}

Census census(const World& world, const Checkpoint& checkpoint) {
  analysis::require_countable(world.rule);
  constexpr std::uint64_t max_cells = 10'000'000;
  if (world.cells.population() > max_cells) {
    throw Error(fmt::format("a census takes at most {} cells, and these are {}; select a part",
                            format_count(max_cells), format_count(world.cells.population())));
  }
  analysis::ObjectFinder finder(world.rule, world.generation.is_odd());
  const analysis::Separation found = analysis::separate(finder, world, checkpoint);
  analysis::Tally tally;
  for (analysis::PlacedObject object : found.objects) {
    if (world.topology.is_plain_torus())
      object.corner = world.topology.fold(object.corner).value_or(object.corner);
    tally.add(finder, object);
  }
  Census counted = tally.census();
  counted.unsettled = found.unsettled.size();
  return counted;
}

Pattern restless_part(const World& world, const Checkpoint& checkpoint) {
  analysis::ObjectFinder finder(world.rule, world.generation.is_odd());
  const auto [objects, groups] = analysis::separate(finder, world, checkpoint);
  if (groups.empty()) {
    const auto slowest = std::ranges::max_element(
        objects, {}, [](const analysis::PlacedObject& object) { return object.cycle->period(); });
    return objects.empty() ? Pattern() : analysis::pattern_of(analysis::cells_of({*slowest}, 0));
  }
  // In some phases it is in pieces, and needs neighbours that repeat without it.
  CellRect area =
      analysis::bounds_of(*std::ranges::max_element(groups, {}, &analysis::Cells::size));
  for (const analysis::Cells& group : groups) {
    const CellRect bounds = analysis::bounds_of(group);
    if (!area.grown(2 * analysis::working_margin).intersected(bounds).empty())
      area = area.united(bounds);
  }
  return cropped(world.cells, area.grown(analysis::working_margin));
}

std::string table_of_places(const Census& counted) {
  return census_table(counted, "one at",
                      [](const CensusEntry& entry) {
                        return fmt::format("{},{}", entry.example.bounds().x,
                                           entry.example.bounds().y);
                      }) +
         (counted.unsettled > 0
              ? fmt::format("Still changing: {}\n", counted_noun(counted.unsettled, "group"))
              : "");
}

std::string table_of_soups(const Census& counted) {
  return census_table(counted, "soup",
                      [](const CensusEntry& entry) { return std::to_string(entry.soup); });
}

}  // namespace petri
