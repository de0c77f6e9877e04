#include "game/workspace/regroupings.h"

#include <algorithm>
#include <utility>

namespace petri {
namespace {

TabPointer if_reachable(const std::weak_ptr<Tab>& known) {
  const TabPointer tab = known.lock();
  return tab && !tab->is_forgotten ? tab : nullptr;
}

}  // namespace

bool Regroupings::Strip::has(const TabPointer& tab) const {
  return std::ranges::any_of(tabs, [&](const auto& each) { return each.lock() == tab; });
}

Regroupings::Strip Regroupings::present() const {
  return {{tabs_.strip().begin(), tabs_.strip().end()}, tabs_.front()};
}

const BoardChanges::Counts& Regroupings::front_counts() const {
  return tabs_.front()->board->changes.counts();
}

void Regroupings::make(const std::vector<TabPointer>& strip, const TabPointer& front) {
  std::erase_if(done_, [](const Regrouping& old) { return old.before.front.expired(); });
  undone_.clear();
  tabs_.front()->undone.reset();
  Strip before = present();
  tabs_.arrange(strip, front);
  done_.push_back({std::move(before), present(), front_counts().depth()});
}

std::optional<std::size_t> Regroupings::index_to_undo() const {
  const TabPointer& front = tabs_.front();
  for (std::size_t index = done_.size(); index-- > 0;) {
    const Regrouping& each = done_[index];
    if (each.after.front.lock() == front || (each.after.has(front) && !each.before.has(front)))
      return if_reachable(each.before.front) ? std::optional(index) : std::nullopt;
  }
  return std::nullopt;
}

bool Regroupings::is_undo_next() const {
  const std::optional<std::size_t> index = index_to_undo();
  if (!index) return false;
  const Regrouping& last = done_[*index];
  return front_counts().depth() <= (last.before.has(tabs_.front()) ? last.front_depth : 0);
}

void Regroupings::undo() {
  const std::optional<std::size_t> index = index_to_undo();
  if (!index) return;
  Regrouping& last = undone_.emplace_back(std::move(done_[*index]));
  done_.erase(done_.begin() + static_cast<std::ptrdiff_t>(*index));
  // Another tab that it added stays, if the player has changed that since.
  Strip leaving = last.after;
  std::erase_if(leaving.tabs, [&](const std::weak_ptr<Tab>& known) {
    const TabPointer tab = known.lock();
    return tab && tab != tabs_.front() && !last.before.has(tab) && tab->board &&
           tab->board->changes.counts().depth() > 0;
  });
  go(leaving, last.before);
  last.counts_at_undo = front_counts();
}

bool Regroupings::can_redo() const {
  if (undone_.empty()) return false;
  const Regrouping& last = undone_.back();
  return last.before.front.lock() == tabs_.front() && if_reachable(last.after.front) &&
         front_counts().changes == last.counts_at_undo.changes;
}

bool Regroupings::is_redo_next() const {
  return can_redo() && front_counts().undone <= undone_.back().counts_at_undo.undone;
}

void Regroupings::redo() {
  if (!can_redo()) return;
  const Regrouping& last = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  go(last.before, last.after);
}

void Regroupings::forget_redo() {
  std::erase_if(undone_, [this](const Regrouping& each) {
    return each.before.front.lock() == tabs_.front();
  });
}

bool Regroupings::needs(const TabPointer& tab) const {
  return (!done_.empty() && done_.back().before.has(tab)) ||
         (!undone_.empty() && undone_.back().after.has(tab));
}

void Regroupings::go(const Strip& from, const Strip& to) {
  const TabPointer front = to.front.lock();
  std::vector<TabPointer> strip;
  for (const std::weak_ptr<Tab>& known : to.tabs) {
    const TabPointer tab = if_reachable(known);
    if (tab && (tab == front || !from.has(tab) || tabs_.is_in_strip(tab))) strip.push_back(tab);
  }
  for (const TabPointer& tab : tabs_.strip()) {
    if (!from.has(tab) && !to.has(tab)) strip.push_back(tab);
  }
  tabs_.arrange(strip, front);
}

}  // namespace petri
