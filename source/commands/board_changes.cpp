#include "commands/board_changes.h"

#include <algorithm>
#include <utility>

namespace petri {
namespace {

// A soup on the plane fills the view, up to this many cells a side.
constexpr std::int64_t max_plane_soup_side = 4096;

}  // namespace

BoardChanges::BoardChanges(Runner& runner, Navigator& navigator, EngineKind engine,
                           SeedSource fresh_seed, std::optional<std::uint64_t> seed)
    : runner_(runner), navigator_(navigator), engine_(engine), fresh_seed_(std::move(fresh_seed)) {
  if (seed) seeds_[runner.frame().board_id] = *seed;
  const std::optional<Soup>& soup = runner.frame().soup;
  if (soup && soup->density() > 0) density_ = soup->density();
}

Sequence BoardChanges::edit(Edit edit) {
  ++drawing_count_;
  return last_change_ = runner_.edit(std::move(edit));
}

Sequence BoardChanges::edit_with(std::function<Edit(Document&)> make_edit,
                                 std::function<void()> done) {
  ++drawing_count_;
  return last_change_ = runner_.edit_with(std::move(make_edit), std::move(done));
}

void BoardChanges::undo() {
  note_time_travel(runner_.undo());
}

void BoardChanges::redo() {
  note_time_travel(runner_.redo());
}

void BoardChanges::clear() {
  last_change_ = last_replacement_ = runner_.clear();
  mark_saved(drawing_count_);
}

void BoardChanges::randomise() {
  const CellRect seen = navigator_.camera().visible_cells();
  const CellRect most = CellRect::centred({max_plane_soup_side, max_plane_soup_side});
  last_change_ = last_replacement_ =
      runner_.randomise(fresh_soup(), seen.intersected(most.translated(seen.centre())));
  mark_saved(drawing_count_);
}

Sequence BoardChanges::open(NewBoard board, std::function<void()> done) {
  const CellRect bounds = board.world.cells.bounds();
  last_change_ = runner_.open(std::move(board), [this, bounds, done = std::move(done)] {
    navigator_.set_fits_window(runner_.frame().topology.size, false);
    navigator_.show_new_board(bounds);
    mark_saved(drawing_count_);
    if (done) done();
  });
  navigator_.await(last_change_);
  return last_replacement_ = last_change_;
}

void BoardChanges::set_rule(const RuleAndBoard& rule) {
  if (rule.topology.is_bounded() && rule.topology != runner_.frame().topology) {
    navigator_.set_fits_window(rule.topology.size, false);
    last_change_ = runner_.set_rule(rule.rule, rule.topology);
    navigator_.await(last_change_);
  } else if (is_changing() || rule.rule != runner_.frame().rule) {
    last_change_ = runner_.set_rule(rule.rule);
  }
}

BoardPlan BoardChanges::plan() const {
  const Topology& topology = runner_.frame().topology;
  return {.edges = topology.edges,
          .size = topology.is_bounded() ? topology.size : navigator_.window_cells(),
          .fits_window = navigator_.fits_window(),
          .density = density_,
          .seed = seed()};
}

double BoardChanges::memory_needed_bytes(const BoardPlan& plan) const {
  BoardPlan bounded = plan;
  if (plan.edges == Edges::None) bounded.edges = Edges::Dead;
  return soup_memory_bytes(runner_.frame().rule, topology_of(bounded), engine_);
}

void BoardChanges::start(const BoardPlan& plan) {
  const Soup soup(plan.density, plan.seed ? *plan.seed : fresh_seed_());
  if (plan.density > 0) density_ = plan.density;
  NewBoard board{.world = {runner_.frame().rule, topology_of(plan)}};
  if (plan.edges != Edges::None) {
    if (plan.density > 0) board.soup = soup;
    open(std::move(board), [this, fits = plan.fits_window] {
      navigator_.set_fits_window(runner_.frame().topology.size, fits);
      navigator_.show_new_board({});
    });
    return;
  }
  // The cells are made before the old board is given up, so that a refusal keeps it.
  const CellRect area = CellRect::centred(plan.fits_window ? navigator_.window_cells() : plan.size);
  runner_.ask(
      "Making the soup", [soup, area](Document&, const Checkpoint&) { return soup.pattern(area); },
      [this, soup, board](Pattern cells) mutable {
        board.world.cells = std::move(cells);
        const Sequence id = open(std::move(board));
        if (soup.density() > 0) seeds_[id] = soup.seed();
      });
}

void BoardChanges::reshape(const BoardPlan& plan) {
  set_topology(topology_of(plan), plan.fits_window);
}

void BoardChanges::toggle_plane() {
  const Topology& topology = runner_.frame().topology;
  if (topology.is_bounded()) {
    before_plane_ = {topology, navigator_.fits_window()};
    set_topology(Topology::plane(), false);
    return;
  }
  auto [board, fits] = before_plane_.value_or(std::pair(Topology::torus({}), true));
  if (fits) board.size = navigator_.window_cells();
  set_topology(board, fits);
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

std::optional<std::uint64_t> BoardChanges::seed() const {
  const Frame& frame = runner_.frame();
  if (frame.soup) return frame.soup->seed();
  const auto found = seeds_.find(frame.board_id);
  return found == seeds_.end() ? std::nullopt : std::optional(found->second);
}

Topology BoardChanges::topology_of(const BoardPlan& plan) const {
  if (plan.edges == Edges::None) return Topology::plane();
  const CellSize wanted = plan.fits_window ? navigator_.window_cells() : plan.size;
  CellSize size{std::clamp<std::int64_t>(wanted.width, 1, Topology::max_side),
                std::clamp<std::int64_t>(wanted.height, 1, Topology::max_side)};
  if (plan.edges == Edges::Sphere) size.width = size.height = std::min(size.width, size.height);
  const Topology& present = runner_.frame().topology;
  const bool same = present.edges == plan.edges && present.size == size && !plan.fits_window;
  return same ? present : Topology{.edges = plan.edges, .size = size};
}

void BoardChanges::set_topology(const Topology& topology, bool fits_window) {
  if (topology.is_bounded()) navigator_.set_fits_window(topology.size, fits_window);
  if (is_changing() || topology != runner_.frame().topology) {
    last_change_ = runner_.set_topology(topology);
    navigator_.await(last_change_);
  }
  if (fits_window) navigator_.refit();
}

// What comes back may be an older board, or drawing that was never saved.
void BoardChanges::note_time_travel(Sequence request) {
  last_change_ = last_replacement_ = request;
  navigator_.await(request);
  if (drawing_count_ > 0) ++drawing_count_;
}

}  // namespace petri
