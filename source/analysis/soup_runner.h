#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/escaped_ships.h"
#include "analysis/objects.h"
#include "analysis/tally.h"
#include "engines/soup_plane/soup_plane.h"
#include "life/engine.h"

namespace petri::analysis {

// One thread's part in a search: runs soups until they settle, and counts what they leave. What
// comes of a soup never depends on those before it.
class SoupRunner {
 public:
  explicit SoupRunner(const Rule& rule)
      : finder_(rule, false),
        plane_(SoupPlane::runs(rule) ? std::make_unique<SoupPlane>(rule) : nullptr) {}

  // Throws Cancelled, with nothing counted.
  void count(const Pattern& soup, std::uint64_t number, const Checkpoint& checkpoint);

  const Tally& tally() const { return tally_; }
  // Those of the unsettled that were given up for their size, and not for their age.
  std::uint64_t overgrown() const { return overgrown_; }

 private:
  void begin(const Pattern& soup);
  void advance(std::int64_t generations, const Checkpoint& checkpoint);
  std::uint64_t population() {
    return plane_ ? plane_->population() + escaped_.population(generations_)
                  : engine_->stats().population.saturated();
  }
  Cells cells();
  // Whether the soup is these objects, so many generations after they were found, and nothing else.
  bool is_only(const std::vector<PlacedObject>& objects, std::int64_t generations);
  // Nothing unless they are proved to stay as they are for ever. It may advance the engine.
  std::optional<std::vector<PlacedObject>> lasting_objects(int reach, const Checkpoint& checkpoint);

  ObjectFinder finder_;
  // One of these holds the soup: an engine only if the rule reaches beyond one cell.
  std::unique_ptr<SoupPlane> plane_;
  std::unique_ptr<Engine> engine_;
  EscapedShips escaped_;          // From the plane.
  std::int64_t generations_ = 0;  // Of the present soup.
  Tally tally_;
  std::uint64_t overgrown_ = 0;
};

}  // namespace petri::analysis
