#include "game/board/editing/selector.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "editor/brush.h"
#include "life/pattern_ops.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

void require_steps_alike(const Rule& rule) {
  if (rule.alternates())
    throw Error("under a rule with B0 the whole board flashes, so a part cannot be advanced alone");
}

}  // namespace

World world_of_selection(Document& document, const CellRect& area, const Checkpoint& checkpoint) {
  return {document.rule(), Topology::plane(), document.generation(),
          copy_across_seams(document.engine(), area, checkpoint)};
}

World lifted_off(const World& world) {
  const CellSize size = world.cells.bounds().size();
  const CellPoint corner{std::min<std::int64_t>(0, max_coordinate + 1 - size.width),
                         std::min<std::int64_t>(0, max_coordinate + 1 - size.height)};
  return {.rule = world.rule, .cells = world.cells.moved_to(corner)};
}

void Selector::select(const CellRect& area) {
  if (area != selection_.area()) held_.let_go();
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
    if (!held_.shrink(world.cells)) select(world.cells.bounds());
  });
}

bool Selector::drop() {
  held_.let_go();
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
  if (held_.is_holding() || runner_.frame().rule.grid() == Grid::Hexagonal)
    return held_.transform(transform);
  // Holding the cells would keep several copies of what may be a huge board.
  const CellRect area = selection_.transformed_area(transform);
  require_room_for_turn(area, runner_.frame().topology);
  board_.edit_with(
      [selection = selection_, transform](Document& document, const Checkpoint& checkpoint) {
        const Pattern cells =
            copy_across_seams(document.engine(), selection.area(), checkpoint.stage(0, 0.2));
        return selection.transform(cells, transform, checkpoint.stage(0.2, 1));
      });
  select(area);
}

void Selector::nudge(CellPoint by) {
  held_.nudge(by);
}

void Selector::advance_inside() {
  require_steps_alike(runner_.frame().rule);
  held_.advance();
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

void Selector::update(double /*now_seconds*/) {
  select(selection_.area());
  held_.follow_undo();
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
  if (area.empty() || area == frame.topology.rect() ||
      bytes > (runner_.playing() ? quick_bytes : 32 * quick_bytes))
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
  const CellPoint by = selection_.possible_move(drag->to - drag->from);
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
    const CellPoint by = selection_.possible_move(drag_->to - drag_->from);
    overlay.add(selection_.move(*drag_->lifted, by), camera);
    area = selection_.moved_area(by);
  }
  std::ranges::copy(outlines_of(area, camera, 3), std::back_inserter(overlay.selection));
}

}  // namespace petri
