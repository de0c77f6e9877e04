#pragma once

#include <span>
#include <string_view>

namespace petri {

// One of the files in scripts/, which are built into the program.
struct ShippedScript {
  std::string_view name;     // Such as "phases.lua".
  std::string_view purpose;  // Its first line.
  std::string_view text;
};

std::span<const ShippedScript> shipped_scripts();

}  // namespace petri
