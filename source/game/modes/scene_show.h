#pragma once

#include <memory>

#include "game/board/board_feeding.h"
#include "game/board/editing/board_changes.h"
#include "game/board/playback.h"
#include "game/host.h"
#include "game/modes/scenes.h"
#include "game/preferences.h"

namespace petri {

// The board from before a scene, which runs on by itself while it fades away.
struct FadingBoard {
  std::unique_ptr<Runner> runner;
  Camera camera;
  Look look;
  double start_seconds = 0;
  double opacity = 1;
};

// Starts scenes, and moves the camera until the board is replaced or the player moves it.
class SceneShow {
 public:
  struct Parts {
    Preferences& preferences;
    Runner& runner;
    Playback& playback;
    Navigator& navigator;
    BoardChanges& changes;
    BoardFeeding& feeding;
  };

  SceneShow(const Parts& parts, const GameOptions& options);

  // Null if the board is not a scene's.
  const Scene* current() const { return scene_; }
  // It can be undone, as an open can.
  void start(const Scene& scene);
  // Any but the current one.
  void start_surprise();
  void fade_to(const Scene& scene);
  // For the scene whose board is in the Runner's frame.
  void take_up(const Scene& scene);

  void update(double now_seconds, bool is_drawing);
  // Null if there is none.
  const FadingBoard* fading() const { return fading_.get(); }

 private:
  // How a board was being shown when a scene took its place, for when undo brings it back.
  struct Staging {
    std::uint64_t board_id = 0;
    const Scene* scene = nullptr;
    const Theme* borrowed_theme = nullptr;
    double speed = 0;
    int cell_size_px = 0;
    bool is_following = false;
  };

  void restage(const Staging& staging);
  void drift(double seconds);

  Parts parts_;
  GameOptions flags_;
  const Scene* scene_ = nullptr;
  std::uint64_t board_id_ = 0;
  std::deque<Staging> replaced_;  // Oldest first.
  double updated_seconds_ = 0;
  double drift_due_cells_ = 0;
  std::unique_ptr<FadingBoard> fading_;
};

}  // namespace petri
