
#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "engines/automatic/race.h"
#include "engines/catalogue.h"
#include "engines/hashlife/crawler.h"
#include "engines/hashlife/population.h"
#include "engines/hashlife/recursion.h"
#include "engines/hashlife/tree.h"
#include "engines/limits.h"

namespace petri {
namespace hashlife {
namespace {

// The step in hand is to be made by the other of the crawler and the recursion.
struct ChangeOfMethod : std::exception {};

// The steps are powers of two, and grow: the longer a step, the less it costs a generation, but
// nothing of it shows until it ends. So each is at most twice the longest so far, or the shortest
// that is cheap, and the low bits of the count go first, while the pattern is at its smallest.
//
// While there are few enough ants for a Crawler, it races the recursion. Both are timed by their
// counts of work, so a run always takes the same course.
class HashLifeEngine final : public Engine {
 public:
  explicit HashLifeEngine(EngineSetup engine_setup)
      : Engine(std::move(engine_setup)),
        store_(LeafRule::leaf_level(rule()), setup().memory_budget_bytes, workers()),
        recursion_(store_, rule(), workers()) {
    if (Crawler::runs(rule())) crawler_.emplace(store_, rule());
  }

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    BigCount remaining = generations;
    int limit = INT_MAX;  // Falls while it closes in on an end: of cells, of range or of memory.
    stride_ = std::max(stride_, cheap_exponent());
    try {
      while (!remaining.is_zero() && tree_.root != 0) {
        const int longest = std::min(choose_method(remaining.to_double()), limit);
        int exponent = 0;
        while (exponent < longest && !remaining.bit(exponent)) ++exponent;
        const BigCount step = BigCount::power_of_two(exponent);
        const Checkpoint stage = checkpoint.stage(1 - ratio(remaining, generations),
                                                  1 - ratio(remaining - step, generations));
        try {
          if (try_step(exponent, stage)) {
            remaining -= step;
            set_generation(generation() + step);
            stride_ = std::max(stride_, exponent + 1);
          } else {
            limit = exponent - 1;
          }
        } catch (const ChangeOfMethod&) {
          set_crawling(!prefers_crawling_);
        }
      }
    } catch (const Cancelled&) {
      return;
    }
  }

  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    hashlife::sample(store_, tree_, viewport, texels);
  }

  bool sample_activity(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    return sample_changing_squares(store_, tree_, recursion_.leaf_rule(), generation().is_odd(),
                                   viewport, texels);
  }

  Pattern copy(const CellRect& area) override { return copy_of(store_, tree_, area); }

  EngineStats stats() override {
    return {hashlife_engine.name, PopulationCounter(store_).exact(tree_.root),
            store_.memory_bytes()};
  }

  CellRect bounds() override { return bounds_of(store_, tree_).value_or(CellRect{}); }

  EnginePacing pacing() const override {
    return {.prefers_long_steps = true, .burst_generations = 1 << std::min(cheap_exponent(), 20)};
  }
  std::optional<Progress> background_work() const override { return collecting_; }
  double snapshot_bytes() override { return copy_bytes(store_, tree_); }

  void paste(const Pattern& cells, Blend blend) override {
    if (tree_.root == 0) stride_ = first_stride;
    for (bool has_collected = false;;) {
      try {
        store_.update_indexes();
        tree_ = pasted(store_, tree_, cells, blend);
        cheap_exponent_.reset();
        return;
      } catch (const StoreFull&) {
        if (store_.grow()) continue;
        recursion_.abandon();
        collect(NodeStore::Keep::Nothing);
        if (std::exchange(has_collected, true)) refuse_for_memory();
      }
    }
  }

  void clear(const CellRect& area) override {
    if (area.contains(bounds())) {
      tree_ = {};
      cheap_exponent_.reset();
    } else {
      paste(copy(area), Blend::Erase);
    }
  }

  void fill(const Soup& /*soup*/, const Checkpoint& /*checkpoint*/) override {
    refuse_to_fill_the_plane();
  }

 private:
  // The leaves' own step. Shorter ones cost nearly as much.
  static constexpr int first_stride = 4;

  static double ratio(const BigCount& part, const BigCount& whole) {
    const int excess_bits = std::max(0, whole.bit_width() - 64);
    return (part >> excess_bits).to_double() / (whole >> excess_bits).to_double();
  }

  // It is worked out again only when that costs little beside the steps since.
  int cheap_exponent() const {
    constexpr std::uint64_t work_between_looks = 1 << 18;
    if (!cheap_exponent_ || recursion_.work_done() >= work_at_last_look_ + work_between_looks) {
      cheap_exponent_ = shortest_cheap_exponent(store_, tree_);
      work_at_last_look_ = recursion_.work_done();
    }
    return *cheap_exponent_;
  }

  // Returns the exponent of its longest step.
  int choose_method(double generations_left) {
    ants_ = crawler_ ? crawler_->find_ants(tree_) : std::nullopt;
    if (!crawler_ || !ants_) return stride_;
    generations_left_ = generations_left;
    work_in_race_ = recursion_.work_done();
    race_.guess_direct_cost(crawler_->seconds_per_generation(*ants_));
    if (prefers_crawling_ && race_.should_try_hashing(generations_left, 0)) set_crawling(false);
    return prefers_crawling_ ? Crawler::longest_exponent(*ants_) : stride_;
  }

  void set_crawling(bool crawls) {
    prefers_crawling_ = crawls;
    if (crawls) {
      race_.note_hashing_stopped();
      recursion_.abandon();
    } else {
      stride_ = std::max(first_stride, cheap_exponent());
    }
  }

  void record_recursion(double generations) {
    const std::uint64_t before = std::exchange(work_in_race_, recursion_.work_done());
    race_.record_hashed(static_cast<double>(work_in_race_ - before) * Recursion::seconds_for_work,
                        generations);
  }

  // Moves the tree on by 2^exponent generations, unless a shorter step is called for.
  bool try_step(int exponent, const Checkpoint& checkpoint) {
    const std::optional<Tree> next = stepped_within_budget(exponent, checkpoint);
    const bool fits = next && is_in_range(store_, *next);
    if (exponent > 0 && (!fits || next->root == 0)) return false;
    if (!next) refuse_for_memory();
    if (!fits) refuse_to_leave_range();
    tree_ = *next;
    return true;
  }

  std::optional<Tree> stepped_within_budget(int exponent, const Checkpoint& checkpoint) {
    // A guess at progress: this step will take about as much work as all before it.
    const auto work_before = static_cast<double>(recursion_.work_done() + 1);
    const auto fraction_done = [&] {
      return 1 - work_before / static_cast<double>(recursion_.work_done() + 1);
    };
    const std::function<void()> pause = [&] {
      checkpoint.throw_if_stopped(fraction_done());
      if (!ants_ || prefers_crawling_) return;
      record_recursion(0);
      if (race_.should_stop_hashing(generations_left_, 0)) throw ChangeOfMethod();
    };
    for (std::optional<std::uint64_t> work_at_collection;;) {
      pause();  // A small store may fill before the recursion ever pauses.
      try {
        store_.update_indexes(pause);
        return stepped(exponent, pause);
      } catch (const StoreFull&) {
        if (store_.grow()) continue;
        const bool is_stuck =
            std::exchange(work_at_collection, recursion_.work_done()) == recursion_.work_done();
        const Checkpoint progress([&](double done) {
          collecting_ = {"Collecting garbage", done};
          const bool goes_on = checkpoint.keep_going(fraction_done());
          collecting_.reset();
          return goes_on;
        });
        collect(NodeStore::Keep::UsefulResults, progress);
        if (store_.is_crowded()) collect(NodeStore::Keep::Nothing, progress);
        if (is_stuck || store_.is_crowded()) {
          recursion_.abandon();
          return std::nullopt;
        }
      }
    }
  }

  Tree stepped(int exponent, const std::function<void()>& pause) {
    if (!crawler_ || !ants_) return stepped_by_recursion(exponent, pause);
    const double generations = std::ldexp(1, exponent);
    if (!prefers_crawling_) {
      const Tree next = stepped_by_recursion(exponent, pause);
      record_recursion(generations);
      return next;
    }
    const std::optional<Tree> next = crawler_->advance(tree_, *ants_, std::uint64_t{1} << exponent);
    if (!next) throw ChangeOfMethod();
    race_.record_direct(generations * crawler_->seconds_per_generation(*ants_), generations);
    return *next;
  }

  // Cells spread by at most one a generation, and a node's result is only its middle half.
  Tree stepped_by_recursion(int exponent, const std::function<void()>& pause) {
    Tree tree = tree_;
    const int level = std::max(tree.level, exponent + 1) + 2;
    while (tree.level < level) tree = expanded(store_, tree);
    const Id middle = recursion_.advance(tree.root, level, exponent, generation().is_odd(), pause);
    return trimmed(store_, {middle, level - 1, tree.centre});
  }

  void collect(NodeStore::Keep keep, const Checkpoint& checkpoint = {}) {
    std::vector<Id*> roots = recursion_.ids_in_hand();
    roots.push_back(&tree_.root);
    if (crawler_) crawler_->forget_nodes();
    store_.collect(roots, keep, checkpoint);
  }

  [[noreturn]] void refuse_for_memory() const {
    throw MemoryError(fmt::format("the pattern needs more than the {} that hashlife may use",
                                  format_bytes(static_cast<double>(store_.budget_bytes()))),
                      Obstacle::MemoryBudget);
  }

  NodeStore store_;
  Recursion recursion_;
  Tree tree_;
  std::optional<Progress> collecting_;
  mutable std::optional<int> cheap_exponent_;
  mutable std::uint64_t work_at_last_look_ = 0;
  int stride_ = first_stride;  // The exponent of the longest step that may come next.

  std::optional<Crawler> crawler_;
  Race race_;
  bool prefers_crawling_ = true;
  std::optional<Crawler::Ants> ants_;  // This and the next are for the step in hand.
  double generations_left_ = 0;
  std::uint64_t work_in_race_ = 0;  // The recursion's, as far as the race has been told of it.
};

}  // namespace
}  // namespace hashlife

const EngineType hashlife_engine{
    .name = "hashlife",
    .takes = "rules that reach one cell, on the unbounded plane",
    .runs =
        [](const Rule& rule, const Topology& topology) {
          return rule.reach() == 1 && rule.grid() != Grid::Triangular && topology.is_plane();
        },
    .make = [](const EngineSetup& setup) -> std::unique_ptr<Engine> {
      return std::make_unique<hashlife::HashLifeEngine>(setup);
    }};

}  // namespace petri
