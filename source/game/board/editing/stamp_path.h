#pragma once

#include <functional>
#include <optional>

#include "editor/overlay.h"
#include "editor/tools.h"
#include "game/board/editing/stamp_forecast.h"
#include "game/part.h"
#include "simulation/runner/runner.h"

namespace petri {

// Keeps a forecast for the glider or stamp in hand, which is worked out on a thread of its own.
class StampPath : public Part {
 public:
  StampPath(Runner& runner, const Camera& camera, bool threaded, std::function<void()> wake)
      : runner_(runner), camera_(camera), work_(std::move(wake), threaded) {}

  // Where a click would place it, if anywhere. A large stamp has no path.
  void aim(const ToolSettings& settings, std::optional<CellPoint> cell);

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;
  void draw(Overlay& overlay) const;

 private:
  struct Aim {
    CellPoint cell;
    Edit stamp;

    bool operator==(const Aim& other) const;
  };
  struct Question {
    Aim aim;
    std::uint64_t revision = 0;
    bool is_running = false;
    double seconds = 0;
  };

  void ask(const Question& question);

  Runner& runner_;
  const Camera& camera_;
  std::optional<Aim> aim_;
  std::optional<Question> asked_;
  bool is_waiting_ = false;
  Aim answered_;
  StampForecast forecast_;
  SerialQueue work_;
};

}  // namespace petri
