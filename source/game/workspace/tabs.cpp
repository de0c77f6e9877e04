#include "game/workspace/tabs.h"

#include <algorithm>
#include <utility>

namespace petri {
namespace {

// What the boards that are put away may take between them, apart from the newest. A huge one lets
// its cells go, but its history may have copies of them on the disk.
constexpr std::size_t most_boards_put_away = 64;
constexpr double put_away_memory_bytes = 256 << 20;
constexpr double put_away_cells_bytes = 4.0 * (1 << 30);

}  // namespace

std::string Tab::name() const {
  return board ? board_name(board->frame().facts.info, board->frame().facts.path) : kept.name;
}

std::vector<TabPointer> Tabs::all() const {
  std::vector<TabPointer> tabs = strip_;
  tabs.insert(tabs.end(), away_.begin(), away_.end());
  return tabs;
}

TabPointer Tabs::last_board_shown(const std::function<bool(const Tab&)>& suits) const {
  TabPointer latest;
  for (const TabPointer& tab : strip_) {
    if (tab->mode() == BoardMode::Stress || (suits && !suits(*tab))) continue;
    if (!latest || tab->shown_order > latest->shown_order) latest = tab;
  }
  return latest;
}

TabPointer Tabs::find(const std::string& stem) const {
  for (const TabPointer& tab : all()) {
    if (!tab->is_forgotten && tab->stem() == stem) return tab;
  }
  return nullptr;
}

bool Tabs::is_in_strip(const TabPointer& tab) const {
  return std::ranges::find(strip_, tab) != strip_.end();
}

void Tabs::set_area(PixelRect area) {
  if (area.empty()) return;
  // The board is about to shift under the pointer, and what is drawn must count in its refit.
  if (std::exchange(area_, area) != area) front_->board->end_gesture();
  front_->board->navigator.set_area(area);
}

TabPointer Tabs::place_for(Placement placement) const {
  if (placement == Placement::InPlace || placement == Placement::Next) return front_;
  if (placement != Placement::Beside) return nullptr;
  return last_board_shown([this](const Tab& tab) {
    return !tab.has_work() && !(tab.board && tab.board->is_from_file(program_.options.output_path));
  });
}

void Tabs::place(const TabPointer& tab, Placement placement) {
  if (placement == Placement::Behind) return take_place(tab, nullptr);
  const TabPointer from = front_;
  const TabPointer replaced = place_for(placement);
  // A board that comes back has a new past, so the way back must not lead round to it again.
  for (const TabPointer& each : all()) {
    if (each->opened_from.lock() == tab) each->opened_from.reset();
  }
  const bool skips = placement == Placement::Next;
  tab->placement = skips ? from->placement : placement;
  tab->opened_from = skips ? from->opened_from : from;
  tab->replaced = skips ? from->replaced : replaced;
  tab->actions_at_opening = tab->board->changes.counts().actions;
  if (skips) from->is_forgotten = !from->has_work();
  if (from) from->undone.reset();
  take_place(tab, replaced);
  bring_to_front(tab);
  if (replaced) put_away(replaced);
}

// Undo leads from one tab to another only straight after the one has opened the other.
void Tabs::show(const TabPointer& tab) {
  if (tab == front_) return;
  for (const TabPointer& each : all()) {
    if (each->opened_from.lock() != each->replaced.lock()) each->opened_from.reset();
  }
  if (!is_in_strip(tab)) take_place(tab, nullptr);
  bring_to_front(tab);
}

void Tabs::close(const TabPointer& tab) {
  std::erase(strip_, tab);
  put_away(tab);
}

void Tabs::arrange(const std::vector<TabPointer>& strip, const TabPointer& front) {
  for (const TabPointer& tab : strip) {
    if (!is_in_strip(tab)) take_place(tab, nullptr);
  }
  if (front != front_) bring_to_front(front);
  for (const TabPointer& tab : std::exchange(strip_, strip)) {
    if (!is_in_strip(tab)) put_away(tab);
  }
}

TabPointer Tabs::way_back() const {
  const TabPointer from = front_->opened_from.lock();
  return from && !from->is_forgotten ? from : nullptr;
}

bool Tabs::is_back_next() const {
  return can_go_back() && front_->board->changes.counts().actions == front_->actions_at_opening;
}

bool Tabs::go_back() {
  const TabPointer target = way_back();
  if (!target) return false;
  const TabPointer left = front_;
  const TabPointer heir = is_in_strip(target) ? left->replaced.lock() : target;
  if (heir && !heir->is_forgotten && !is_in_strip(heir)) take_place(heir, left);
  target->undone = left;
  target->counts_at_undo = target->board->changes.counts();
  bring_to_front(target);
  close(left);
  return true;
}

bool Tabs::can_go_forward() const {
  const TabPointer undone = front_->undone.lock();
  return undone && !undone->is_forgotten && !is_in_strip(undone) &&
         front_->board->changes.counts().changes == front_->counts_at_undo.changes;
}

bool Tabs::is_forward_next() const {
  return can_go_forward() &&
         front_->board->changes.counts().undone <= front_->counts_at_undo.undone;
}

void Tabs::go_forward() {
  const TabPointer undone = front_->undone.lock();
  place(undone, undone->placement);
}

// Without another's place to take, it goes at the end.
void Tabs::take_place(const TabPointer& tab, const TabPointer& of) {
  std::erase(away_, tab);
  tab->is_forgotten = false;
  if (of) {
    *std::ranges::find(strip_, of) = tab;
  } else {
    strip_.push_back(tab);
  }
  if (tab->board) tab->board->set_in_tab(true);
}

void Tabs::bring_to_front(const TabPointer& tab) {
  if (front_) {
    front_->board->hide();
    tab->board->pointer.take_over(front_->board->pointer, false);
  }
  front_ = tab;
  tab->shown_order = ++shown_count_;
  program_.messages.set_front_board(tab->board->id());
  tab->board->show(area_, program_.options.clock());
}

void Tabs::put_away(const TabPointer& tab) {
  away_.push_back(tab);
  if (tab->board) tab->board->set_in_tab(false);
}

void Tabs::drop_spare(const std::function<bool(const TabPointer&)>& must_stay) {
  std::size_t count = 0;
  double memory_bytes = 0;
  double cells_bytes = 0;
  for (std::size_t index = away_.size(); index-- > 0;) {
    const TabPointer tab = away_[index];
    Board* const board = tab->board.get();
    if (!tab->is_forgotten && ++count > 1 && board != nullptr) {
      memory_bytes +=
          board->frame().history_bytes + static_cast<double>(board->frame().memory_bytes);
      cells_bytes += board->frame().snapshot_bytes;
    }
    const bool is_within_budget = count <= most_boards_put_away &&
                                  memory_bytes <= put_away_memory_bytes &&
                                  cells_bytes <= put_away_cells_bytes;
    if (!tab->is_forgotten && (is_within_budget || tab == way_back() || must_stay(tab))) continue;
    if (board != nullptr &&
        (board->is_busy() || board->autosave.is_pending() || !board->autosave.is_safe()))
      continue;
    away_.erase(away_.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

}  // namespace petri
