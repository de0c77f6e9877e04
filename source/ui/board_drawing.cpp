#include "ui/board_drawing.h"

#include "game/game.h"
#include "ui/board/annotations.h"
#include "ui/board/board_view.h"

namespace petri {

void draw_board(BoardView& view, const Game& game, const BoardDrawing& drawing) {
  const Board& board = game.board();
  const Settings& settings = game.preferences.settings();
  const auto before_marks = [&] {
    if (drawing.canvas != nullptr) {
      draw_annotations(*drawing.canvas, board.label_tool.shown(), board.appearance.theme(),
                       board.camera().area());
    }
    if (drawing.before_marks) drawing.before_marks();
  };
  view.draw({.board_id = board.id(),
             .frame = board.frame(),
             .camera = board.camera(),
             .overlay = game.overlay(),
             .look = board.appearance.look(),
             .fading = game.scenes.fading(),
             .now_seconds = drawing.now_seconds,
             .cell_borders = settings.cell_borders,
             .heavy_grid = settings.heavy_grid,
             .glows = settings.glow,
             .shows_seams = board.scene() == nullptr,
             .line_pixels = drawing.line_pixels,
             .has_time_to_spare = drawing.has_time_to_spare,
             .before_marks = before_marks});
}

}  // namespace petri
