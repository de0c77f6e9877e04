#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace petri {

struct Script {
  std::string path;  // For one of Petri's own, only its name.
  std::string purpose;
  std::optional<std::string_view> shipped_text;

  // "tile.lua".
  std::string name() const;
};

// Its purpose is the first paragraph of the comment that it begins with, if there is one to read.
Script script_at(const std::string& path);

// Those in the folder, by name, and then Petri's own. None where scripts cannot run.
std::vector<Script> scripts_to_offer(const std::string& folder);

// Whether its name or purpose, or the words "run script", have every word of `query`.
bool script_matches(const Script& script, std::string_view query);

}  // namespace petri
