#include "engines/hashlife/recursion.h"

#include <algorithm>
#include <array>
#include <span>
#include <thread>
#include <utility>

#include "base/clock.h"

namespace petri::hashlife {
namespace {

constexpr std::uint64_t work_in_a_round = 1 << 14;
constexpr double longest_idle_seconds = 0.0005;

// What is in hand survives collections, so a small store must have little in hand.
constexpr std::size_t store_bytes_for_each_task = 32 << 10;
constexpr std::size_t store_bytes_for_each_lane = 512 << 10;

// Waits for another lane to have work to spare. Returns 0 if `goes_on` fails or none comes.
template <typename GoesOn>
std::size_t wait_for_tasks(TaskPool& tasks, int lane, std::span<TaskNumber> batch, GoesOn goes_on) {
  const Stopwatch idle;
  std::size_t count = 0;
  tasks.count_idle(1);
  for (int tries = 1; count == 0 && goes_on(); ++tries) {
    count = tasks.take(lane, batch);
    if (tries % 256 != 0) continue;
    if (idle.seconds() > longest_idle_seconds) break;
    std::this_thread::yield();
  }
  tasks.count_idle(-1);
  return count;
}

}  // namespace

Recursion::Recursion(NodeStore& store, const Rule& rule, Workers workers)
    : store_(store),
      rule_(rule),
      alternates_(rule.alternates()),
      workers_(std::move(workers)),
      tasks_(workers_.threads(), store.leaf_level()) {}

Id Recursion::advance(Id id, int level, int exponent, bool from_odd,
                      const std::function<void()>& pause) {
  const Step step{exponent, from_odd && alternates_};
  if (id != root_ || step != step_) {
    abandon();
    descent_.run(id, level, step, pause);
    begin(id, level, step);
  }
  for (bool is_first = true; !is_finished(); is_first = false) {
    if (!is_first) pause();
    store_.update_indexes(pause);
    try {
      run_round();
    } catch (const IndexFull&) {
      continue;
    } catch (const std::bad_alloc&) {
      abandon();  // A task may have been lost.
      throw;
    }
  }
  return result_ = store_.node(id).memo.result();
}

void Recursion::begin(Id id, int level, Step step) {
  if (id != 0 && store_.node(id).memo.step() != step.code(level)) {
    tasks_.make_spares(1);
    tasks_.reserve(0, 1);
    tasks_.push(0, std::array{tasks_.start(0, id, level)});
    store_.node(id).memo = Memo::pending(0);
  }
  root_ = id;
  step_ = step;
  crew_ = 1;
}

std::vector<Id*> Recursion::ids_in_hand() {
  std::vector<Id*> ids{&root_, &result_};
  for (Task& task : tasks_.all()) {
    if (task.node == 0) continue;
    ids.push_back(&task.node);
    for (Id& result : task.results) ids.push_back(&result);
  }
  return ids;
}

void Recursion::abandon() {
  if (!is_finished()) {
    for (const Task& task : tasks_.all()) store_.node(task.node).memo = {};
    tasks_.clear();
  }
  root_ = result_ = 0;
}

// A step starts on one thread, and takes on more for as long as they find work.
void Recursion::run_round() {
  tasks_.make_spares(crew_);
  round_is_over_ = false;
  busy_lanes_ = 0;
  store_.set_shared(crew_ > 1);
  workers_.for_each(crew_, [&](std::size_t lane, int) { run_lane(static_cast<int>(lane)); });
  const std::size_t most_lanes = store_.block_bytes() / store_bytes_for_each_lane;
  crew_ =
      std::clamp<int>(std::min<std::size_t>(2 * busy_lanes_, most_lanes), 1, workers_.threads());
}

void Recursion::run_lane(int lane) {
  std::array<TaskNumber, TaskPool::max_batch> numbers;
  const auto room = std::span(numbers).first(
      std::clamp<std::size_t>(store_.block_bytes() / store_bytes_for_each_task, 1, numbers.size()));
  const auto goes_on = [&] {
    return !round_is_over_.load(std::memory_order_relaxed) && !is_finished();
  };
  Batch batch(store_, tasks_, rule_, step_, lane);
  std::uint64_t work = 0;
  std::size_t count = 0;
  const auto leave = [&](bool ends_round) {
    tasks_.offer(lane, room.first(count));
    if (ends_round) round_is_over_ = true;
    work_done_ += work;
    busy_lanes_ += work >= work_in_a_round / 8 ? 1 : 0;
  };

  try {
    while (goes_on() && work < work_in_a_round && tasks_.reserve(lane, 9 * room.size())) {
      count = tasks_.take(lane, room);
      if (count == 0) count = wait_for_tasks(tasks_, lane, room, goes_on);
      if (count == 0) return leave(false);
      work += batch.run(room.first(count));
      count = 0;
    }
  } catch (...) {
    leave(true);
    throw;
  }
  leave(true);
}

}  // namespace petri::hashlife
