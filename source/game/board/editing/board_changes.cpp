#include "game/board/editing/board_changes.h"

#include <algorithm>
#include <utility>

#include "game/board/editing/lively_rule.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

// A soup on the plane fills the view, up to this many cells a side.
constexpr std::int64_t max_plane_soup_side = 4096;

}  // namespace

const EngineType* BoardChanges::engine_type(bool is_on_device) const {
  const EngineType* const usual = options_.engine.type;
  if (is_on_device == (usual->device != nullptr)) return usual;
  return is_on_device ? engine_on_device() : &auto_engine;
}

BoardStart BoardChanges::empty_like_present() const {
  const Frame& frame = runner_.frame();
  return {.board = {.world = {frame.rule, frame.topology},
                    .facts = {.fits_window = frame.facts.fits_window}},
          .keeps_view = true,
          .engine = engine_type(frame.is_on_device)};
}

Runner& BoardChanges::runner_for_change() {
  hooks_.before_change();
  return runner_;
}

Sequence BoardChanges::note_change(Sequence request) {
  ++counts_.changes;
  ++counts_.actions;
  return last_change_ = request;
}

void BoardChanges::note_return(Sequence request, int undone) {
  ++counts_.actions;
  counts_.undone += undone;
  last_change_ = last_return_ = request;
}

// Undo may have brought back the size that suited an earlier window. A refit would have dropped
// what could be redone, as the drawing now has.
Sequence BoardChanges::note_drawing(Sequence request) {
  ++counts_.drawings;
  navigator_.refit_if_too_small();
  return note_change(request);
}

Sequence BoardChanges::edit(Edit edit) {
  return note_drawing(runner_for_change().edit(std::move(edit)));
}

Sequence BoardChanges::edit_with(Runner::EditMaker make_edit, std::function<void()> done) {
  return note_drawing(runner_for_change().edit_with(std::move(make_edit), std::move(done)));
}

Sequence BoardChanges::begin_pour(const PourMove& move) {
  ++counts_.drawings;
  return note_change(runner_for_change().pour(move));
}

Sequence BoardChanges::end_pour() {
  return note_drawing(runner_for_change().end_pour());
}

void BoardChanges::discard_pour() {
  note_return(runner_for_change().discard_pour(), 0);
}

void BoardChanges::undo(std::function<void()> if_no_change) {
  if (!if_no_change) return note_return(runner_for_change().undo(), 1);
  const auto go_on = [this, next = std::move(if_no_change)] {
    --counts_.actions;
    --counts_.undone;
    next();
  };
  note_return(runner_for_change().undo(go_on), 1);
}

void BoardChanges::redo(std::function<void()> if_nothing) {
  note_return(runner_for_change().redo(std::move(if_nothing)), -1);
}

void BoardChanges::set_info(PatternInfo info) {
  note_change(runner_for_change().set_info(std::move(info)));
}

// A new board takes its rule and edges from the frame, which must show the changes before it. If
// the player has gone to another tab by then, it is too late.
void BoardChanges::when_changed(const std::function<void()>& action) {
  if (!is_changing()) return action();
  runner_.query(
      "Waiting", [](Document&, const Checkpoint&) {},
      [this, action] {
        if (hooks_.is_shown()) action();
      });
}

void BoardChanges::clear() {
  when_changed([this] { owner_.open(BoardOrder::of(empty_like_present(), Placement::InPlace)); });
}

void BoardChanges::randomise() {
  when_changed([this] {
    const SoupShape& shape = choices_.soup_shape;
    CellRect area = soup_area_in_view();
    if (shape.size_on_plane && runner_.frame().topology.is_plane())
      area = area.intersected(CellRect::centred(*shape.size_on_plane).translated(area.centre()));
    fill(empty_like_present(), fresh_soup(), shape, area);
  });
}

CellRect BoardChanges::soup_area_in_view() const {
  const CellRect seen = navigator_.camera().visible_cells();
  const CellRect most = CellRect::centred({max_plane_soup_side, max_plane_soup_side});
  return seen.intersected(most.translated(seen.centre()));
}

void BoardChanges::fill(const BoardStart& empty, const Soup& soup, const SoupShape& shape,
                        const CellRect& area_on_plane) {
  const Topology& topology = empty.board.world.topology;
  const bool is_bounded = topology.is_bounded();
  CellRect area = is_bounded ? topology.rect() : area_on_plane;
  if (shape.patch_side > 0 && !topology.is_plane()) {
    const CellRect patch = CellRect::centred({shape.patch_side, shape.patch_side});
    area = area.intersected(patch.translated(area.centre()));
  }
  const bool engine_fills = is_bounded && area == topology.rect() && shape.symmetry.is_none();
  constexpr int most_shrink = 3;  // Further out, even a large soup is a speck.
  const bool is_speck = !is_bounded && navigator_.camera().zoom().shrink > most_shrink;
  const auto make = [=](const Checkpoint& checkpoint) {
    BoardStart start = empty;
    start.keeps_view = start.keeps_view && !is_speck;
    start.board.facts.seed = soup.seed();
    start.board.world.cells =
        engine_fills ? CellSource(soup) : shape.symmetry.pattern(soup, area, checkpoint);
    return start;
  };
  const bool is_slow = !engine_fills && std::max(area.width, area.height) > max_plane_soup_side;
  owner_.open({"Filling the board", make, Placement::InPlace, is_slow});
}

void BoardChanges::set_rule(const RuleAndBoard& rule) {
  hooks_.before_new_rule_or_size();
  const bool has_board = !rule.topology.is_plane();
  note_change(runner_for_change().set_rule(
      rule.rule, has_board ? std::optional(rule.topology) : std::nullopt));
}

void BoardChanges::set_lively_rule(std::function<void(const LivelyRule&)> done) {
  const auto search = [centre = navigator_.camera().centre(), seed = options_.fresh_seed()](
                          Document& document, const Checkpoint& checkpoint) {
    return lively_rule(trial_board(document.engine(), centre), seed, checkpoint);
  };
  const auto take = [this, done = std::move(done)](const LivelyRule& found) {
    if (!hooks_.is_shown()) return;
    if (found.soup) {
      BoardStart empty = empty_like_present();
      empty.board.world.rule = found.rule;
      fill(empty, *found.soup, {}, soup_area_in_view());
    } else {
      set_rule({found.rule});
    }
    done(found);
  };
  runner_.ask("Looking for a lively rule", search, take);
}

// Over a wide range, a thinner soup is so even that all of it dies at once.
double BoardChanges::density() const {
  return choices_.density.value_or(runner_.frame().rule.reach() > 1 ? 0.5 : BoardPlan().density);
}

CellSize BoardChanges::soup_size(const BoardPlan& plan) const {
  const CellSize window = navigator_.window_cells();
  if (plan.fits_window) return window;
  return {plan.size.width == 0 ? window.width : plan.size.width,
          plan.size.height == 0 ? window.height : plan.size.height};
}

BoardPlan BoardChanges::plan() const {
  const Topology& topology = runner_.frame().topology;
  return {.edges = topology.edges,
          .size = topology.is_plane()
                      ? choices_.soup_shape.size_on_plane.value_or(navigator_.window_cells())
                      : topology.size,
          .fits_window = navigator_.fits_window(),
          .density = density(),
          .shape = choices_.soup_shape,
          .seed = runner_.frame().facts.seed,
          .is_on_device = runner_.frame().is_on_device};
}

double BoardChanges::memory_needed_bytes(const BoardPlan& plan) const {
  BoardPlan bounded = plan;
  bounded.size = soup_size(plan);
  if (plan.edges == Edges::None) bounded.edges = Edges::Dead;
  EngineOptions engine = options_.engine;
  engine.type = engine_type(plan.is_on_device);
  // A symmetric soup is made whole, from its parts, before the engine takes it.
  constexpr double making_bytes_per_cell = 0.4;
  const bool is_made_first = !plan.shape.symmetry.is_none() && plan.shape.patch_side == 0;
  return soup_memory_bytes(runner_.frame().rule, topology_of(bounded), engine) +
         (is_made_first ? making_bytes_per_cell * bounded.size.area() : 0);
}

double BoardChanges::free_bytes(const BoardPlan& plan) const {
  return static_cast<double>(free_bytes_for(*engine_type(plan.is_on_device)));
}

bool BoardChanges::can_run(const BoardPlan& plan) const {
  return !plan.is_on_device || engine_type(true)->runs(runner_.frame().rule, topology_of(plan));
}

std::int64_t BoardChanges::largest_side(BoardPlan plan, double free_bytes) const {
  // A soup on the plane is made before it is poured in, and then spreads.
  double room = free_bytes * (plan.edges == Edges::None ? 0.3 : 0.85);
  if (options_.engine.memory_budget_bytes > 0)
    room = std::min(room, static_cast<double>(options_.engine.memory_budget_bytes));
  plan.fits_window = false;
  std::int64_t side = 0;
  for (std::int64_t more = 1 << 20; more >= 1024 || more > side / 16; more /= 2) {
    plan.size = {side + more, side + more};
    if (memory_needed_bytes(plan) <= room) side += more;
  }
  return std::max<std::int64_t>(side, 1);
}

void BoardChanges::start(const BoardPlan& plan) {
  if (plan.density > 0) choices_.density = plan.density;
  choices_.soup_shape = plan.shape;
  if (plan.edges == Edges::None) {
    const CellSize size = soup_size(plan);
    const bool is_small = size.area() < navigator_.window_cells().area();
    choices_.soup_shape.size_on_plane = is_small ? std::optional(size) : std::nullopt;
  }
  when_changed([this, plan] {
    const BoardStart empty{.board = {.world = {runner_.frame().rule, topology_of(plan)},
                                     .facts = {.fits_window = plan.fits_window}},
                           .engine = engine_type(plan.is_on_device)};
    if (plan.density <= 0) return owner_.open(BoardOrder::of(empty, Placement::InPlace));
    fill(empty, Soup(plan.density, plan.seed ? *plan.seed : options_.fresh_seed()), plan.shape,
         CellRect::centred(soup_size(plan)));
  });
}

// A board that has outgrown the window keeps its size for as long as it goes on fitting it.
void BoardChanges::reshape(const BoardPlan& plan) {
  const bool goes_on_fitting = plan.fits_window && navigator_.fits_window();
  BoardPlan sized = plan;
  if (goes_on_fitting) {
    sized.fits_window = false;
    sized.size = runner_.frame().topology.size;
  }
  // The CPU takes every board, so a move starts or ends there.
  const bool was_on_device = runner_.frame().is_on_device;
  if (was_on_device && !plan.is_on_device) runner_.set_engine(engine_type(false));
  set_topology(topology_of(sized), plan.fits_window);
  if (!was_on_device && plan.is_on_device) last_change_ = runner_.set_engine(engine_type(true));
}

void BoardChanges::toggle_plane() {
  const Topology& topology = runner_.frame().topology;
  if (!topology.is_plane()) {
    before_plane_ = {topology, navigator_.fits_window()};
    set_topology(Topology::plane(), false);
    return;
  }
  auto [board, fits] = before_plane_.value_or(std::pair(Topology::torus({}), true));
  if (fits) board.size = navigator_.window_cells();
  set_topology(board, fits);
}

void BoardChanges::toggle_marks() {
  const Rule& rule = runner_.frame().rule;
  set_rule({rule.has_marks() ? without_marks(rule) : with_marks(rule, Marks::History)});
}

void BoardChanges::toggle_dead_edges() {
  BoardPlan changed = plan();
  changed.edges = changed.edges == Edges::Dead ? Edges::Torus : Edges::Dead;

  reshape(changed);
}

void BoardChanges::toggle_fit_to_window() {
  BoardPlan changed = plan();
  changed.fits_window = !changed.fits_window;
  if (changed.edges != Edges::Dead) changed.edges = Edges::Torus;
  reshape(changed);
}

void BoardChanges::crop_to_window() {
  set_topology(topology_of(plan()), true);
}

Topology BoardChanges::topology_of(const BoardPlan& plan) const {
  if (plan.edges == Edges::None) return Topology::plane();
  if (const Topology tube{plan.edges, plan.size};
      tube.is_tube() && !plan.fits_window &&
      (plan.edges == Edges::Torus || plan.edges == Edges::Dead))
    return tube;
  const CellSize wanted = plan.fits_window ? navigator_.window_cells() : plan.size;
  CellSize size{std::clamp<std::int64_t>(wanted.width, 1, Topology::max_side),
                std::clamp<std::int64_t>(wanted.height, 1, Topology::max_side)};
  if (plan.edges == Edges::Sphere) size.width = size.height = std::min(size.width, size.height);
  const Topology& present = runner_.frame().topology;
  const bool same = present.edges == plan.edges && present.size == size && !plan.fits_window;
  return same ? present : Topology{.edges = plan.edges, .size = size};
}

void BoardChanges::set_topology(const Topology& topology, bool fits_window) {
  hooks_.before_new_rule_or_size();
  note_change(runner_for_change().set_topology(topology, fits_window));
  if (fits_window) navigator_.refit();
}

}  // namespace petri
