#include "support/no_threads.h"
#include "life/pattern_builder.h"

#include "base/os/folders.h"
#include "ui/unseen_window.h"

namespace petri {
namespace {

using WindowWithNoThreads = UnseenWindow;

TEST_F(WindowWithNoThreads, KeptBoardsGetTheirPictures) {
  make_folders(folders_.state);
  save_pattern(folders_.state + "/game-1.mc.gz", World{.cells = picture("##/##")},
               marked_as_autosave({}));
  open();
  game_->messages.clear();
  const NoThreads no_threads;
  press(SDLK_o, KMOD_LCTRL | KMOD_LSHIFT);
  settle();
  settle();
  EXPECT_FALSE(bounds_of(theme().plain.pixel()).empty());
}

}  // namespace
}  // namespace petri
