#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "game/board/feeder.h"
#include "render/painter.h"
#include "ui/panels/preview_clock.h"

namespace petri {

// Thumbnails that are small boards, running on the window's thread.
class LiveBoards {
 public:
  struct Start {
    World world;
    double speed = 20;
    std::optional<FeedingStyle> feeding;
  };
  using Maker = std::function<Start(CellSize size)>;

  // Call it once a pass, before draw(). It drops the boards that have gone out of view.
  void begin_pass(const Widgets& ui);
  // `make` is called for a name that is new, and again when a board that is not fed has run a
  // while.
  void draw(Widgets& ui, const Box& box, const std::string& name, const Look& look,
            float cell_points, const Maker& make);

 private:
  struct LiveBoard {
    Document document;
    double speed = 0;
    Feeder feeder;
    double start_seconds = 0;
    double played_seconds = start_seconds;
    Painter painter;
    bool was_drawn = true;

    void play_until(double now_seconds);
  };

  PreviewClock clock_{60};
  std::map<std::string, LiveBoard> boards_;
};

}  // namespace petri
