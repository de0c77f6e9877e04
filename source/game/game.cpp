#include "game/game.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "formats/image_file.h"
#include "game/modes/starts.h"

namespace petri {
namespace {

constexpr double progress_refresh_seconds = 0.1;

std::string opening_hint(const Keymap& keymap, const HostTraits& traits) {
  if (traits.is_for_thumbs) return "One finger draws  ·  two pan and zoom";
  std::string hint = "Drag to draw";
  for (const auto& [name, effect] : {std::pair{"play.toggle", "plays or pauses"},
                                     {"board.clear", "clears"},
                                     {"help.keys", "shows the keys"}}) {
    const std::vector<KeyChord> keys = keymap.keys_of(*find_command(name));
    if (!keys.empty()) hint += fmt::format("  ·  {} {}", keys.front().name(), effect);
  }
  return hint;
}

// True the first time only. If that cannot be remembered, it never is.
bool is_first_visit(const std::string& state_folder) {
  const std::string mark = state_folder + "/tour-offered";
  std::error_code unknown;
  return !std::filesystem::exists(as_path(mark), unknown) &&
         !failure_of([&] { write_file(mark, ""); });
}

// Whether the opening scene can take its place with nothing lost.
bool is_blank(const NewBoard& board) {
  return board.bounds().empty() && board.facts.fits_window && board.world.rule == Rule() &&
         board.world.topology.edges == Edges::Torus;
}

}  // namespace

Game::Game(GameOptions options, Preferences& chosen_preferences, Host& window,
           const Checkpoint& checkpoint)
    : host(window),
      preferences(chosen_preferences),
      messages(options.clock, {window.traits().download_folder, window.traits().upload_folder}),
      tasks(messages, options.threaded, [&window] { window.wake(); }),
      rules({.folders = options.rule_folders, .user_folder = options.folders.rules()}, messages),
      clipboard(host, tasks, messages, rules.search()),
      commands(*this),
      clock_(options.clock),
      autosave_store_(options.folders.state,
                      options.says_what_to_show() ? Autosave::Slot::Other : Autosave::Slot::Main,
                      [&window] { window.wake(); }),
      is_plain_start_(!options.says_what_to_show()),
      goes_through_scenes_(options.ambient && !options.board && options.scene == nullptr),
      unattended_(options.ambient),
      board_(first_board(options, checkpoint)),
      quitter_(host, messages, commands, board_) {
  if (options.theme != nullptr) preferences.borrow_theme(*options.theme);
  if (!options.ambient) greet(options);
  messages.warn(preferences.problems());
  messages.warn(options.warnings);
}

void Game::greet(const GameOptions& options) {
  Message hint{.kind = Message::Kind::Hint,
               .text = opening_hint(preferences.keymap(), host.traits()),
               .holds = [this] { return !board().tour.is_on(); }};
  if (is_plain_start_ && is_first_visit(options.folders.state))
    hint.offers = {{"Take the tour", "help.tour"}};
  messages.show(std::move(hint));
  if (!was_restored_) return;
  messages.show({.text = "Back where you left off",
                 .holds = [this] { return board().frame().edit_count == 0; }});
}

Board Game::first_board(GameOptions& options, const Checkpoint& checkpoint) {
  const auto open = [&] {
    return Board(options, {host, preferences, messages, tasks, toolbox, rules, clipboard},
                 autosave_store_, checkpoint);
  };
  if (options.board) return open();
  if (goes_through_scenes_) options.scene = &lively_scene(options.fresh_seed());
  if (const Scene* const scene = options.scene) {
    const CellSize size =
        cells_in(options.area, options.cell_size_px.value_or(scene->cell_size_px));
    options.board =
        scene->board(size, options.scene_seed ? *options.scene_seed : options.fresh_seed());
    return open();
  }
  options.board = autosave_store_.restore();
  if (options.board && !is_blank(*options.board)) {
    was_restored_ = true;
    // Drawing that was left before it ever ran is not run unasked.
    const bool was_paused =
        std::exchange(options.paused, options.paused || options.board->world.generation.is_zero());
    try {
      return open();
    } catch (...) {
      // A flag that stands in the way is for the command line to name.
      const Failure failure = failure_of([] { throw; }).value();
      if (failure.is_cancelled() || failure.obstacle != Obstacle::None) throw;
      autosave_store_.give_up_restoring(failure);
    }
    was_restored_ = false;
    options.paused = was_paused;
  }
  const CellSize size =
      cells_in(options.area, options.cell_size_px.value_or(preferences.settings().cell_size_px));
  options.board = {.world = {.topology = Topology::torus(size), .cells = opening_scene(size)},
                   .facts = {.fits_window = true}};
  return open();
}

void Game::handle(const Input& input) {
  const auto dispatch = [this]<typename Event>(const Event& event) {
    if constexpr (std::is_same_v<Event, KeyPressed>) {
      handle_key(event);
    } else if constexpr (std::is_same_v<Event, Resized>) {
      board().navigator.set_area(event.area);
    } else {
      if constexpr (std::is_same_v<Event, KeyReleased>) board().magnifier.handle(event);
      if constexpr (std::is_same_v<Event, FocusLost>) board().magnifier.put_away();
      board().pointer.handle(event);
    }
  };
  messages.report_errors([&] { std::visit(dispatch, input); });
}

void Game::handle_key(const KeyPressed& event) {
  const Command* command = preferences.keymap().command_for(event.chord);
  if (command == nullptr || (event.repeat && !command->repeats)) return;
  running_key_ = event.chord.key;
  commands.run(*command);
  running_key_.clear();
}

bool Game::update() {
  if (!std::exchange(has_updated_, true) && unattended_) {
    board().ambient.set_on(true);
    if (goes_through_scenes_) board().ambient.go_through_scenes(clock_());
  }
  unattended_ = unattended_ && board().ambient.is_on();
  tasks.poll();
  board().magnifier.update();
  board().navigator.update(board().gestures.is_open());
  const bool changed = board().runner.poll();
  show_notices();
  const double now = clock_();
  board().scenes.update(now, board().gestures.is_open());
  board().navigator.update(board().gestures.is_open());
  board().selector.update();
  board().states.update();
  toolbox.set_grid(board().camera().shows_hexagons() ? Grid::Hexagonal : Grid::Square);
  if (changed) rules.note(board().frame().rule);
  messages.report_errors([&] { board().pointer.update(now); });
  board().gestures.update();
  messages.report_errors([&] { board().cut_and_paste.update(); });
  board().ambient.update(now);
  board().tour.update();
  board().feeding.update();
  board().hunt.update();
  messages.report_errors([&] { preferences.update(now); });
  if (is_players_board()) board().autosave.update(now);
  quitter_.update();
  messages.withdraw_outdated();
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
  if (is_players_board()) no_later_than(board().autosave.due_seconds());
  no_later_than(board().tour.due_seconds());
  if (board().pointer.is_cursor_moving() || board().scenes.fading() != nullptr) no_later_than(now);
  if (tasks.is_busy()) no_later_than(now + progress_refresh_seconds);
  return soonest;
}

void Game::finish() {
  const auto catch_up = [this] {
    board().runner.finish();
    show_notices();
  };
  do {
    catch_up();
    tasks.finish();
    update();
  } while (tasks.is_busy() || board().runner.has_requests() || quitter_.is_waiting());
  catch_up();  // With the view that the last update asked for.
}

void Game::show_notices() {
  for (const Notice& notice : board().frame().notices) {
    if (notice.kind == Notice::Kind::Error) {
      messages.say(notice.text, Message::Kind::Error);
    } else if (!board().ambient.is_on()) {
      // It speaks of the board as it is now.
      const auto state = [this] {
        return std::pair(board().frame().edit_count, board().frame().population.is_zero());
      };
      messages.show(
          {.text = notice.text, .holds = [state, then = state()] { return state() == then; }});
    }
  }
}

Overlay Game::overlay() const {
  Overlay overlay;
  board().tour.draw(overlay);
  try {
    board().pointer.draw(overlay);
  } catch (const Error&) {
    // A stamp that cannot be placed here has no ghost. A click will say why.
  }
  return overlay;
}

std::optional<Progress> Game::progress() const {
  return board().frame().progress ? board().frame().progress : tasks.progress();
}

bool Game::cancel_long_work() {
  if (board().frame().progress) {
    board().runner.cancel();
  } else if (tasks.progress()) {
    tasks.cancel();
  } else {
    return false;
  }
  return true;
}

void Game::escape() {
  if (cancel_long_work() || board().pointer.discard_gesture() || messages.dismiss_question() ||
      host.close_front_panel() || board().magnifier.put_away() || board().states.stop_waiting() ||
      toolbox.drop_stamp() || board().selector.drop() || board().pointer.hide_cursor() ||
      board().tour.leave()) {
    return;
  }
  if (board().ambient.is_on()) {
    board().ambient.set_on(false);
  } else if (host.is_fullscreen()) {
    host.set_fullscreen(false);
  } else {
    board().playback.set_playing(false);
  }
}

void Game::move_cursor(PixelPoint by) {
  board().pointer.hold_cursor_key(running_key_, by, clock_());
  if (!board().pointer.is_cursor_shown() || std::exchange(has_explained_cursor_, true)) return;
  messages.show({.kind = Message::Kind::Hint,
                 .text = commands.key_label(command_named("cursor.press")) +
                         " draws at the cursor; hold it and move for a stroke",
                 .holds = [this] { return board().pointer.is_cursor_shown(); }});
}

void Game::start_tour() {
  board().ambient.set_on(false);
  host.set_interface_hidden(false);
  if (is_players_board()) board().autosave.save_and_rest();
  board().tour.start();
}

void Game::press_or_play() {
  if (board().pointer.is_cursor_shown()) {
    board().pointer.press_at_cursor(running_key_);
  } else {
    board().playback.set_playing(!board().playback.is_meant_to_play());
  }
}

void Game::request_quit() {
  if (!host.traits().can_quit) return;
  board().pointer.discard_gesture();
  // The tour began by autosaving the player's board. If that failed, it must be asked about.
  if (unattended_ || (board().tour.is_on() && board().autosave.has_succeeded())) return host.quit();
  board().tour.leave();
  quitter_.request(progress().has_value());
}

void Game::save_now() {
  constexpr double patience_seconds = 2;
  messages.report_errors([&] { preferences.save(); });
  board().runner.poll();
  if (!is_players_board() || board().frame().progress) return;
  messages.warn(board().autosave.save_now(
      Checkpoint([waited = Stopwatch()](double) { return waited.seconds() < patience_seconds; })));
}

Game::Closing Game::close(const Checkpoint& checkpoint) {
  board().pointer.discard_gesture();
  board().tour.leave();
  board().hunt.stop();
  // Only what goes wrong from here on has not been on the screen.
  messages.clear();
  // The last few steps and edits are still carried out. Work that proves long is not, unless it
  // saves a board or brings one back.
  board().runner.set_playing(false);
  constexpr std::chrono::milliseconds poll_interval(1);
  while (board().runner.has_requests()) {
    board().runner.poll();
    show_notices();
    if (const std::optional<Progress>& work = board().frame().progress) {
      const bool is_wanted = board().files.awaits_board() || board().autosave.is_under_way() ||
                             board().changes.is_returning();
      if (!is_wanted || !checkpoint.keep_going(work->fraction_done)) board().runner.cancel();
    }
    std::this_thread::sleep_for(poll_interval);
  }
  for (tasks.cancel_for_exit(); tasks.is_busy(); tasks.poll()) {
    const std::optional<Progress> work = tasks.progress();
    if (work && !checkpoint.keep_going(work->fraction_done)) tasks.cancel();
    std::this_thread::sleep_for(poll_interval);
  }
  board().runner.finish();
  const bool is_own_board = !unattended_ && (!board().tour.is_on() || board().tour.is_board_back());
  messages.report_errors([&] { preferences.save(); });

  Closing closing;
  if (is_own_board) {
    closing.warnings = board().autosave.save_now(checkpoint);
    closing.has_lost_drawing = board().changes.has_unsaved_drawing() &&
                               !board().autosave.holds_drawings() &&
                               !quitter_.has_given_up_drawing();
  }
  for (const Message& message : messages.visible()) {
    if (message.kind != Message::Kind::Info) closing.warnings.push_back(message.text);
  }
  return closing;
}

std::vector<std::string> Game::write_output(const std::string& path, const Checkpoint& checkpoint) {
  if (image_format_for(path)) {
    board().pictures.save_view_now(path);
    return {};
  }
  const auto save = [&](Document& document, const Checkpoint& progress) {
    return save_pattern_or_snapshot(path, BoardSource(document.engine()), document.facts().info,
                                    progress);
  };
  return board().runner.wait_for(save, checkpoint);
}

}  // namespace petri
