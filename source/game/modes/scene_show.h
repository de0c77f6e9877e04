#pragma once

#include <memory>
#include <optional>

#include "game/modes/fading_board.h"
#include "game/workspace/workspace.h"

namespace petri {

// Opens scenes, fades from one to the next, and starts one again when it ends.
class SceneShow : public Part {
 public:
  // Any quicker, and the brightness of a full board would seem to jump.
  static constexpr double short_fade_seconds = 12;

  SceneShow(const Host& host, Workspace& workspace, const GameOptions& flags)
      : host_(host), workspace_(workspace), flags_(flags) {}

  // Null if the board in front is not a scene's.
  const Scene* current() const { return workspace_.current().scene(); }
  // With the scene's own pace, feeding and theme, as far as no flag overrides them.
  BoardStart start_of(const Scene& scene, std::uint64_t seed) const;
  // As a new board. In ambient mode it is the next that the mode shows.
  void start(const Scene& scene);
  // Any but the current one.
  void start_surprise();
  // In place of the board in front, which runs on while it fades away.
  void fade_to(const Scene& scene, double seconds);
  bool is_fading() const { return fade_.has_value(); }
  // Null if there is none.
  const FadingBoard* fading() const { return fade_ ? &fade_->shown : nullptr; }

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;
  void stop() override { end_fade(); }

 private:
  struct Fade {
    std::shared_ptr<Board> board;
    std::uint64_t next_id = 0;
    FadingBoard shown;
    double seconds = 0;
    double updated_seconds = 0;
    double share_left = 1;
    bool plays = true;
    bool is_held = false;
    std::optional<BigCount> paused_at;  // The new board's generation.
  };

  BoardStart next_start(const Scene& scene) const;
  void fade_to(const BoardStart& start, double seconds);
  void start_again_if_ended();
  void go_on_fading(Fade& fade, double now_seconds);
  void end_fade();

  const Host& host_;
  Workspace& workspace_;
  const GameOptions& flags_;
  std::optional<Fade> fade_;
  std::uint64_t ended_id_ = 0;  // The last board that was to give way.
};

}  // namespace petri
