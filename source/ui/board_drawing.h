#pragma once

#include <functional>

namespace petri {

class BoardView;
class Canvas;
class Game;

// What the game does not know of how its board is to be drawn.
struct BoardDrawing {
  double now_seconds = 0;
  // For labels and arrows, in a pass that has begun. Only the window's thread may draw text, so a
  // film that is made on another has none.
  Canvas* canvas = nullptr;
  // See BoardView::Scene for the rest.
  int line_pixels = 1;
  bool has_time_to_spare = false;
  std::function<void()> before_marks;
};

// The board in front. The window and every film get their pictures from here.
void draw_board(BoardView& view, const Game& game, const BoardDrawing& drawing);

}  // namespace petri
