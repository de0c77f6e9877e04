#include <fmt/format.h>

#include <string>
#include <vector>

#include "analysis/stress/stress_test.h"
#include "base/text.h"
#include "cli/json.h"
#include "cli/subcommands.h"

namespace petri {
namespace {

StressPlan plan_of(const StressArguments& arguments) {
  BoardArguments board = arguments.board;
  if (board.is_on_device()) board.threads = board.threads.value_or(1);
  return {.size = board.size,
          .fill_percent = arguments.fill_percent,
          .seconds = arguments.seconds.value_or(StressPlan().seconds),
          .engine = board.engine_options()};
}

std::string stress_json(const StressResult& result) {
  std::vector<Json> faults;
  faults.reserve(result.faults.size());
  for (const StressFault& fault : result.faults) {
    faults.push_back(Json::object({{"seconds", fault.seconds},
                                   {"generation", fault.generation},
                                   {"cells", fault.cells},
                                   {"x", fault.place.x},
                                   {"y", fault.place.y}}));
  }
  const Json json =
      Json::object({{"engine", result.engine},
                    {"device", result.device.value_or(result.cpu)},
                    {"width", result.size.width},
                    {"height", result.size.height},
                    {"threads", result.threads},
                    {"seconds", result.seconds},
                    {"generations", result.generations},
                    {"updates_per_second", result.updates_per_second},
                    {"checks", result.checks},
                    {"errors", result.wrong_cells},
                    {"samples", Json::array({result.samples.begin(), result.samples.end()})},
                    {"faults", Json::array(faults)}});
  return json.text() + "\n";
}

}  // namespace

std::string stress_status(const StressResult& result, bool is_ending) {
  std::string left = is_ending ? "the last check" : stress_time_left(result);
  if (result.samples.empty()) return left;
  return fmt::format("{} a second, {}, {}", spoken_rate(result.samples.back()), left,
                     lower_case(stress_verdict(result)));
}

void execute(const StressArguments& arguments, Console& console) {
  const StressPlan plan = plan_of(arguments);
  if (const auto shortage = arguments.board.shortage_of_threads(plan.engine))
    console.warn(*shortage);
  StressTest test(plan, console.working("filling the board"));
  if (!test.fills_threads()) {
    console.warn(fmt::format("a board this small cannot keep {} threads busy; try a larger one",
                             plan.engine.workers.threads()));
  }
  test.run(Checkpoint([&](double done) {
    if (console.interrupted()) test.end_early();
    console.show_status(
        [&](int) { return stress_status(test.result(1), done >= 1 || console.interrupted()); });
    return !console.interrupted_again();
  }));

  const StressResult result = test.result();
  console.print(arguments.json ? stress_json(result) : stress_text(result));
  if (!result.faults.empty()) throw Error("the test failed: " + fault_text(result.faults.front()));
  if (result.has_failed()) throw Error("the test failed: " + result.failure);
  if (console.interrupted())
    throw Interrupted("interrupted after " + spoken_duration(result.seconds));
}

}  // namespace petri
