#include "app/scene_flag.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "cli/arguments.h"
#include "formats/spoken_list.h"
#include "game/modes/scenes.h"

namespace petri {

const Scene* scene_of_flag(const std::optional<std::string>& name) {
  if (!name) return nullptr;
  if (const Scene* const scene = find_scene(*name)) return scene;
  std::vector<std::string> names(scenes().size());
  std::ranges::transform(scenes(), names.begin(), &Scene::name);
  throw UsageError(fmt::format("--scene: expected {}, not '{}'", spoken_list(names, "or"), *name));
}

}  // namespace petri
