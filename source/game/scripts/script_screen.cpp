#include "game/scripts/script_screen.h"

#include <utility>

namespace petri {

void ScriptScreen::show(ScriptPicture picture) {
  std::optional<NewBoard> board = std::exchange(picture.board, std::nullopt);
  picture_ = std::move(picture);
  if (!board) return;
  board->facts.fits_window = false;
  if (!workspace_.has_stand_in()) {
    return workspace_.make_stand_in({.board = std::move(*board),
                                     .setup = setup_,
                                     .mode = BoardMode::Script,
                                     .keeps_view = true});
  }
  Board& stand_in = workspace_.current();
  // Then the frame that has the new cells is already of the new view.
  if (picture_->view && board->world.topology == stand_in.camera().topology()) {
    look_from(stand_in, *std::exchange(picture_->view, std::nullopt));
    known_view_ = view_of(stand_in);
    stand_in.navigator.take_frame(false);
  }
  cells_request_ = stand_in.runner.start_over(std::move(*board));
}

void ScriptScreen::update() {
  Board& board = workspace_.current();
  if (picture_ && !workspace_.is_making() && board.frame().sequence >= cells_request_) {
    if (picture_->view) {
      look_from(board, *picture_->view);
      known_view_ = view_of(board);
    }
    board.selector.select(picture_->selection.value_or(CellRect()));
    picture_.reset();
    link_.note_picture_seen();
  }
  link_.set_pointer_cell(board.pointer.cell());
  if (picture_ && picture_->view) return;
  if (const LayerView view = view_of(board); std::exchange(known_view_, view) != view)
    link_.set_moved_view(view);
}

}  // namespace petri
