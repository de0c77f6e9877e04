#include "game/study/hunt.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "life/rules/marked_rule.h"

namespace petri {

Hunt::Hunt(Workspace& workspace, const ProgramParts& program)
    : workspace_(workspace),
      messages_(program.messages),
      threads_(std::max(1, program.options.engine.workers.threads() - 1)),
      fresh_seed_(program.options.fresh_seed),
      queue_(program.host.waker(), program.options.threaded) {}

bool Hunt::can_go_on() const {
  return results_ && results_->rule == without_marks(workspace_.current().frame().rule);
}

void Hunt::start() {
  if (!can_go_on()) {
    const Results results{without_marks(workspace_.current().frame().rule), fresh_seed_()};
    queue_.cancel();
    search_ = std::make_shared<SoupSearch>(results.rule, results.seed, Workers(threads_));
    results_ = results;
  }
  is_on_ = true;
}

void Hunt::open_soup(std::uint64_t number) {
  if (!results_) return;
  workspace_.current().changes.open(
      {.world = {.rule = results_->rule, .cells = numbered_soup(results_->seed, number)},
       .facts = {.info = {.name = numbered_soup_name(results_->seed, number)}}});
}

void Hunt::take(Results results) {
  if (results.explosion && results_ && !results_->explosion) {
    is_on_ = false;
    messages_.say(*results.explosion + ", so the hunt gave up", Message::Kind::Warning);
  }
  results_ = std::move(results);
}

// It goes in rounds, each of a number of soups that is fixed beforehand, so that `petri census` can
// repeat the results. They are short if the window must wait for them.
void Hunt::update(double /*now_seconds*/) {
  for (const SerialQueue::Outcome& outcome : queue_.take_outcomes()) {
    if (outcome.finish) outcome.finish();
    if (!outcome.failure || outcome.failure->is_cancelled()) continue;
    is_on_ = false;
    messages_.report(*outcome.failure);
  }
  if (!is_on_ || !results_ || queue_.is_busy()) return;
  const double round_seconds = queue_.lacks_thread() ? 0.012 : 0.5;
  const double soups_in_round = std::min(round_seconds / std::max(results_->seconds, 1e-3), 1.0) *
                                static_cast<double>(results_->soups);
  const std::uint64_t total =
      results_->soups +
      std::max<std::uint64_t>(threads_, static_cast<std::uint64_t>(soups_in_round));
  queue_.push({"Hunting", [this, total, search = search_](const Checkpoint& checkpoint) {
                 const Stopwatch stopwatch;
                 search->run_until(total, checkpoint, 0);
                 return [this, search, soups = search->soups(), census = search->census(),
                         explosion = search->explosion(), seconds = stopwatch.seconds()] {
                   if (search == search_ && results_)
                     take({results_->rule, results_->seed, soups, results_->seconds + seconds,
                           census, explosion});
                 };
               }});
}

}  // namespace petri
