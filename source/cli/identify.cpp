#include <fmt/format.h>
#include <optional>

#include "analysis/analysis.h"
#include "cli/json.h"
#include "cli/subcommands.h"
#include "formats/pattern_file.h"

namespace petri {
namespace {

Json identity_json(const Identity& identity) {
  const std::optional<CellPoint>& moved = identity.displacement;
  return Json::object({{"kind", kind_name(identity.kind)},
                       {"period", identity.period},
                       {"dx", moved ? Json(moved->x) : Json()},
                       {"dy", moved ? Json(moved->y) : Json()},
                       {"generation", identity.generation}});
}

}  // namespace

void execute(const IdentifyArguments& arguments, Console& console) {
  ReadOptions options{.checkpoint = console.working("reading")};
  if (arguments.rules_folder) options.rules.folders = {*arguments.rules_folder};
  LoadedPattern loaded = load_pattern(arguments.file, options);
  console.warn(loaded.warnings);
  if (loaded.world.rule.as<MarkedRule>() != nullptr)
    console.warn(fmt::format("{}: {}", arguments.file, remove_marks(loaded.world)));
  const Identity identity = identify(loaded.world, console.working("identifying"));
  console.print((arguments.json ? identity_json(identity).text() : describe(identity)) + "\n");
}

}  // namespace petri
