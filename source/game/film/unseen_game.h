#pragma once

#include <cstdint>
#include <memory>

#include "formats/film_file.h"
#include "game/game_options.h"
#include "storage/settings.h"

namespace petri {

// Which moments of a game make a film.
struct Shooting {
  std::int64_t frames = 1;
  double seconds_per_frame = 1.0 / 60;
  // Before the first. Their ages and trails show in it.
  std::int64_t unfilmed_frames = 0;
};

// A game with no window, on a clock that waits for it, so that no frame is ever late. It stores
// nothing, and the same options and seed give the same game.
class UnseenGame {
 public:
  // The options must say what to show, at a speed that is a number. Throws as a Game does.
  UnseenGame(GameOptions options, const Settings& settings, std::uint64_t seed,
             const Checkpoint& checkpoint);
  UnseenGame(const UnseenGame&) = delete;
  UnseenGame& operator=(const UnseenGame&) = delete;
  ~UnseenGame();

  Game& game();

  // Plays for the length of the film and writes it. Feeding and trails follow the screen's frames,
  // so the photographer sees those that a GIF leaves out too. Throws an Error if the board
  // cannot go on, or Cancelled.
  void film(const Shooting& shooting, const Photographer& photographer, FilmWriter& writer,
            const Checkpoint& checkpoint);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace petri
