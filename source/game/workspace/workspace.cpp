#include "game/workspace/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "game/board/labels/script_start.h"

namespace petri {

Workspace::Workspace(const ProgramParts& program)
    : program_(program), tabs_(program, program.options.area), maker_(program) {}

std::vector<std::shared_ptr<Board>> Workspace::boards() const {
  std::vector<std::shared_ptr<Board>> boards;
  for (const TabPointer& tab : tabs_.all()) {
    if (tab->board) boards.push_back(tab->board);
  }
  if (stand_in_) boards.push_back(stand_in_);
  return boards;
}

void Workspace::set_area(PixelRect area) {
  tabs_.set_area(area);
  if (stand_in_) stand_in_->navigator.set_area(area);
}

Board& Workspace::board_for_file(const std::string& path) {
  if (current().is_from_file(path)) return current();
  for (const TabPointer& tab : tabs_.strip()) {
    if (tab->board && tab->board->is_from_file(path)) return *tab->board;
  }
  return current();
}

BoardSetup Workspace::usual_setup() const {
  return petri::usual_setup(program_.preferences.settings(), program_.options);
}

// A scene's pace, feeding and theme end with it.
BoardSetup Workspace::setup_for(const BoardStart& start, Placement placement) const {
  if (start.setup) return *start.setup;
  const BoardSetup front = current().setup();
  BoardSetup setup = usual_setup();
  setup.is_playing = front.is_playing;
  if (placement != Placement::InPlace) return setup;
  const BoardSetup usual = setup;
  if (current().scene() == nullptr) setup = front;
  if (script_names_pace(current().frame().facts.info)) {
    setup.speed = usual.speed;
    setup.is_top_speed = usual.is_top_speed;
    setup.step = usual.step;
  }
  setup.is_fed = setup.is_fed || current().mode() == BoardMode::Ambient;
  setup.cell_size_px = front.cell_size_px;
  setup.is_following = setup.is_following && start.keeps_view;
  setup.shows_caption = false;
  setup.view.reset();
  return setup;
}

double Workspace::bytes_beside(const TabPointer& tab) const {
  double bytes = 0;
  for (const TabPointer& other : tabs_.strip()) {
    if (other != tab && other->board)
      bytes += static_cast<double>(other->board->frame().memory_bytes);
  }
  return bytes;
}

std::shared_ptr<Board> Workspace::board_of(const BoardMaker::Made& made, Placement placement) {
  const auto budget = static_cast<double>(program_.options.engine.memory_budget_bytes);
  const auto bytes = static_cast<double>(made.runner->frame().memory_bytes);
  if (const double others = bytes_beside(tabs_.place_for(placement));
      budget > 0 && others > 0 && bytes + others > budget) {
    throw MemoryError(fmt::format("the board needs {}, and other tabs hold {} of the {} allowed",
                                  format_bytes(bytes), format_bytes(others), format_bytes(budget)),
                      Obstacle::MemoryBudget);
  }
  const BoardSetup setup =
      setup_by_script(setup_for(made.start, placement), made.start, program_.options);
  auto board = std::make_shared<Board>(Board::Making{++last_board_id_, made.start, setup,
                                                     made.runner, area(), tab_file_.has_value()},
                                       program_, *this);
  program_.messages.warn(made.start.warnings);
  return board;
}

void Workspace::add(BoardMaker::Made made, Placement placement) {
  // A stroke that is under way is work too.
  if (tabs_.front()) current().end_gesture();
  if (placement == Placement::InPlace) made.start.mode = current().mode();
  const auto tab = std::make_shared<Tab>(Tab{.board = board_of(made, placement)});
  if (made.start.keeps_view && current().camera().topology() == tab->board->frame().topology) {
    tab->board->navigator.look_as(current().camera());
    tab->board->pointer.take_over(current().pointer, true);
  }
  regroupings_.forget_redo();
  tabs_.place(tab, placement);
}

void Workspace::start_with(const BoardStart& start, Placement placement,
                           const Checkpoint& checkpoint) {
  add(maker_.make_now([&](const Checkpoint&) { return start; }, checkpoint), placement);
}

// If another board has come to the front meanwhile, it is not the one that was to be replaced.
void Workspace::open(BoardOrder order) {
  if (refuses()) return;
  const auto take = [this, asker_id = current().id(), wanted = order.placement,
                     done = std::move(order.done)](BoardMaker::Made made) {
    const bool replaces = wanted == Placement::InPlace || wanted == Placement::Next;
    const bool is_late = current().id() != asker_id;
    if (is_late && made.start.mode != BoardMode::None && replaces) return;
    add(std::move(made), replaces && is_late ? Placement::Beside : wanted);
    if (done) done(current());
  };
  maker_.make(order, bytes_beside(tabs_.front()), take);
}

BoardOrder Workspace::order_of_empty(Placement placement) const {
  const Frame& frame = current().frame();
  BoardSetup setup = usual_setup();
  setup.is_playing = current().playback.is_meant_to_play();
  const Topology topology = frame.topology.is_plane()
                                ? Topology::plane()
                                : Topology::torus(cells_in(area(), setup.cell_size_px));
  return BoardOrder::of(
      {{.world = {frame.rule, topology}, .facts = {.fits_window = topology.is_bounded()}}, setup},
      placement);
}

void Workspace::open_empty_tab() {
  open(order_of_empty(Placement::NewTab));
}

std::vector<TabInfo> Workspace::tabs() const {
  std::vector<TabInfo> infos;
  for (const TabPointer& tab : tabs_.strip()) {
    const std::string name = tab->name();
    infos.push_back({name.empty() ? "Untitled" : name,
                     tab->board ? tab->board->autosave.has_work() : tab->has_work()});
  }
  return infos;
}

std::size_t Workspace::current_index() const {
  return std::ranges::find(tabs_.strip(), tabs_.front()) - tabs_.strip().begin();
}

bool Workspace::has_tab_in(BoardMode mode) const {
  return std::ranges::count(tabs_.strip(), mode, &Tab::mode) > 0;
}

bool Workspace::show_tab_in(BoardMode mode) {
  for (const TabPointer& tab : tabs_.all()) {
    if (tab->mode() != mode || tab->is_forgotten) continue;
    show(tab);
    return true;
  }
  return false;
}

void Workspace::show(std::size_t index) {
  if (index < tabs_.strip().size()) show(TabPointer(tabs_.strip()[index]));
}

void Workspace::show_next(int steps) {
  show(static_cast<std::size_t>(
      floor_mod(static_cast<std::int64_t>(current_index()) + steps, std::ssize(tabs_.strip()))));
}

BoardOrder Workspace::order_to_read(const Tab& tab) const {
  return {.make = [kept = tab.kept, autosave = tab.autosave,
                   usual = usual_setup()](const Checkpoint& checkpoint) {
    return start_of_kept(kept, autosave, usual, checkpoint);
  }};
}

void Workspace::show(const TabPointer& tab, const Action& done) {
  if (refuses()) return;
  const auto arrive = [this, tab, done] {
    tabs_.show(tab);
    if (done) done();
  };
  if (tab->board) return arrive();
  maker_.make(order_to_read(*tab), bytes_beside(nullptr),
              [this, tab, arrive](const BoardMaker::Made& made) {
                if (tab->is_forgotten) return;
                if (!tab->board) tab->board = board_of(made, Placement::NewTab);
                tab->autosave.reset();
                arrive();
              });
}

void Workspace::close(std::size_t index) {
  if (index >= tabs_.strip().size()) return;
  const TabPointer tab = tabs_.strip()[index];
  close(tab, [this, tab] {
    std::erase(closed_stems_, tab->stem());
    closed_stems_.push_back(tab->stem());
    if (tab->has_work() && !(tab->board && tab->board->autosave.has_failed()))
      program_.messages.say("Closed; it is kept in Your boards");
  });
}

// Another board must be in front first.
void Workspace::close(const TabPointer& tab, const Action& done) {
  if (refuses()) return;
  const auto finish = [this, tab, done] {
    if (tab == tabs_.front()) return;
    if (tabs_.is_in_strip(tab)) tabs_.close(tab);
    done();
  };
  if (tab != tabs_.front()) return finish();
  const std::vector<TabPointer>& strip = tabs_.strip();
  const bool holds_board = tab->mode() != BoardMode::Stress;
  if (strip.size() == 1) {
    BoardOrder order = order_of_empty(holds_board ? Placement::InPlace : Placement::NewTab);
    if (holds_board) current().set_mode(BoardMode::None);
    order.done = [finish](Board&) { finish(); };
    return open(std::move(order));
  }
  if (!holds_board) return show(tabs_.last_board_shown(), finish);
  const std::size_t index = current_index();
  const TabPointer opener = tab->opened_from.lock();
  const TabPointer neighbour = strip[index + 1 < strip.size() ? index + 1 : index - 1];
  show(tabs_.is_in_strip(opener) ? opener : neighbour, finish);
}

void Workspace::reopen() {
  while (!closed_stems_.empty()) {
    const std::string stem = closed_stems_.back();
    closed_stems_.pop_back();
    const bool is_spare = current().mode() != BoardMode::Stress && !current().has_work() &&
                          current().frame().population.is_zero();
    if (!is_in_tab(stem) && show_kept(stem, is_spare ? Placement::Beside : Placement::NewTab))
      return;
  }
  program_.messages.say("No closed tab is left to bring back");
}

bool Workspace::show_kept(const std::string& stem, Placement placement) {
  if (refuses()) return true;
  if (const TabPointer tab = find(stem)) {
    if (tabs_.is_in_strip(tab) || !tab->board || placement == Placement::NewTab) {
      show(tab);
    } else {
      current().end_gesture();
      tabs_.place(tab, placement);
    }
    return true;
  }
  std::erase_if(claims_, [](const auto& claim) { return claim.expired(); });
  const auto is_on_its_way = [&](const std::weak_ptr<Autosave>& claim) {
    const std::shared_ptr<Autosave> autosave = claim.lock();
    return autosave && autosave->stem() == stem;
  };
  if (std::ranges::any_of(claims_, is_on_its_way)) return true;
  const std::optional<KeptBoard> kept = find_kept_board(stem);
  if (!kept) return false;
  const auto autosave = std::make_shared<Autosave>(*kept, program_.host.waker());
  claims_.emplace_back(autosave);
  BoardOrder order = order_to_read({*kept, autosave});
  order.placement = placement;
  open(std::move(order));
  return true;
}

void Workspace::discard(const TabPointer& tab) {
  close(tab, [this, tab] {
    if (tab->board) {
      tab->board->runner.cancel();  // A save that is under way would have to be waited for.
      tab->board->autosave.discard();
    } else {
      tab->autosave->discard();
    }
    tab->is_forgotten = true;
    tab->kept.has_work = false;
    note_kept();
  });
}

// A regrouping that concerns the tab in front is later than whatever brought that tab.
void Workspace::go_back() {
  if (regroupings_.can_undo()) return regroupings_.undo();
  tabs_.go_back();
}

void Workspace::go_forward() {
  if (regroupings_.can_redo()) return regroupings_.redo();
  if (tabs_.can_go_forward()) tabs_.go_forward();
}

void Workspace::undo() {
  if (!can_go_back()) return current().changes.undo();
  const bool is_back_next =
      regroupings_.can_undo() ? regroupings_.is_undo_next() : tabs_.is_back_next();
  if (is_back_next || !current().changes.can_undo()) return go_back();
  // Undos that were asked for together go on from board to board.
  current().changes.undo([this, asker = std::weak_ptr(tabs_.front())] {
    const TabPointer tab = asker.lock();
    if (tab == tabs_.front()) {
      go_back();
    } else if (!tabs_.is_in_strip(tab) && can_go_forward()) {
      undo();
    }
  });
}

void Workspace::redo() {
  if (regroupings_.can_redo() ? regroupings_.is_redo_next() : tabs_.is_forward_next())
    return go_forward();
  if (!can_go_forward()) return current().changes.redo();
  current().changes.redo([this, asker_id = current().id()] {
    if (current().id() == asker_id) go_forward();
  });
}

void Workspace::end_mode(BoardMode mode, bool goes_back) {
  while (goes_back && current().mode() == mode && tabs_.go_back()) {
  }
  for (const std::shared_ptr<Board>& board : boards()) {
    if (board->mode() == mode) board->set_mode(BoardMode::None);
  }
}

void Workspace::note_saved(const Board& board, const std::string& path) {
  for (const std::shared_ptr<Board>& other : boards()) {
    if (other.get() != &board && other->is_from_file(path))
      other->runner.forget_path(other->frame().facts.path);
  }
}

void Workspace::update(double now_seconds) {
  tabs_.drop_spare([this](const TabPointer& tab) { return regroupings_.needs(tab); });
  maker_.tasks().poll();
  const std::uint64_t front_id = current().id();
  for (const std::shared_ptr<Board>& board : boards()) board->update(now_seconds);
  if (current().id() != front_id) current().update(now_seconds);
  save_tab_list();
}

std::optional<double> Workspace::due_seconds(double now_seconds) const {
  std::optional<double> soonest = maker_.tasks().due_seconds(now_seconds);
  for (const std::shared_ptr<Board>& board : boards())
    soonest = sooner(soonest, board->due_seconds(now_seconds));
  return soonest;
}

std::optional<Progress> Workspace::progress() const {
  const std::optional<Progress> making = maker_.tasks().progress();
  return making ? making : current().progress();
}

bool Workspace::escape(Escape kind) {
  return maker_.tasks().escape(kind) || current().escape(kind);
}

bool Workspace::is_busy() const {
  return maker_.tasks().is_busy() || std::ranges::any_of(boards(), &Board::is_busy);
}

void Workspace::finish() {
  maker_.tasks().finish();
  for (const std::shared_ptr<Board>& board : boards()) board->finish();
}

// An undo that is on its way may bring another board to the front.
void Workspace::finish_for_exit(const Checkpoint& checkpoint) {
  do {
    maker_.tasks().finish_for_exit(checkpoint);
    for (const std::shared_ptr<Board>& board : boards()) board->finish_for_exit(checkpoint);
  } while (is_busy());
}

std::vector<std::string> Workspace::save_now(const Checkpoint& checkpoint) {
  std::vector<std::string> problems;
  for (const std::shared_ptr<Board>& board : boards()) {
    if (board->frame().progress) continue;
    for (std::string& problem : board->save_now(checkpoint)) problems.push_back(std::move(problem));
  }
  save_tab_list();
  if (tab_file_) tab_file_->flush();
  return problems;
}

}  // namespace petri
