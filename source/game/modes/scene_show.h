#pragma once

#include "game/workspace/workspace.h"

namespace petri {

// Opens scenes, and moves the camera over one that drifts.
class SceneShow : public Part {
 public:
  SceneShow(Workspace& workspace, const GameOptions& flags)
      : workspace_(workspace), flags_(flags) {}

  // Null if the board in front is not a scene's.
  const Scene* current() const { return workspace_.current().scene(); }
  // With the scene's own pace, feeding and theme, as far as no flag overrides them.
  BoardStart start_of(const Scene& scene, std::uint64_t seed) const;
  // As a new board. In ambient mode it is the next that the mode shows.
  void start(const Scene& scene, std::function<void(Board&)> done = {});
  // Any but the current one.
  void start_surprise();

  void update(double now_seconds) override;

 private:
  Workspace& workspace_;
  const GameOptions& flags_;
  double updated_seconds_ = 0;
  double drift_due_cells_ = 0;
};

}  // namespace petri
