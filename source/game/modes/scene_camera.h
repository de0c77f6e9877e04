#pragma once

#include <optional>

#include "game/board/editing/gestures.h"
#include "game/board/navigator.h"
#include "game/board/playback.h"
#include "game/modes/scenes.h"

namespace petri {

// Keeps the time of a board's scene, and leads the camera along its path until the player takes it.
class SceneCamera : public Part {
 public:
  // `scene` may be null.
  SceneCamera(const Scene* scene, const Runner& runner, const Playback& playback,
              const Gestures& gestures, Navigator& navigator)
      : scene_(scene),
        runner_(runner),
        playback_(playback),
        gestures_(gestures),
        navigator_(navigator) {}

  // Whether the scene has run its course, with the camera still on its path.
  bool has_ended() const;
  void update(double now_seconds) override;
  // The camera and the time go on over a board that has settled.
  std::optional<double> due_seconds(double now_seconds) const override;

 private:
  void keep_time(const Scene& scene, double now_seconds);

  const Scene* scene_;
  const Runner& runner_;
  const Playback& playback_;
  const Gestures& gestures_;
  Navigator& navigator_;
  std::optional<double> updated_seconds_;
  double scene_seconds_ = 0;
  BigCount generation_;
};

}  // namespace petri
