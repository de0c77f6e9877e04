#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game/study/hunt_results.h"

namespace petri {

struct KeptHunt {
  std::string path;
  Rule rule;
  SoupStyle style;
  std::uint64_t soups = 0;
  std::size_t kinds = 0;
};

// Each hunt is a TOML file in the folder `hunts` of the state folder. Without a state folder,
// nothing is kept.
class KeptHunts {
 public:
  explicit KeptHunts(std::string state_folder) : state_folder_(std::move(state_folder)) {}

  // Those of one rule, or all, the last written first. A file that cannot be read is left out and
  // left alone, and adds a line to `warnings`.
  std::vector<KeptHunt> list(const std::optional<Rule>& rule,
                             std::vector<std::string>& warnings) const;
  // Throws an Error that names the file.
  static HuntResults read(const std::string& path);
  // Two games that go on with one hunt run the same soups, so the file keeps whichever is further.
  // Throws an Error.
  void write(const HuntResults& results) const;

 private:
  std::string folder() const { return state_folder_ + "/hunts"; }

  std::string state_folder_;
};

}  // namespace petri
