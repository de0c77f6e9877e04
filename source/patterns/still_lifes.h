#pragma once

#include <span>
#include <string_view>

namespace petri {

struct NamedStillLife {
  std::string_view name;
  std::string_view picture;  // As picture() takes it.
};

// Those that soups often leave, and the classics have no room for.
std::span<const NamedStillLife> lesser_still_lifes();

}  // namespace petri
