#include "session/history/journal.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace petri {
namespace {

constexpr std::size_t max_runs = 2000;
// Few enough that memory stops growing within seconds at top speed.
constexpr std::size_t max_spare_keyframes = 96;

std::size_t needed_keyframes(const Run& run) {
  return run.change || run.keyframes.empty() ? 0 : 1;
}

auto first_keyframe_past(const std::vector<Keyframe>& keyframes, const BigCount& generation) {
  return std::ranges::upper_bound(keyframes, generation, {}, &Keyframe::generation);
}

}  // namespace

const Keyframe* Run::keyframe_for(const BigCount& generation) const {
  const auto past = first_keyframe_past(keyframes, generation);
  return past == keyframes.begin() ? nullptr : &*std::prev(past);
}

std::deque<Feeding>::const_iterator Run::first_feeding_from(const BigCount& generation) const {
  return std::ranges::lower_bound(feedings, generation, {}, &Feeding::generation);
}

const Repetition* Run::repetition_for(const BigCount& generation) const {
  const auto found = std::ranges::find_if(repetitions, [&](const Repetition& repetition) {
    return first_feeding_from(repetition.first) == first_feeding_from(generation);
  });
  return found == repetitions.end() ? nullptr : &*found;
}

void Run::add_repetition(const Repetition& repetition) {
  const Repetition* const known = repetition_for(repetition.first);
  if (known != nullptr && known->first <= repetition.first) return;
  repetitions.insert(
      std::ranges::upper_bound(repetitions, repetition.first, {}, &Repetition::first), repetition);
}

void Run::end_at(const BigCount& generation) {
  keyframes.erase(first_keyframe_past(keyframes, generation), keyframes.end());
  feedings.erase(first_feeding_from(generation), feedings.end());
  std::erase_if(repetitions, [&](const Repetition& each) { return each.first > generation; });
  furthest = left_at = generation;
}

void Journal::restart(const BigCount& generation) {
  runs_.clear();
  runs_.push_back({.first = generation, .furthest = generation});
}

void Journal::branch(std::size_t index, Run run) {
  end_with(index);
  runs_.back().end_at(run.made_at);
  runs_.push_back(std::move(run));

  while (!has_start() || runs_.size() > max_runs ||
         totals().needed_bytes > budget_bytes_ - largest_keyframe_bytes()) {
    if (!forget_oldest_runs()) {
      restart(BigCount(runs_.back().first));
      return;
    }
  }
  thin_keyframes(std::numeric_limits<float>::max());
}

void Journal::add_keyframe(std::size_t index, Keyframe keyframe) {
  Run& run = runs_[index];
  const Keyframe* earlier = run.keyframe_for(keyframe.generation());
  if (earlier != nullptr && earlier->generation() == keyframe.generation()) return;
  if (!has_start()) run.first = keyframe.generation();
  const double work_seconds = keyframe.work_seconds;
  const auto place = first_keyframe_past(run.keyframes, keyframe.generation());
  run.keyframes.insert(place, std::move(keyframe));
  thin_keyframes(work_seconds);
}

void Journal::make_room_for_feedings(const BigCount& generation) {
  while (!has_room_for_feedings()) {
    if (forget_oldest_runs()) continue;
    std::vector<Keyframe>& keyframes = runs_.back().keyframes;
    if (size() == 1 && has_start()) keyframes.erase(keyframes.begin());
    if (keyframes.empty()) return restart(generation);
    forget_before(size() - 1);
  }
}

void Journal::for_each_state(const std::function<void(DocumentState&)>& visit) {
  for (Run& run : runs_) {
    for (Keyframe& keyframe : run.keyframes) visit(keyframe.state);
  }
}

Journal::Totals Journal::totals() const {
  Totals sum;
  const LastEdit none;
  const LastEdit* counted = &none;
  for (const Run& run : runs_) {
    const std::size_t each_bytes = sizeof(Feeding) + (run.pour_id != 0 ? 2 * sizeof(PourMove) : 0);
    const auto feeding_bytes = static_cast<double>(run.feedings.size() * each_bytes);
    sum.feeding_bytes += feeding_bytes;
    sum.bytes += run.change_bytes + feeding_bytes;
    for (const Keyframe& keyframe : run.keyframes) {
      const bool is_needed = needed_keyframes(run) > 0 && &keyframe == run.keyframes.data();
      const double last_edit_bytes = keyframe.state.last_edit.bytes_beside(*counted);
      counted = &keyframe.state.last_edit;
      sum.bytes += keyframe.bytes + last_edit_bytes;
      if (is_needed) sum.needed_bytes += last_edit_bytes;
      sum.disk_bytes += keyframe.disk_bytes;
      if (!is_needed && keyframe.disk_bytes > 0) ++sum.spare_keyframes_on_disk;
    }
    sum.needed_bytes += run.change_bytes + feeding_bytes;
    if (needed_keyframes(run) > 0) sum.needed_bytes += run.keyframes.front().bytes;
    sum.spare_keyframes += run.keyframes.size() - needed_keyframes(run);
  }
  return sum;
}

// Up to the next run that has a keyframe to stand on.
bool Journal::forget_oldest_runs() {
  for (std::size_t index = 1; index < runs_.size(); ++index) {
    const Run& run = runs_[index];
    const bool is_last = index + 1 == runs_.size();
    if (run.keyframe_for(is_last ? run.first : runs_[index + 1].made_at) == nullptr) continue;
    forget_before(index);
    return true;
  }
  return false;
}

// The run then stands on its first keyframe.
void Journal::forget_before(std::size_t index) {
  Run& run = runs_[index];
  run.change.reset();
  run.change_bytes = 0;
  run.joins_previous = run.follows_gap = false;
  run.first = run.keyframes.front().generation();
  run.left_at = std::max(run.left_at, run.first);
  const auto first_kept = run.first_feeding_from(run.first);
  std::erase_if(run.repetitions, [&](const Repetition& each) {
    return run.first_feeding_from(each.first) < first_kept;
  });
  run.feedings.erase(run.feedings.begin(), first_kept);
  runs_.erase(runs_.begin(), runs_.begin() + static_cast<std::ptrdiff_t>(index));
}

void Journal::thin_keyframes(double present_work_seconds) {
  for (Totals sum = totals(); sum.spare_keyframes > max_spare_keyframes ||
                              (sum.spare_keyframes > 0 && sum.bytes > budget_bytes_);
       sum = totals()) {
    drop_least_useful_keyframe(present_work_seconds, false);
  }
  for (Totals sum = totals();
       sum.spare_keyframes_on_disk > 1 && sum.disk_bytes > disk_budget_bytes_; sum = totals()) {
    drop_least_useful_keyframe(present_work_seconds, true);
  }
}

// A keyframe is worth the gap that it would leave, and less the further it is from the present.
void Journal::drop_least_useful_keyframe(double present_work_seconds, bool must_be_on_disk) {
  struct Place {
    Run* run;
    std::size_t index;
    double work_seconds;
  };
  std::vector<Place> places;
  for (Run& run : runs_) {
    for (std::size_t index = 0; index < run.keyframes.size(); ++index) {
      places.push_back({&run, index, run.keyframes[index].work_seconds});
    }
  }
  const auto worth = [&](std::size_t at) {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    if (places[at].index < needed_keyframes(*places[at].run)) return unbounded;
    if (must_be_on_disk && places[at].run->keyframes[places[at].index].disk_bytes == 0)
      return unbounded;
    if (at + 1 == places.size()) return std::numeric_limits<double>::max();
    const double gap = std::abs(places[at + 1].work_seconds - places[at - 1].work_seconds);
    return gap / std::sqrt(std::abs(present_work_seconds - places[at].work_seconds) + 1e-3);
  };
  std::size_t least = 0;
  for (std::size_t at = 1; at < places.size(); ++at) {
    if (worth(at) < worth(least)) least = at;
  }
  std::vector<Keyframe>& keyframes = places[least].run->keyframes;
  keyframes.erase(keyframes.begin() + static_cast<std::ptrdiff_t>(places[least].index));
}

}  // namespace petri
