#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/shape.h"

namespace petri::analysis {

// Knows the common objects of Conway's Life in every phase and orientation. They keep their names
// under any other rule that they work in.
class ObjectNames {
 public:
  ObjectNames();

  // "beehive", or failing that "14-cell still life" or "period-3 oscillator".
  std::string name_of(const Cycle& object) const;

 private:
  using Key = std::pair<std::int64_t, Shape>;  // The period and the least of all its looks.
  static Key key_of(const Cycle& object);

  std::map<Key, std::string_view> names_;
};

}  // namespace petri::analysis
