#include "game/editing/selector.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "editor/brush.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

const char* const selection_would_not_fit =
    "turned, the selection would not fit on the board; move it or select less";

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
  if (area != selection_.area()) turn_.reset();
  selection_ = Selection(area, runner_.frame().topology);
}

void Selector::select_all() {
  if (runner_.frame().topology.is_bounded()) {
    select(runner_.frame().topology.rect());
  } else {
    runner_.bounds([this](const CellRect& bounds) { select(bounds); });
  }
}

bool Selector::drop() {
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

void Selector::transform_as_hexagons(Transform transform) {
  if (!turn_) turn_ = std::make_shared<Turn>(Turn{selection_.area()});
  const auto bounds = std::make_shared<CellRect>();
  const auto make_edit = [turn = turn_, transform, bounds](Document& document,
                                                           const Checkpoint& checkpoint) {
    const CellRect area = turn->area;
    const Pattern there = copy_across_seams(document.engine(), area, checkpoint);
    if (there != blended(turn->beneath, turn->cells, Blend::Or))
      *turn = {area, area.centre(), there};
    const Pattern turned =
        transformed_as_hexagons(turn->cells.translated(CellPoint{} - turn->pivot), transform)
            .translated(turn->pivot);
    *bounds = turned.empty() ? area : turned.bounds();
    if (Selection(*bounds, document.topology()).area().size() != bounds->size())
      throw Error(selection_would_not_fit);
    Edit edit{.cleared = area, .added = blended(turn->beneath, turned, Blend::Or)};
    const Pattern outside =
        blended(copy_across_seams(document.engine(), *bounds, checkpoint), there, Blend::Erase);
    *turn = {*bounds, turn->pivot, turned,
             blended(outside, cropped(turn->beneath, *bounds), Blend::Or)};
    return edit;
  };
  board_.edit_with(make_edit,
                   [this, bounds] { selection_ = Selection(*bounds, runner_.frame().topology); });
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
  const CellPoint by = offset_in_range(drag->to - drag->from);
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
  CellRect area = selection_.area();
  if (drag_ && drag_->moved && drag_->lifted) {
    const CellPoint by = offset_in_range(drag_->to - drag_->from);
    overlay.add(selection_.move(*drag_->lifted, by), camera);
    area = selection_.moved_area(by);
  } else if (drag_ && !drag_->lifted) {
    area = Selection(CellRect::spanning(drag_->from, drag_->to), camera.topology()).area();
  }
  std::ranges::copy(outlines_of(area, camera, 3), std::back_inserter(overlay.selection));
}

// A move stops at an edge that would swallow cells.
CellPoint Selector::offset_in_range(CellPoint by) const {
  const Topology& topology = runner_.frame().topology;
  const CellRect board = topology.rect();
  const CellRect& area = selection_.area();
  if (topology.is_plain_torus()) return by;
  return {std::min(std::max(by.x, board.x - area.x), board.right() - area.right()),
          std::min(std::max(by.y, board.y - area.y), board.bottom() - area.bottom())};
}

}  // namespace petri
