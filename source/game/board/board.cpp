#include "game/board/board.h"

#include <chrono>
#include <thread>

#include "base/os/paths.h"
#include "game/board/files/link_view.h"
#include "game/board/labels/script_start.h"
#include "game/caption.h"

namespace petri {
namespace {

// As a file is, and unlike a soup or a board that the game has cleared or copied.
bool is_ready_made(const BoardStart& start) {
  return !start.keeps_view && start.mode == BoardMode::None && !start.board.facts.seed &&
         !start.board.world.cells.soup() && !start.board.bounds().empty();
}

// One that comes back from the last game may have been made into something else.
bool is_as_scene_made_it(const BoardStart& start, const Scene* scene) {
  return scene != nullptr && !start.save.has_unsaved_drawing() && start.board.facts.path.empty() &&
         start.board.world.rule == Rule::parse(scene->rule);
}

}  // namespace

Board::Board(const Making& making, const ProgramParts& program, BoardOwner& owner)
    : program_(program),
      id_(making.id),
      scene_(find_scene(making.setup.scene)),
      mode_(making.start.mode),
      shows_caption_(making.setup.shows_caption),
      owned_runner_(making.runner),
      runner(*owned_runner_),
      tasks(program.messages, program.options.threaded, program.host.waker()),
      appearance(program.preferences.settings(), making.setup.theme,
                 scene_ != nullptr ? scene_->look : SceneLook()),
      playback(
          runner, program.preferences.settings(), making.setup,
          {[this] { autosave.before_moving_in_time(); }, [this] { autosave.before_new_course(); }}),
      navigator(runner, program.messages, program.preferences.settings(), making.area,
                making.setup.cell_size_px, program.host.traits().is_for_thumbs),
      changes(runner, navigator, owner, program.options, program.choices,
              {[this] { autosave.before_new_course(); }, [this] { autosave.save_edits(); },
               [this] { return is_shown_; }}),
      selector(runner, changes),
      states(runner, program.toolbox, program.messages),
      stamp_path(runner, camera(), program.options.threaded, program.host.waker()),
      labels(runner, changes),
      label_tool(labels, camera(), runner, program.toolbox, program.host),
      gestures(runner, changes, camera(), program.toolbox, program.preferences.settings(), selector,
               states, stamp_path, label_tool),
      pointer(navigator, gestures),
      magnifier(navigator, pointer),
      cut_and_paste(runner, tasks, program.messages, changes, selector, program.toolbox,
                    program.rules, program.clipboard, owner),
      files({runner, tasks, program.messages, changes, selector, program.rules, owner,
             program.host.traits()},
            program.options.folders,
            [this, &owner](const std::string& path) { owner.note_saved(*this, path); }),
      pictures(runner, tasks, program.messages, appearance, camera(), selector,
               program.choices.picture),
      reports(program.host, runner, tasks, program.messages, selector, navigator),
      scene_camera(scene_, runner, playback, gestures, navigator),
      feeding(runner, program.messages, camera(), program.options.fresh_seed, making.setup.is_fed,
              scene_ != nullptr ? scene_->feeding.value_or(FeedingStyle()) : FeedingStyle()),
      autosave({runner, changes, program.messages, owner, [this] { return setup(); }, files},
               making.start.autosave ? making.start.autosave
                                     : std::make_shared<Autosave>(program.options.folders.state,
                                                                  program.host.waker()),
               making.start, making.must_be_kept),
      parts_(program.messages,
             {&tasks, &navigator, &magnifier, &selector, &states, &labels, &pointer, &gestures,
              &stamp_path, &cut_and_paste, &reports, &scene_camera, &feeding, &autosave}) {
  runner.rest();
  autosave.set_wanted(mode_ == BoardMode::None);
  navigator.show_new_board(making.start.board.bounds(), making.start.zoom_px);
  Camera on_grid = camera();
  on_grid.set_grid(frame().rule.grid());
  navigator.look_as(making.start.view
                        ? camera_on_view(on_grid, *making.start.view)
                        : camera_by_script(on_grid, labels.script().start, making.start,
                                           program.host.pixels_per_point()));
  const bool has_view =
      (making.setup.view && navigator.look_from(*making.setup.view)) || making.start.keeps_view;
  navigator.set_following(making.setup.is_following);
  navigator.set_shows_activity(making.setup.shows_activity);
  if (!has_view && navigator.overflows_window()) navigator.refit();
  if (is_as_scene_made_it(making.start, scene_)) {
    navigator.allow_leading();
  } else {
    appearance.show_states();
  }
  wants_hand_ = is_ready_made(making.start) && scene_ == nullptr && camera().zoom().shrink > 0;
  scene_camera.update(program.options.clock());
  feeding.update(0);
  playback.set_playing(making.setup.is_playing);
}

BoardSetup Board::setup() const {
  return {.is_playing = playback.is_meant_to_play(),
          .speed = playback.speed(),
          .is_top_speed = playback.is_top_speed(),
          .step = playback.step(),
          .is_fed = feeding.is_on(),
          .theme = std::string(appearance.theme().name),
          .scene = std::string(scene_ != nullptr ? scene_->name : ""),
          .cell_size_px = navigator.fitting_cell_size_px(),
          .is_following = navigator.is_following(),
          .shows_activity = navigator.shows_activity(),
          .shows_caption = shows_caption_,
          .view = navigator.view_point()};
}

std::string Board::caption() const {
  return shows_caption_ ? caption_of(frame().facts.info) : std::string();
}

CellPoint Board::middle_cell() const {
  if (camera().takes_in_whole_board()) return {};
  return camera().topology().fold(camera().centre()).value_or(CellPoint{});
}

bool Board::is_from_file(const std::string& path) const {
  const std::string& own = frame().facts.path;
  return !own.empty() && !path.empty() && full_path(own) == full_path(path);
}

void Board::set_mode(BoardMode mode) {
  mode_ = mode;
  autosave.set_wanted(is_in_tab_ && mode_ == BoardMode::None);
}

void Board::show(PixelRect area, double now_seconds) {
  is_shown_ = has_news_ = true;
  navigator.return_to(area, now_seconds);
  navigator.take_frame(false);
  feeding.update(now_seconds);
  runner.resume();
  if (wants_hand_) program_.toolbox.lend_hand();
  program_.toolbox.set_symmetry(program_.toolbox.settings().symmetry,
                                symmetry_centre_.value_or(middle_cell()));
}

void Board::hide() {
  end_gesture();
  magnifier.put_away();
  label_tool.put_away();
  wants_hand_ = program_.toolbox.take_back_hand();
  const ToolSettings& tools = program_.toolbox.settings();
  symmetry_centre_ =
      tools.symmetry != Symmetry::None ? std::optional(tools.symmetry_centre) : std::nullopt;
  is_shown_ = false;
  runner.rest();
}

void Board::end_gesture() {
  program_.messages.report_errors([this] { pointer.handle(FocusLost{}); });
}

void Board::set_in_tab(bool is_in_tab) {
  is_in_tab_ = is_in_tab;
  set_mode(mode_);
  if (is_in_tab) return;
  autosave.save_everything();
  free_idle_cells();
}

// Any request that needs the cells brings them back, so this follows each. That takes a replay,
// which a small board is spared.
void Board::free_idle_cells() {
  constexpr std::uint64_t most_idle_bytes = 16 << 20;
  if (is_in_tab_ || !runner.is_resting() || frame().memory_bytes <= most_idle_bytes) return;
  if (freeing_request_ == 0 || (!runner.has_requests() && frame().sequence > freeing_request_))
    freeing_request_ = runner.rest(true);
}

void Board::update(double now_seconds) {
  if (!is_shown_ && !is_busy() && !autosave.is_pending()) return;
  program_.messages.as_board(id_, [&] {
    if (is_shown_) navigator.take_frame(gestures.is_open());
    poll();
    update_parts(now_seconds);
  });
}

// What the Runner answered may have hidden the board.
void Board::update_parts(double now_seconds) {
  if (!is_shown_) {
    tasks.poll();
    autosave.update(now_seconds);
    return free_idle_cells();
  }
  if (frame().edit_count > 0 || has_work()) appearance.show_states();
  navigator.set_look(appearance.look());
  navigator.take_frame(gestures.is_open());
  program_.toolbox.set_grid(camera().shows_hexagons() ? Grid::Hexagonal : Grid::Square);
  if (has_news_) program_.rules.note(frame().rule);
  parts_.update(now_seconds);
}

void Board::poll() {
  program_.messages.as_board(id_, [this] {
    has_news_ = runner.poll() || has_news_;
    show_notices();
  });
}

void Board::show_notices() {
  for (const Notice& notice : frame().notices) {
    if (notice.kind == Notice::Kind::Error) {
      program_.messages.say(notice.text, Message::Kind::Error);
    } else if (mode_ != BoardMode::Ambient && mode_ != BoardMode::Stress) {
      // It speaks of the board as it is now.
      const auto state = [this] {
        return std::pair(frame().edit_count, frame().population.is_zero());
      };
      program_.messages.show(
          {.text = notice.text, .holds = [state, then = state()] { return state() == then; }});
    }
  }
}

std::optional<double> Board::due_seconds(double now_seconds) const {
  if (is_shown_) return sooner(runner.due_seconds(), parts_.due_seconds(now_seconds));
  return sooner(is_busy() ? runner.due_seconds() : std::nullopt, autosave.due_seconds(now_seconds));
}

std::optional<Progress> Board::progress() const {
  return frame().progress ? frame().progress : parts_.progress();
}

bool Board::escape(Escape kind) {
  if (kind != Escape::LongWork || !frame().progress) return parts_.escape(kind);
  runner.cancel();
  return true;
}

void Board::stop() {
  pointer.leave_gesture();
}

void Board::finish() {
  program_.messages.as_board(id_, [this] {
    if (is_shown_ || runner.has_requests()) {
      runner.finish();
      show_notices();
    }
    tasks.finish();
    autosave.flush();
  });
}

void Board::finish_for_exit(const Checkpoint& checkpoint) {
  program_.messages.as_board(id_, [&] {
    if (is_shown_) runner.rest();
    while (runner.has_requests()) {
      poll();
      if (const std::optional<Progress>& work = frame().progress) {
        const bool is_wanted =
            files.awaits_board() || autosave.is_under_way() || changes.is_returning();
        if (!is_wanted || !checkpoint.keep_going(work->fraction_done)) runner.cancel();
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    tasks.finish_for_exit(checkpoint);
    if (runner.has_requests()) runner.finish();
  });
}

std::vector<std::string> Board::save_now(const Checkpoint& checkpoint) {
  std::vector<std::string> problems;
  program_.messages.as_board(id_, [&] { problems = autosave.save_now(checkpoint); });
  return problems;
}

}  // namespace petri
