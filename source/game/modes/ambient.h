#pragma once

#include <optional>

#include "game/modes/scene_show.h"

namespace petri {

// The scenes that ambient mode goes through, by number, round and round.
const Scene& lively_scene(std::uint64_t number);

// Runs a board fullscreen without controls, and keeps it alive. It lasts as long as one of its own
// boards is in front, and the window does not leave fullscreen.
class Ambient : public Part {
 public:
  Ambient(Host& host, Workspace& workspace, SceneShow& show)
      : host_(host), workspace_(workspace), show_(show) {}

  bool is_on() const { return on_; }
  // It runs a copy of the board in front, which comes back as it was. Only a huge board with no
  // work runs itself.
  void set_on(bool on);
  // For a game that starts in this mode: it begins with the next update(), on the board in front.
  // If `goes_through_scenes`, the scene that is showing then gives way to the next, and so on.
  void start_in_place(bool goes_through_scenes);

  void update(double now_seconds) override;
  bool escape(Escape kind) override;
  void stop() override;

 private:
  void run_copy();
  void run_in_place();
  void fill_screen();
  void follow_fullscreen();
  void go_to_next_scene(double now_seconds);

  Host& host_;
  Workspace& workspace_;
  SceneShow& show_;
  bool on_ = false;
  bool is_starting_ = false;
  bool runs_copy_ = false;
  bool goes_through_scenes_ = false;
  bool was_fullscreen_ = false;
  bool has_filled_screen_ = false;
  bool was_fed_ = false;
  std::optional<double> next_scene_seconds_;
};

}  // namespace petri
