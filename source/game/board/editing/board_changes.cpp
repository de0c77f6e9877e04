#include "game/board/editing/board_changes.h"

#include <algorithm>
#include <utility>

#include "life/rules/marked_rule.h"

namespace petri {
namespace {

// A soup on the plane fills the view, up to this many cells a side.
constexpr std::int64_t max_plane_soup_side = 4096;

NewBoard empty_board_like(const Document& document) {
  return {.world = {document.rule(), document.topology()},
          .facts = {.fits_window = document.facts().fits_window}};
}

NewBoard with_soup(NewBoard board, const Soup& soup, const CellRect& area_on_plane) {
  board.facts.seed = soup.seed();
  if (board.world.topology.is_bounded()) {
    board.soup = soup;
  } else {
    board.world.cells = soup.pattern(area_on_plane);
  }
  return board;
}

}  // namespace

BoardChanges::BoardChanges(Runner& runner, Navigator& navigator, const GameOptions& options)
    : runner_(runner),
      navigator_(navigator),
      engine_(options.engine),
      fresh_seed_(options.fresh_seed) {
  const std::optional<Soup>& soup = options.board.value().soup;
  if (soup && soup->density() > 0) density_ = soup->density();
}

Sequence BoardChanges::edit(Edit edit) {
  return last_change_ = runner_.edit(std::move(edit));
}

Sequence BoardChanges::edit_with(Runner::EditMaker make_edit, std::function<void()> done) {
  return last_change_ = runner_.edit_with(std::move(make_edit), std::move(done));
}

void BoardChanges::clear() {
  last_change_ = last_replacement_ = runner_.open_with("Clearing", empty_board_like);
}

void BoardChanges::randomise() {
  const CellRect seen = navigator_.camera().visible_cells();
  const CellRect most = CellRect::centred({max_plane_soup_side, max_plane_soup_side});
  const auto fill = [soup = fresh_soup(), area = seen.intersected(most.translated(seen.centre()))](
                        const Document& document) {
    return with_soup(empty_board_like(document), soup, area);
  };
  last_change_ = last_replacement_ = runner_.open_with("Filling the board", fill);
}

void BoardChanges::open(NewBoard board, std::function<void()> done) {
  const CellRect bounds = board.bounds();
  last_change_ = last_replacement_ =
      runner_.open(std::move(board), [this, bounds, done = std::move(done)] {
        navigator_.show_new_board(bounds);
        if (done) done();
      });
}

void BoardChanges::set_rule(const RuleAndBoard& rule) {
  const bool has_board = !rule.topology.is_plane();
  last_change_ =
      runner_.set_rule(rule.rule, has_board ? std::optional(rule.topology) : std::nullopt);
}

// Over a wide range, a thinner soup is so even that all of it dies at once.
double BoardChanges::density() const {
  return density_.value_or(runner_.frame().rule.reach() > 1 ? 0.5 : BoardPlan().density);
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
          .size = topology.is_plane() ? navigator_.window_cells() : topology.size,
          .fits_window = navigator_.fits_window(),
          .density = density(),
          .seed = runner_.frame().facts.seed};
}

double BoardChanges::memory_needed_bytes(const BoardPlan& plan) const {
  BoardPlan bounded = plan;
  bounded.size = soup_size(plan);
  if (plan.edges == Edges::None) bounded.edges = Edges::Dead;
  return soup_memory_bytes(runner_.frame().rule, topology_of(bounded), engine_);
}

std::int64_t BoardChanges::largest_side(BoardPlan plan, double free_bytes) const {
  // A soup on the plane is made before it is poured in, and then spreads.
  double room = free_bytes * (plan.edges == Edges::None ? 0.3 : 0.85);
  if (engine_.memory_budget_bytes > 0)
    room = std::min(room, static_cast<double>(engine_.memory_budget_bytes));
  plan.fits_window = false;
  std::int64_t side = 0;
  for (std::int64_t more = 1 << 20; more >= 1024 || more > side / 16; more /= 2) {
    plan.size = {side + more, side + more};
    if (memory_needed_bytes(plan) <= room) side += more;
  }
  return std::max<std::int64_t>(side, 1);
}

void BoardChanges::start(const BoardPlan& plan) {
  const Soup soup(plan.density, plan.seed ? *plan.seed : fresh_seed_());
  if (plan.density > 0) density_ = plan.density;
  const CellRect area = CellRect::centred(soup_size(plan));
  const auto make = [=, topology = topology_of(plan)](const Document& document) {
    const NewBoard board{.world = {document.rule(), topology},
                         .facts = {.fits_window = plan.fits_window}};
    return plan.density > 0 ? with_soup(board, soup, area) : board;
  };
  const CellRect shown = plan.edges == Edges::None && plan.density > 0 ? area : CellRect{};
  last_change_ = last_replacement_ = runner_.open_with(
      "Filling the board", make, [this, shown] { navigator_.show_new_board(shown); });
}

void BoardChanges::reshape(const BoardPlan& plan) {
  set_topology(topology_of(plan), plan.fits_window);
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
  reshape(plan());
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
  last_change_ = runner_.set_topology(topology, fits_window);
  if (fits_window) navigator_.refit();
}

}  // namespace petri
