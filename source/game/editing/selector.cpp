#include "game/editing/selector.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "editor/brush.h"
#include "life/pattern_ops.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

const char* const selection_would_not_fit =
    "turned, the selection would not fit on the board; move it or select less";

// A move stops at an edge that would swallow cells.
CellPoint offset_in_range(CellPoint by, const CellRect& area, const Topology& topology) {
  const CellRect board = topology.rect();
  if (topology.is_plain_torus()) return by;
  return {std::min(std::max(by.x, board.x - area.x), board.right() - area.right()),
          std::min(std::max(by.y, board.y - area.y), board.bottom() - area.bottom())};
}

void require_steps_alike(const Rule& rule) {
  if (rule.alternates())
    throw Error("under a rule with B0 the whole board flashes, so a part cannot be advanced alone");
}

// Whether a generation of the cells in `area` is the same as it would be on the plane.
bool is_clear_of_edges(const CellRect& area, const Document& document) {
  if (document.topology().is_plane()) return true;
  const CellRect reached = area.grown(document.rule().reach());
  const CellRect board = document.topology().rect();
  return document.topology().is_plain_torus()
             ? reached.width <= board.width && reached.height <= board.height
             : board.contains(reached);
}

World world_of_selection(Document& document, const CellRect& area, const Checkpoint& checkpoint) {
  return {document.rule(), Topology::plane(), document.generation(),
          copy_across_seams(document.engine(), area, checkpoint)};
}

}  // namespace

World lifted_off(const World& world) {
  const CellSize size = world.cells.bounds().size();
  const CellPoint corner{std::min<std::int64_t>(0, max_coordinate + 1 - size.width),
                         std::min<std::int64_t>(0, max_coordinate + 1 - size.height)};
  return {.rule = world.rule, .cells = world.cells.moved_to(corner)};
}

void Selector::select(const CellRect& area) {
  if (area != selection_.area()) let_go();
  selection_ = Selection(area, runner_.frame().topology);
}

void Selector::select_all() {
  if (runner_.frame().topology.is_bounded()) {
    select(runner_.frame().topology.rect());
  } else {
    runner_.bounds([this](const CellRect& bounds) { select(bounds); });
  }
}

void Selector::shrink() {
  copy([this, area = selection_.area()](const World& world) {
    if (world.cells.empty() || selection_.area() != area) return;
    if (!last_held_ || last_held_->cells.empty() ||
        world.cells.moved_to({}) !=
            blended(last_held_->beneath, last_held_->cells, Blend::Or).moved_to({})) {
      return select(world.cells.bounds());
    }
    const CellRect bounds = last_held_->cells.bounds();
    hold({bounds, last_held_->pivot, last_held_->cells, cropped(last_held_->beneath, bounds)});
  });
}

bool Selector::drop() {
  let_go();
  return !std::exchange(selection_, {}).empty();
}

void Selector::delete_cells() {
  if (has_selection()) board_.edit({.cleared = selection_.area()});
}

void Selector::fill_at_random(std::uint8_t state) {
  if (!has_selection()) return;
  board_.edit_with([area = selection_.area(), soup = board_.fresh_soup(),
                    ink = ToolSettings{.state = state}](Document&, const Checkpoint& checkpoint) {
    return Edit{.cleared = area, .added = ink.inked(soup.pattern(area, checkpoint))};
  });
}

void Selector::transform(Transform transform) {
  if (!has_selection()) return;
  if (runner_.frame().rule.grid() == Grid::Hexagonal) return transform_as_hexagons(transform);
  if (held_) {
    return rework([transform](Held& held, Document&, const Checkpoint& checkpoint) {
      const Selection on_plane(held.area, Topology::plane());
      held.cells = on_plane.transform(held.cells, transform, checkpoint).added;
      held.area = on_plane.transformed_area(transform);
    });
  }
  const CellRect area = selection_.transformed_area(transform);
  if (Selection(area, runner_.frame().topology).area().size() != area.size()) {
    throw Error(selection_would_not_fit);
  }
  board_.edit_with(
      [selection = selection_, transform](Document& document, const Checkpoint& checkpoint) {
        const Pattern cells =
            copy_across_seams(document.engine(), selection.area(), checkpoint.stage(0, 0.2));
        return selection.transform(cells, transform, checkpoint.stage(0.2, 1));
      });
  select(area);
}

void Selector::rework(Rework change) {
  if (!has_selection()) return;
  if (!held_) held_ = std::make_shared<Held>(Held{selection_.area()});
  struct Step {
    std::uint64_t drawing_id = 0;
    Held before;
    Held after;
  };
  const auto step = std::make_shared<Step>();
  const auto make_edit = [held = held_, change = std::move(change), step](
                             Document& document, const Checkpoint& checkpoint) {
    const CellRect area = held->area;
    const Pattern there = copy_across_seams(document.engine(), area, checkpoint);
    if (there != blended(held->beneath, held->cells, Blend::Or))
      *held = {area, area.centre(), there};
    Held next = *held;
    change(next, document, checkpoint);
    if (Selection(next.area, document.topology()).area().size() != next.area.size())
      throw Error(selection_would_not_fit);
    Edit edit{.cleared = area, .added = blended(held->beneath, next.cells, Blend::Or)};
    const Pattern outside =
        blended(copy_across_seams(document.engine(), next.area, checkpoint), there, Blend::Erase);
    next.beneath = blended(outside, cropped(held->beneath, next.area), Blend::Or);
    *step = {document.save_state().drawing_id, std::exchange(*held, next), next};
    return edit;
  };
  rework_request_ = board_.edit_with(make_edit, [this, step, held = held_] {
    if (held != held_) return;
    held_before_[step->drawing_id] = step->before;
    last_held_ = step->after;
    drawing_id_ = runner_.frame().save.drawing_id;
    selection_ = Selection(step->after.area, runner_.frame().topology);
  });
}

void Selector::hold(const Held& held) {
  selection_ = Selection(held.area, runner_.frame().topology);
  held_ = std::make_shared<Held>(held);
  last_held_ = *held_;
}

void Selector::let_go() {
  held_.reset();
  last_held_.reset();
  held_before_.clear();
}

// The selection goes back and forth with the cells that it holds.
void Selector::follow_undo() {
  const Frame& frame = runner_.frame();
  if (frame.sequence < rework_request_ || frame.save.drawing_id == drawing_id_) return;
  if (last_held_) held_before_[drawing_id_] = *last_held_;
  drawing_id_ = frame.save.drawing_id;
  if (const auto then = held_before_.find(drawing_id_); then != held_before_.end())
    hold(then->second);
}

void Selector::transform_as_hexagons(Transform transform) {
  rework([transform](Held& held, Document&, const Checkpoint&) {
    held.cells = transformed_as_hexagons(held.cells.translated(CellPoint{} - held.pivot), transform)
                     .translated(held.pivot);
    if (!held.cells.empty()) held.area = held.cells.bounds();
  });
}

void Selector::nudge(CellPoint by) {
  rework([by](Held& held, Document& document, const Checkpoint&) {
    const CellPoint step = offset_in_range(by, held.area, document.topology());
    held = {held.area.translated(step), held.pivot + step, held.cells.translated(step)};
  });
}

void Selector::advance_inside() {
  require_steps_alike(runner_.frame().rule);
  rework([](Held& held, Document& document, const Checkpoint& checkpoint) {
    const Topology board =
        is_clear_of_edges(held.area, document) ? Topology() : document.topology();
    held.cells = advanced({document.rule(), board, 0, wrapped(held.cells, board)}, 1,
                          {.workers = document.options().workers}, checkpoint)
                     .cells;
    // Cells that have been brought round a seam may be anywhere.
    if (board.is_plain_torus() && !board.rect().contains(held.area)) held.area = {};
    held.area = held.area.united(held.cells.bounds());
  });
}

void Selector::advance_outside() {
  if (!has_selection()) return;
  require_steps_alike(runner_.frame().rule);
  board_.edit_with([area = selection_.area()](Document& document, const Checkpoint& checkpoint) {
    World world = document.snapshot(checkpoint.stage(0, 0.3));
    const Pattern inside = wrapped(copy_across_seams(document.engine(), area), world.topology);
    world.cells = blended(world.cells, inside, Blend::Erase);
    const World next = advanced(world, 1, document.options(), checkpoint.stage(0.3, 1));
    return Edit{.erased = world.cells, .added = blended(next.cells, inside, Blend::Erase)};
  });
}

void Selector::clear_outside() {
  if (!has_selection()) return;
  board_.edit_with([area = selection_.area()](Document& document, const Checkpoint& checkpoint) {
    return Edit{.cleared = document.topology().rect(),
                .added = copy_across_seams(document.engine(), area, checkpoint)};
  });
}

void Selector::update() {
  select(selection_.area());
  follow_undo();
  count_cells();
}

CellRect Selector::shown_area() const {
  if (!drag_ || drag_->lifted) return selection_.area();
  return Selection(CellRect::spanning(drag_->from, drag_->to), runner_.frame().topology).area();
}

std::optional<BigCount> Selector::population() const {
  const Frame& frame = runner_.frame();
  if (shown_area() == frame.topology.rect()) return frame.population;
  return count_ ? count_->population : std::nullopt;
}

void Selector::count_cells() {
  constexpr double quick_bytes = 1 << 20;
  const Frame& frame = runner_.frame();
  const CellRect area = shown_area();
  const double bytes = std::min(area.size().area() / 8, frame.snapshot_bytes);
  if (area.empty() || bytes > (runner_.playing() ? quick_bytes : 32 * quick_bytes))
    return count_.reset();
  // A query would cut short a journey.
  if (frame.sequence < count_request_ || frame.progress) return;
  if (count_ && count_->area == area && count_->revision == frame.revision) return;
  count_request_ = runner_.ask(
      "Counting",
      [area](Document& document, const Checkpoint& checkpoint) {
        return counted_cells(copy_across_seams(document.engine(), area, checkpoint),
                             document.rule())
            .population();
      },
      [this, area, revision = frame.revision](const BigCount& cells) {
        count_ = {area, revision, cells};
      },
      [this, area, revision = frame.revision](const Failure&) {
        count_ = {area, revision};
      });
}

Sequence Selector::copy(std::function<void(World)> answer) {
  if (!has_selection()) return 0;
  return runner_.ask(
      "Copying",
      [area = selection_.area()](Document& document, const Checkpoint& checkpoint) {
        return world_of_selection(document, area, checkpoint);
      },
      std::move(answer));
}

Sequence Selector::cut(std::function<void(World)> answer) {
  if (!has_selection()) return 0;
  const auto taken = std::make_shared<World>();
  return board_.edit_with(
      [taken, area = selection_.area()](Document& document, const Checkpoint& checkpoint) {
        *taken = world_of_selection(document, area, checkpoint);
        return Edit{.cleared = area};
      },
      [taken, answer = std::move(answer)] { answer(std::move(*taken)); });
}

void Selector::press(CellPoint cell) {
  drag_ = {cell, cell};
  if (!selection_.contains(cell)) return;
  drag_->lifted = std::make_shared<Pattern>();
  runner_.copy(selection_.area(),
               [lifted = drag_->lifted](Pattern cells) { *lifted = std::move(cells); });
}

void Selector::drag(CellPoint to, bool straight) {
  if (!drag_) return;
  drag_->to = straight && drag_->lifted ? straightened(drag_->from, to) : to;
  drag_->moved = drag_->moved || drag_->to != drag_->from;
}

std::optional<std::pair<Sequence, Edit>> Selector::release() {
  const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
  if (!drag) return std::nullopt;
  if (!drag->moved || !drag->lifted) {
    select(drag->moved ? CellRect::spanning(drag->from, drag->to) : CellRect{});
    return std::nullopt;
  }
  const CellPoint by =
      offset_in_range(drag->to - drag->from, selection_.area(), runner_.frame().topology);
  if (!has_selection() || by == CellPoint{}) return std::nullopt;
  // The board may have run on since the cells were lifted. It is the cells of now that move.
  const Selection from = selection_;
  const Sequence request =
      board_.edit_with([from, by](Document& document, const Checkpoint& checkpoint) {
        return from.move(copy_across_seams(document.engine(), from.area(), checkpoint), by);
      });
  select(from.moved_area(by));
  return std::pair(request, from.move(*drag->lifted, by));
}

void Selector::discard() {
  drag_.reset();
}

void Selector::draw(Overlay& overlay, const Camera& camera) const {
  CellRect area = shown_area();
  if (drag_ && drag_->moved && drag_->lifted) {
    const CellPoint by = offset_in_range(drag_->to - drag_->from, area, camera.topology());
    overlay.add(selection_.move(*drag_->lifted, by), camera);
    area = selection_.moved_area(by);
  }
  std::ranges::copy(outlines_of(area, camera, 3), std::back_inserter(overlay.selection));
}

}  // namespace petri
