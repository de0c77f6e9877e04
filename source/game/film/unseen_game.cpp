#include "game/film/unseen_game.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "game/game.h"

namespace petri {
namespace {

class NoWindow : public Host {
 public:
  const HostTraits& traits() const override { return traits_; }
  std::optional<std::string> clipboard_text() override { return ""; }
  void set_clipboard_text(const std::string& /*text*/) override {}
  bool is_fullscreen() const override { return true; }
  void set_fullscreen(bool /*fullscreen*/) override {}
  bool is_interface_hidden() const override { return true; }
  void set_interface_hidden(bool /*hidden*/) override {}
  bool is_open(Panel /*panel*/) const override { return false; }
  void set_open(Panel /*panel*/, bool /*open*/) override {}
  bool close_front_panel() override { return false; }
  void quit() override {}
  void wake() override {}

 private:
  HostTraits traits_;
};

}  // namespace

class UnseenGame::Parts {
 public:
  Parts(GameOptions options, const Settings& settings, std::uint64_t seed,
        const Checkpoint& checkpoint)
      : seeds_(seed), game(on_own_clock(std::move(options)), with(settings), host_, checkpoint) {}

  double now_seconds() const { return now_seconds_; }

  void play_until(double film_seconds, const Checkpoint& checkpoint) {
    now_seconds_ = start_seconds + film_seconds;
    playing_for_ = &checkpoint;
    game.update();
    playing_for_ = nullptr;
    if (was_stopped_) throw Cancelled();
    game.board().poll();  // With the view that the update asked for.
    for (const Message& message : game.messages.visible()) {
      if (message.kind == Message::Kind::Error) throw Error(message.text);
    }
  }

 private:
  // Parts of the game take a time of 0 for long ago.
  static constexpr double start_seconds = 1000;

  GameOptions on_own_clock(GameOptions options) {
    options.folders.state.clear();
    options.clock = [this] { return read_clock(); };
    options.pacing = PacingPolicy::catching_up(fastest_capped_speed);
    options.fresh_seed = [this] { return seeds_(); };
    options.threaded = false;
    return options;
  }

  Preferences& with(const Settings& settings) {
    preferences_.stop_saving();
    preferences_.settings() = settings;
    return preferences_;
  }

  // One frame may be more generations than anyone would wait for. Play looks at the clock as it
  // goes, which is the chance to pause it.
  double read_clock() {
    if (playing_for_ != nullptr && !playing_for_->keep_going(0)) {
      playing_for_ = nullptr;
      was_stopped_ = true;
      game.board().runner.set_playing(false);
    }
    return now_seconds_;
  }

  double now_seconds_ = start_seconds;
  const Checkpoint* playing_for_ = nullptr;
  bool was_stopped_ = false;
  std::mt19937_64 seeds_;
  NoWindow host_;
  Preferences preferences_{""};

 public:
  Game game;
};

UnseenGame::UnseenGame(GameOptions options, const Settings& settings, std::uint64_t seed,
                       const Checkpoint& checkpoint)
    : parts_(std::make_unique<Parts>(std::move(options), settings, seed, checkpoint)) {}

UnseenGame::~UnseenGame() = default;

Game& UnseenGame::game() {
  return parts_->game;
}

void UnseenGame::film(const Shooting& shooting, const Photographer& photographer,
                      FilmWriter& writer, const Checkpoint& checkpoint) {
  constexpr double screen_frames_per_second = 60;
  const std::int64_t ticks_per_frame = std::clamp<std::int64_t>(
      std::llround(shooting.seconds_per_frame * screen_frames_per_second), 1, 2);
  const std::int64_t ticks = (shooting.unfilmed_frames + shooting.frames) * ticks_per_frame;
  for (std::int64_t tick = 0; tick <= ticks; ++tick) {
    const double done = static_cast<double>(tick) / static_cast<double>(ticks);
    const Checkpoint stage = checkpoint.stage(done, done);
    stage.throw_if_stopped(0);
    parts_->play_until(static_cast<double>(tick) * shooting.seconds_per_frame /
                           static_cast<double>(ticks_per_frame),
                       stage);
    if (tick == ticks) break;
    const bool is_filmed =
        tick % ticks_per_frame == 0 && tick / ticks_per_frame >= shooting.unfilmed_frames;
    const Picture& picture = photographer(game(), parts_->now_seconds(), is_filmed);
    if (is_filmed) writer.add_frame(picture, shooting.seconds_per_frame, stage);
  }
  writer.finish(checkpoint.stage(1, 1));
}

}  // namespace petri
