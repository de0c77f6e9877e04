#pragma once

#include <string>
#include <string_view>

#include "game/host_traits.h"

namespace petri {

// For any text that may hold a path, such as an Error's. In a folder that the player does not know
// of, a file goes by its name alone, and the folder, or a file that Petri named, by what it is.
std::string without_unseen_folders(std::string_view text, const HostTraits& traits);

}  // namespace petri
