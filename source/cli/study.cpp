#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"
#include "analysis/soup_search.h"
#include "cli/board_request.h"
#include "cli/json.h"
#include "cli/subcommands.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

World world_to_study(const BoardArguments& board, Console& console) {
  const BoardRequest request(board, console.working("reading"), FileMarks::Dropped,
                             BoardRequest::Needs::CellsInMemory);
  console.warn(request.warnings());
  return request.without_window().world.in_memory();
}

Json identity_json(const Identity& identity) {
  const std::optional<CellPoint>& moved = identity.displacement;
  return Json::object({{"kind", kind_name(identity.kind)},
                       {"period", identity.period},
                       {"dx", moved ? Json(moved->x) : Json()},
                       {"dy", moved ? Json(moved->y) : Json()},
                       {"generation", identity.generation},
                       {"apgcode", identity.apgcode},
                       {"name", identity.name},
                       {"population", identity.population}});
}

struct CensusReport {
  std::string rule;
  Census counted;
  double seconds = 0;
  // Of a search.
  std::optional<std::uint64_t> soups;
  std::optional<std::uint64_t> seed;
  std::optional<std::string> explosion;
};

Json census_json(const CensusReport& report) {
  std::vector<Json> objects;
  for (const CensusEntry& entry : report.counted.objects) {
    const CellRect place = entry.example.bounds();
    objects.push_back(
        Json::object({{"apgcode", entry.apgcode},
                      {"name", entry.name},
                      {"count", entry.count},
                      {"sample", report.soups ? Json(entry.soup)
                                              : Json::object({{"x", place.x}, {"y", place.y}})}}));
  }
  return Json::object(
      {{"rule", report.rule},
       {"soups", report.soups},
       {"seed", report.seed},
       {"seconds", report.seconds},
       {"explosive", report.soups ? Json::boolean(report.explosion.has_value()) : Json()},
       {"unsettled", report.counted.unsettled},
       {"objects", Json::array(objects)}});
}

std::string search_text(const CensusReport& report, const CensusArguments& arguments) {
  const Census& counted = report.counted;
  const std::uint64_t soups = report.soups.value_or(0);
  std::string text = counted.objects.empty() ? "" : table_of_soups(counted) + "\n";
  text += fmt::format("{} of {} with seed {} left {}; {} never settled ({} a second).\n",
                      counted_noun(soups, "soup"), report.rule, report.seed.value_or(0),
                      counted_noun(counted.total(), "object"), format_count(counted.unsettled),
                      counted_noun(static_cast<std::uint64_t>(
                                       std::llround(static_cast<double>(soups) / report.seconds)),
                                   "soup"));
  if (report.explosion) {
    const bool gave_up = !arguments.keep_going && soups < arguments.soups;
    text += fmt::format("{}{}.\n", *report.explosion,
                        gave_up ? ", so the search gave up. Add --keep-going to run them all" : "");
  }
  if (counted.objects.empty()) return text;
  return text + fmt::format("To watch one: petri --seed {} --soup {}{}\n", report.seed.value_or(0),
                            counted.objects.back().soup,
                            arguments.board.rule ? ", with the same --rule" : "");
}

void search_soups(const CensusArguments& arguments, std::uint64_t soups, Console& console) {
  constexpr double patience_seconds = 0.3;
  const BoardArguments& board = arguments.board;
  const Rule rule = without_marks(board.rule ? board.rule->rule : Rule());
  console.warn(board.rule_warnings);
  const std::uint64_t seed = board.seed ? *board.seed : Soup::random_seed();
  const EngineOptions options = board.engine_options();
  if (const auto shortage = board.shortage_of_threads(options)) console.warn(*shortage);
  const Stopwatch stopwatch;
  SoupSearch search(rule, seed, options.workers);
  const Checkpoint searching = console.working("searching");
  search.run_until(soups, searching, patience_seconds);
  const bool gave_up = search.explosion() && !arguments.keep_going;
  if (search.explosion() && !gave_up) search.run_until(soups, searching, patience_seconds);
  const CensusReport report{rule.name(), search.census(),   stopwatch.seconds(), search.soups(),
                            seed,        search.explosion()};
  console.print(arguments.json ? census_json(report).text() + "\n"
                               : search_text(report, arguments));
  if (search.soups() < soups && !gave_up)
    throw Interrupted(fmt::format("interrupted after {}", counted_noun(search.soups(), "soup")));
}

}  // namespace

void execute(const IdentifyArguments& arguments, Console& console) {
  const World world = world_to_study(arguments.board, console);
  const Identity identity = identify(world, console.working("identifying"));
  console.print(arguments.json ? identity_json(identity).text() + "\n"
                               : describe(identity) + "\n" + particulars(identity));
}

void execute(const CensusArguments& arguments, Console& console) {
  if (arguments.soups) return search_soups(arguments, *arguments.soups, console);
  const World world = world_to_study(arguments.board, console);
  const Stopwatch stopwatch;
  const Census counted = census(world, console.working("counting"));
  const CensusReport report{full_rule_name(world.rule, world.topology), counted,
                            stopwatch.seconds()};
  console.print(arguments.json ? census_json(report).text() + "\n" : table_of_places(counted));
}

}  // namespace petri
