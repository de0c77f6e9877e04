#include "commands/game.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "commands/scenes.h"
#include "commands/wait_for.h"
#include "formats/image_file.h"

namespace petri {
namespace {

constexpr double progress_refresh_seconds = 0.1;

std::string opening_hint(const Keymap& keymap) {
  std::string hint = "Drag to draw";
  for (const auto& [name, effect] : {std::pair{"play.toggle", "plays or pauses"},
                                     {"board.clear", "clears"},
                                     {"help.keys", "shows the keys"}}) {
    const std::vector<KeyChord> keys = keymap.keys_of(*find_command(name));
    if (!keys.empty()) hint += fmt::format("  ·  {} {}", keys.front().name(), effect);
  }
  return hint;
}

}  // namespace

// The first board, and how the game came by it.
struct Game::Start {
  NewBoard board;
  bool fits_window = false;
  std::optional<std::uint64_t> seed;
  bool restored = false;

  Start(GameOptions& options, Autosave& autosave, const Settings& settings)
      : fits_window(options.fits_window), seed(options.seed) {
    if (options.board) {
      board = std::move(*options.board);
      return;
    }
    const std::optional<SavedGame> saved = options.ambient ? std::nullopt : autosave.restore();
    restored = saved && !is_blank(*saved);
    if (saved && restored) {
      board = {saved->world, {}, saved->info};
      fits_window = saved->fits_window;
      seed = saved->seed;
      return;
    }
    const CellSize size =
        cells_in(options.area, options.cell_size_px.value_or(settings.cell_size_px));
    board.world = {.topology = Topology::torus(size), .cells = opening_scene(size)};
    fits_window = true;
  }

  // Whether the opening scene can take its place with nothing lost.
  static bool is_blank(const SavedGame& game) {
    return game.world.cells.empty() && game.fits_window && game.world.rule == Rule() &&
           game.world.topology.edges == Edges::Torus;
  }

  // Drawing that was left before it ever ran is not run unasked.
  bool should_play() const {
    const bool has_cells = board.soup ? board.soup->density() > 0 : !board.world.cells.empty();
    return has_cells && !(restored && board.world.generation.is_zero());
  }
};

Game::Game(GameOptions options, Preferences& chosen_preferences, Host& window,
           const Checkpoint& checkpoint)
    : clock_(options.clock),
      autosave_(options.folders.state,
                options.board || options.ambient ? Autosave::Slot::Other : Autosave::Slot::Main),
      start_(std::make_unique<Start>(options, autosave_, chosen_preferences.settings())),
      runner_(start_->board,
              {options.engine, clock_, options.threaded, [&window] { window.wake(); }}, checkpoint),
      host(window),
      preferences(chosen_preferences),
      messages(clock_),
      tasks(messages, options.threaded, [&window] { window.wake(); }),
      playback(runner_, preferences.settings(), options.speed),
      navigator(runner_, preferences.settings(), options.area, options.cell_size_px),
      board(runner_, navigator, options.engine.kind, options.fresh_seed, start_->seed),
      selector(runner_, board),
      gestures(runner_, board, camera(), toolbox, selector),
      pointer(navigator, gestures, toolbox),
      clipboard(host, runner_, tasks, messages, board, selector, toolbox),
      files(runner_, tasks, messages, board, selector, options.folders.patterns(), options.path),
      exporter(runner_, tasks, messages, preferences, camera(), selector),
      analyst(host, runner_, tasks, selector),
      ambient(host, runner_, board, camera()),
      keeper_(autosave_, runner_, messages, board, navigator),
      unattended_(options.ambient) {
  const CellRect bounds = start_->board.world.cells.bounds();
  navigator.set_fits_window(frame().topology.size, start_->fits_window);
  // A board from a larger window keeps its size for now, if refitting would cut cells off.
  if (CellRect::centred(navigator.window_cells()).contains(bounds)) navigator.refit();
  navigator.show_new_board(bounds, options.cell_size_px);
  navigator.update(false);
  pointer.update();
  playback.set_playing(!options.paused && start_->should_play());

  if (!options.ambient) messages.say(opening_hint(preferences.keymap()), Message::Kind::Hint);
  if (start_->restored) messages.say("Back where you left off");
  messages.warn(preferences.problems());
  messages.warn(options.warnings);
  start_->board = {};
}

Game::~Game() = default;

void Game::handle(const Input& input) {
  const auto dispatch = [this]<typename Event>(const Event& event) {
    if constexpr (std::is_same_v<Event, KeyPressed>) {
      handle_key(event);
    } else if constexpr (std::is_same_v<Event, Resized>) {
      navigator.set_area(event.area);
    } else {
      pointer.handle(event);
    }
  };
  messages.report_errors([&] { std::visit(dispatch, input); });
}

void Game::handle_key(const KeyPressed& event) {
  const Command* command = preferences.keymap().command_for(event.chord);
  if (command == nullptr || (event.repeat && !command->repeats)) return;
  running_key_ = event.chord.key;
  run(*command);
  running_key_.clear();
}

void Game::run(const Command& command) {
  if (command.is_enabled(*this)) messages.report_errors([&] { command.run(*this); });
}

void Game::run(std::string_view command_name) {
  const Command* command = find_command(command_name);
  if (command != nullptr) {
    run(*command);
  } else {
    messages.say(fmt::format("there is no command '{}'", command_name), Message::Kind::Error);
  }
}

bool Game::update() {
  if (std::exchange(start_, nullptr) && unattended_) ambient.set_on(true);
  unattended_ = unattended_ && ambient.is_on();
  tasks.poll();
  navigator.update(gestures.is_open());
  const bool changed = take_frame();

  const double now = clock_();
  navigator.update(gestures.is_open());
  selector.update();
  messages.report_errors([&] { pointer.update(); });
  gestures.update();
  messages.report_errors([&] { ambient.update(now); });
  messages.report_errors([&] { preferences.update(now); });
  if (!unattended_) keeper_.update(now);
  return changed;
}

std::optional<double> Game::seconds_until_update() const {
  const double now = clock_();
  std::optional<double> soonest = messages.seconds_until_change();
  const auto no_later_than = [&](std::optional<double> due_seconds) {
    if (!due_seconds) return;
    const double wait = std::max(0.0, *due_seconds - now);
    soonest = std::min(soonest.value_or(wait), wait);
  };
  no_later_than(preferences.save_due_seconds());
  no_later_than(keeper_.due_seconds());
  no_later_than(ambient.due_seconds());
  if (tasks.is_busy()) no_later_than(now + progress_refresh_seconds);
  return soonest;
}

// An answer may ask for more work, so this goes round until a round has asked for nothing. The
// limit is for a camera that follows a running pattern, and so never stops asking.
void Game::finish() {
  constexpr int max_rounds = 12;
  update();
  Sequence last_fence = 0;
  for (int round = 0; round < max_rounds; ++round) {
    const Sequence fence = runner_.query(
        "", [](Document&, const Checkpoint&) {}, [] {});
    const bool idle = round > 0 && fence == last_fence + 1 && !tasks.is_busy();
    last_fence = fence;
    messages.report_errors([&] { runner_.finish(); });
    show_notices();
    if (idle) return;
    tasks.finish();
    update();
  }
}

World Game::wait_for_world() {
  return wait_for(runner_, [](Document& document) { return document.snapshot(); });
}

bool Game::take_frame() {
  bool changed = true;
  messages.report_errors([&] { changed = runner_.poll(); });
  if (changed) show_notices();
  return changed;
}

void Game::show_notices() {
  for (const Notice& notice : frame().notices) {
    if (notice.kind == Notice::Kind::Error) {
      messages.say(notice.text, Message::Kind::Error);
    } else if (!ambient.is_on()) {
      messages.say(notice.text);
    }
  }
}

Overlay Game::overlay() const {
  Overlay overlay;
  try {
    pointer.draw(overlay);
  } catch (const Error&) {
    // A stamp that cannot be placed here has no ghost. A click will say why.
  }
  return overlay;
}

std::optional<Progress> Game::progress() const {
  return frame().progress ? frame().progress : tasks.progress();
}

bool Game::cancel_long_work() {
  if (frame().progress) {
    runner_.cancel();
  } else if (tasks.progress()) {
    tasks.cancel();
  } else {
    return false;
  }
  return true;
}

void Game::escape() {
  if (cancel_long_work() || pointer.discard_gesture() || messages.dismiss_question() ||
      host.close_front_panel() || toolbox.drop_stamp() || selector.drop() ||
      pointer.hide_cursor()) {
    return;
  }
  if (ambient.is_on()) {
    ambient.set_on(false);
  } else if (host.is_fullscreen()) {
    host.set_fullscreen(false);
  } else {
    playback.set_playing(false);
  }
}

void Game::press_or_play() {
  if (pointer.is_cursor_shown()) {
    pointer.press_at_cursor(running_key_);
  } else {
    playback.set_playing(!playback.is_playing());
  }
}

void Game::request_quit() {
  pointer.discard_gesture();
  if (unattended_ || !keeper_.would_lose_drawing()) {
    host.quit();
    return;
  }
  messages.ask({"This board could not be autosaved, and what you drew on it is not saved.",
                {{"Save it first", [this] { run("file.save"); }},
                 {"Quit without saving", [this] { host.quit(); }}}});
}

std::vector<std::string> Game::close() {
  pointer.discard_gesture();
  // Only what goes wrong from here on has not been on the screen.
  messages.clear();
  // The last few steps and edits are still carried out. Work that proves long is not.
  const Sequence paused = runner_.set_playing(false);
  for (take_frame(); frame().sequence < paused; take_frame()) {
    if (frame().progress && !files.awaits_board()) runner_.cancel();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  tasks.cancel_for_exit();
  tasks.finish();
  messages.report_errors([&] { preferences.save(); });

  std::vector<std::string> warnings = unattended_ ? std::vector<std::string>() : keeper_.save_now();
  for (const Message& message : messages.visible()) {
    if (message.kind != Message::Kind::Info) warnings.push_back(message.text);
  }
  return warnings;
}

std::vector<std::string> Game::write_output(const std::string& path, const Checkpoint& checkpoint) {
  if (image_format_for(path)) {
    exporter.save_view_now(path);
    return {};
  }
  const World world = wait_for_world();
  return save_pattern(path, world, frame().info, checkpoint);
}

}  // namespace petri
