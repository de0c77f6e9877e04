#include "game/part.h"

#include <algorithm>

#include "game/messages.h"

namespace petri {

std::optional<double> sooner(std::optional<double> a_seconds, std::optional<double> b_seconds) {
  if (!a_seconds || !b_seconds) return a_seconds ? a_seconds : b_seconds;
  return std::min(*a_seconds, *b_seconds);
}

void PartList::update(double now_seconds) {
  for (Part* const part : parts_) messages_.report_errors([&] { part->update(now_seconds); });
}

std::optional<double> PartList::due_seconds(double now_seconds) const {
  std::optional<double> soonest;
  for (const Part* const part : parts_) soonest = sooner(soonest, part->due_seconds(now_seconds));
  return soonest;
}

std::optional<Progress> PartList::progress() const {
  for (const Part* const part : parts_) {
    if (std::optional<Progress> work = part->progress()) return work;
  }
  return std::nullopt;
}

bool PartList::escape(Escape kind) {
  return std::ranges::any_of(parts_, [kind](Part* part) { return part->escape(kind); });
}

void PartList::stop() {
  for (Part* const part : parts_) messages_.report_errors([&] { part->stop(); });
}

}  // namespace petri
