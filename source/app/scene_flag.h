#pragma once

#include <optional>
#include <string>

namespace petri {

struct Scene;

// What --scene names, or null without it. Throws a UsageError that lists the scenes.
const Scene* scene_of_flag(const std::optional<std::string>& name);

}  // namespace petri
