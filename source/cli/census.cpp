#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/soup_search.h"
#include "cli/board_request.h"
#include "cli/json.h"
#include "cli/subcommands.h"
#include "life/rules/investigator.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

struct CensusReport {
  std::string rule;
  Census counted;
  double seconds = 0;
  // Of a search.
  std::optional<std::uint64_t> soups;
  std::optional<std::uint64_t> seed;
  std::optional<std::string> explosion;
  SoupStyle style;
};

Json census_json(const CensusReport& report) {
  std::vector<Json> objects;
  for (const CensusEntry& entry : report.counted.objects) {
    const CellRect place = entry.example.bounds();
    objects.push_back(
        Json::object({{"apgcode", entry.apgcode},
                      {"name", entry.name},
                      {"count", entry.count},
                      {"period", entry.period},
                      {"dx", entry.displacement.x},
                      {"dy", entry.displacement.y},
                      {"sample", report.soups ? Json(entry.soup)
                                              : Json::object({{"x", place.x}, {"y", place.y}})}}));
  }
  const std::vector<std::uint64_t>& unsettled = report.counted.unsettled_soups;
  return Json::object(
      {{"rule", report.rule},
       {"soups", report.soups},
       {"seed", report.seed},
       {"symmetry", report.soups ? Json(report.style.symmetry.name) : Json()},
       {"seconds", report.seconds},
       {"explosive", report.soups ? Json::boolean(report.explosion.has_value()) : Json()},
       {"unsettled", report.counted.unsettled},
       {"unsettled_samples",
        report.soups ? Json::array(std::vector<Json>(unsettled.begin(), unsettled.end())) : Json()},
       {"objects", Json::array(objects)}});
}

// Those that --soup needs to make the same cells.
std::string style_flags(const BoardArguments& board) {
  std::string flags;
  if (board.symmetry) flags += fmt::format(" --symmetry {}", board.symmetry->name);
  if (board.soup_size)
    flags += fmt::format(" --soup-size {}x{}", board.soup_size->width, board.soup_size->height);
  if (board.soup_density) flags += fmt::format(" --density {}", *board.soup_density);
  return flags;
}

std::string unsettled_line(const Census& counted) {
  constexpr std::size_t most_shown = 10;
  std::vector<std::uint64_t> shown = counted.unsettled_soups;
  if (shown.empty()) return "";
  shown.resize(std::min(shown.size(), most_shown));
  return fmt::format("Never settled: soup{} {}{}.\n", shown.size() > 1 ? "s" : "",
                     fmt::join(shown, ", "), counted.unsettled > most_shown ? " and more" : "");
}

std::string search_text(const CensusReport& report, const CensusArguments& arguments) {
  const Census& counted = report.counted;
  const std::uint64_t soups = report.soups.value_or(0);
  std::string text = counted.objects.empty() ? "" : table_of_soups(counted) + "\n";
  text += fmt::format("{}{} of {} with seed {} left {}; {} never settled ({} a second).\n",
                      counted_noun(soups, "soup"),
                      report.style == SoupStyle() ? "" : fmt::format(" ({})", report.style.text()),
                      report.rule, report.seed.value_or(0), counted_noun(counted.total(), "object"),
                      format_count(counted.unsettled),
                      counted_noun(static_cast<std::uint64_t>(
                                       std::llround(static_cast<double>(soups) / report.seconds)),
                                   "soup"));
  text += unsettled_line(counted);
  if (report.explosion) {
    const bool gave_up = !arguments.keep_going && soups < arguments.soups;
    text += fmt::format("{}{}.\n", *report.explosion,
                        gave_up ? ", so the search gave up. Add --keep-going to run them all" : "");
  }
  if (counted.objects.empty()) return text;
  return text + fmt::format("To watch one: petri --seed {} --soup {}{}{}\n",
                            report.seed.value_or(0), counted.objects.back().soup,
                            style_flags(arguments.board),
                            arguments.board.rule ? ", with the same --rule" : "");
}

void search_soups(const CensusArguments& arguments, std::uint64_t soups, Console& console) {
  constexpr double patience_seconds = 0.3;
  const BoardArguments& board = arguments.board;
  const Rule rule = without_investigator(without_marks(board.rule ? board.rule->rule : Rule()));
  console.warn(board.rule_warnings);
  const std::uint64_t seed = board.seed ? *board.seed : Soup::random_seed();
  const EngineOptions options = board.engine_options();
  if (const auto shortage = board.shortage_of_threads(options)) console.warn(*shortage);
  const Stopwatch stopwatch;
  SoupSearch search(rule, seed, options.workers, board.soup_style());
  const Checkpoint searching = console.working("searching");
  search.run_until(soups, searching, patience_seconds);
  const bool gave_up = search.explosion() && !arguments.keep_going;
  if (search.explosion() && !gave_up) search.run_until(soups, searching, patience_seconds);
  const CensusReport report{rule.name(), search.census(),    stopwatch.seconds(), search.soups(),
                            seed,        search.explosion(), board.soup_style()};
  console.print(arguments.json ? census_json(report).text() + "\n"
                               : search_text(report, arguments));
  if (search.soups() < soups && !gave_up)
    throw Interrupted(fmt::format("interrupted after {}", counted_noun(search.soups(), "soup")));
}

}  // namespace

void execute(const CensusArguments& arguments, Console& console) {
  if (arguments.soups) return search_soups(arguments, *arguments.soups, console);
  std::vector<std::string> warnings;
  const World world = world_to_study(arguments.board, console.working("reading"), warnings);
  console.warn(warnings);
  const Stopwatch stopwatch;
  const Census counted = census(world, console.working("counting"));
  const CensusReport report{full_rule_name(world.rule, world.topology), counted,
                            stopwatch.seconds()};
  console.print(arguments.json ? census_json(report).text() + "\n" : table_of_places(counted));
}

}  // namespace petri
