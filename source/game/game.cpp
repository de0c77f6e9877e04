#include "game/game.h"

#include <algorithm>
#include <utility>

#include "formats/image_file.h"
#include "game/film/gif_export.h"
#include "game/opening.h"
#include "game/workspace/board_download.h"

namespace petri {
namespace {

GameOptions suited_to(const HostTraits& traits, GameOptions options) {
  if (traits.is_in_page) options.folders.state.clear();
  return options;
}

RuleSearch rule_search_of(const GameOptions& options, const HostTraits& traits) {
  return {.folders = options.rule_folders,
          .user_folder = traits.is_in_page ? "" : options.folders.rules()};
}

}  // namespace

Game::Game(GameOptions options, Preferences& chosen_preferences, Host& window,
           const Checkpoint& checkpoint)
    : host(window),
      preferences(chosen_preferences),
      options_(suited_to(window.traits(), std::move(options))),
      messages(options_.clock, window.traits()),
      tasks(messages, options_.threaded, window.waker()),
      rules(rule_search_of(options_, window.traits()), messages),
      clipboard(host, tasks, messages, rules.search()),
      commands(*this),
      program_{options_, host, preferences, messages, toolbox, rules, clipboard, choices_},
      workspace(program_),
      boards(workspace, program_),
      scenes(host, workspace, options_),
      ambient(host, workspace, scenes),
      tour(workspace, program_),
      hunt(workspace, program_),
      benchmark(host, tasks, options_.benchmark),
      stress(workspace, program_, hunt, benchmark),
      recorder(program_, workspace),
      scripts(workspace, program_, commands),
      quitter_(host, messages, commands, workspace),
      parts_(messages, {&scripts, &workspace, &tasks, &toolbox, &tour, &ambient, &scenes, &hunt,
                        &stress, &boards, &recorder, &preferences, &quitter_, &messages}) {
  if (host.traits().is_in_page) preferences.stop_saving();
  open_first_boards({program_, workspace, scenes, ambient}, options_, checkpoint);
  messages.warn(preferences.problems());
  messages.warn(options_.warnings);
  if (!options_.script_path.empty()) scripts.offer(options_.script_path);
}

void Game::handle(const Input& input) {
  const auto dispatch = [this]<typename Event>(const Event& event) {
    if constexpr (std::is_same_v<Event, KeyPressed>) {
      handle_key(event);
    } else if constexpr (std::is_same_v<Event, Resized>) {
      workspace.set_area(event.area);
    } else {
      if constexpr (std::is_same_v<Event, KeyReleased>) board().magnifier.handle(event);
      if constexpr (std::is_same_v<Event, FocusLost>) board().magnifier.put_away();
      board().pointer.handle(event);
    }
  };
  messages.report_errors([&] {
    if (!scripts.take(input)) std::visit(dispatch, input);
  });
}

void Game::take_drop(const std::string& path) {
  if (!scripts.take_drop(path)) board().files.open(path);
}

void Game::handle_key(const KeyPressed& event) {
  const Command* command = preferences.keymap().command_for(event.chord);
  if (command == nullptr || (event.repeat && !command->repeats)) return;
  running_key_ = event.chord.key;
  commands.run(*command);
  running_key_.clear();
}

bool Game::update() {
  parts_.update(options_.clock());
  return board().take_news();
}

std::optional<double> Game::seconds_until_update() const {
  const double now = options_.clock();
  const std::optional<double> due_seconds = parts_.due_seconds(now);
  return due_seconds ? std::optional(std::max(0.0, *due_seconds - now)) : std::nullopt;
}

void Game::finish() {
  do {
    workspace.finish();
    tasks.finish();
    update();
  } while (tasks.is_busy() || workspace.is_busy() || quitter_.is_waiting());
  workspace.finish();  // With the view that the last update asked for.
}

Overlay Game::overlay() const {
  Overlay overlay;
  tour.draw(overlay);
  board().magnifier.draw(overlay);
  if (scripts.is_running()) {
    board().selector.draw(overlay, board().camera());
    return overlay;
  }
  try {
    board().pointer.draw(overlay, host.traits().is_for_thumbs);
  } catch (const Error&) {
    // A stamp that cannot be placed here has no ghost. A click will say why.
  }
  return overlay;
}

void Game::escape() {
  for (const Escape kind : escape_order) {
    if (parts_.escape(kind) || (kind == Escape::Dialog && host.close_front_panel())) return;
  }
  if (host.is_fullscreen()) {
    host.set_fullscreen(false);
  } else {
    board().playback.set_playing(false);
  }
}

void Game::move_cursor(PixelPoint by) {
  board().pointer.hold_cursor_key(running_key_, by, options_.clock());
  if (!board().pointer.is_cursor_shown() || std::exchange(has_explained_cursor_, true)) return;
  messages.show({.kind = Message::Kind::Hint,
                 .text = commands.key_label(command_named("cursor.press")) +
                         " draws at the cursor; hold it and move for a stroke",
                 .holds = [this] { return board().pointer.is_cursor_shown(); }});
}

void Game::start_tour() {
  ambient.set_on(false);
  host.set_interface_hidden(false);
  tour.start();
}

void Game::set_ambient(bool on) {
  if (on) tour.leave();
  ambient.set_on(on);
}

void Game::press_or_play() {
  if (board().pointer.is_cursor_shown()) {
    board().pointer.press_at_cursor(running_key_);
  } else {
    board().playback.set_playing(!board().playback.is_meant_to_play());
  }
}

void Game::export_picture(const std::string& path) {
  if (image_format_for(path) == ImageFormat::Gif) return export_gif(board(), program_, path);
  board().pictures.save_png(path);
}

void Game::download_all() {
  download_all_boards(boards, workspace, tasks, program_);
}

void Game::request_quit() {
  if (!host.traits().can_quit) return;
  board().pointer.leave_gesture();
  scripts.stop();
  quitter_.request();
}

void Game::save_now() {
  constexpr double patience_seconds = 2;
  messages.report_errors([&] { preferences.save(); });
  hunt.save_now();
  board().poll();
  messages.warn(workspace.save_now(
      Checkpoint([waited = Stopwatch()](double) { return waited.seconds() < patience_seconds; })));
}

Game::Closing Game::close(const Checkpoint& checkpoint) {
  recorder.set_on(false);
  parts_.stop();
  // Only what goes wrong from here on has not been on the screen.
  messages.clear();
  workspace.finish_for_exit(checkpoint);
  tasks.finish_for_exit(checkpoint);
  messages.report_errors([&] { preferences.save(); });

  Closing closing{workspace.save_now(checkpoint)};
  for (const std::shared_ptr<Board>& each : workspace.boards()) {
    if (each->autosave.is_safe() || quitter_.has_given_up(*each)) continue;
    closing.has_lost_drawing = true;
    closing.has_lost_hidden_drawing = closing.has_lost_hidden_drawing || !each->is_shown();
  }
  for (const Message& message : messages.visible()) {
    if (message.kind != Message::Kind::Info) closing.warnings.push_back(message.text);
  }
  for (std::string& line : recorder.finish_for_exit(checkpoint))
    closing.warnings.push_back(std::move(line));
  return closing;
}

std::vector<std::string> Game::write_output(const std::string& path, const Checkpoint& checkpoint) {
  if (const std::optional<ImageFormat> format = image_format_for(path)) {
    format == ImageFormat::Gif ? export_gif_now(board(), program_, path, checkpoint)
                               : board().pictures.save_png_now(path);
    return {};
  }
  const auto save = [&](Document& document, const Checkpoint& progress) {
    return save_pattern_or_snapshot(path, BoardSource(document.engine()), document.facts().info,
                                    progress);
  };
  return workspace.board_for_file(path).runner.wait_for(save, checkpoint);
}

}  // namespace petri
