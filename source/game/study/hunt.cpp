#include "game/study/hunt.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "life/rules/investigator.h"
#include "life/rules/marked_rule.h"

namespace petri {

Hunt::Hunt(Workspace& workspace, const ProgramParts& program)
    : workspace_(workspace),
      messages_(program.messages),
      threads_(std::max(1, program.options.engine.workers.threads() - 1)),
      fresh_seed_(program.options.fresh_seed),
      files_(program.options.folders.state),
      queue_(program.host.waker(), program.options.threaded),
      writer_(program.host.waker(), program.options.threaded) {}

bool Hunt::is_for_boards_rule() const {
  return results_ && results_->rule == without_investigator(without_investigator(
                                           without_marks(workspace_.current().frame().rule)));
}

void Hunt::start() {
  take_up(without_marks(workspace_.current().frame().rule), std::nullopt);
}

void Hunt::start(const SoupStyle& style) {
  if (results_) take_up(results_->rule, style);
}

void Hunt::take_up(const Rule& rule, const std::optional<SoupStyle>& style) {
  const auto suits = [&](const auto& hunt) {
    return hunt.rule == rule && style.value_or(hunt.style) == hunt.style;
  };
  if (results_ && suits(*results_)) return go_on();
  const std::vector<KeptHunt> hunts = kept_under(rule);
  const auto found = std::ranges::find_if(hunts, suits);
  HuntResults next =
      found != hunts.end()
          ? KeptHunts::read(found->path)
          : HuntResults{rule, style.value_or(results_ ? results_->style : SoupStyle()),
                        fresh_seed_()};
  const bool gave_up = next.explosion.has_value();
  replace_with(std::move(next));
  if (!gave_up) go_on();
}

void Hunt::bring_back(const KeptHunt& hunt) {
  save_now();
  replace_with(KeptHunts::read(hunt.path));
}

void Hunt::replace_with(HuntResults results) {
  auto search =
      std::make_shared<SoupSearch>(results.rule, results.seed, Workers(threads_), results.style);
  search->resume(results.soups, results.census, results.explosion);
  stop();
  queue_.cancel();
  search_ = std::move(search);
  results_ = std::move(results);
  seconds_to_spare_ = 0;
}

void Hunt::go_on() {
  is_on_ = identifies_ = results_.has_value();
}

void Hunt::stop() {
  is_on_ = identifies_ = false;
  save_now();
}

std::vector<KeptHunt> Hunt::kept() {
  return kept_under(std::nullopt);
}

std::vector<KeptHunt> Hunt::kept_under(const std::optional<Rule>& rule) {
  save_now();
  std::vector<std::string> warnings;
  std::vector<KeptHunt> hunts = files_.list(rule, warnings);
  messages_.warn(warnings);
  return hunts;
}

void Hunt::save() {
  if (std::exchange(is_saved_, true) || !results_) return;
  if (results_->census.objects.empty() && results_->census.unsettled == 0) return;
  writer_.push({.work =
                    [files = files_, results = *results_](const Checkpoint&) {
                      files.write(results);
                      return SerialQueue::Finish();
                    },
                .must_complete = true});
}

void Hunt::save_now() {
  save();
  writer_.wait();
}

void Hunt::open_find(const CensusEntry& find) {
  if (!results_) return;
  const HuntResults& results = *results_;
  BoardOrder order = BoardOrder::of(
      {{.world = results.soup(find.soup),
        .facts = {.info = {.name = numbered_soup_name(results.seed, find.soup, results.style)}}}});
  order.done = [this, find, soup_bounds = CellRect::centred(results.style.size)](Board& board) {
    if (find.generation == 0) return board.playback.set_playing(true);
    board.playback.set_playing(false);
    board.reports.go_to_find(find, soup_bounds);
    messages_.say(fmt::format("Here it is at generation {}. Rewind to see the soup that made it",
                              format_count(find.generation)));
  };
  workspace_.open(std::move(order));
}

void Hunt::update(double now_seconds) {
  constexpr double seconds_between_saves = 10;
  for (const SerialQueue::Outcome& outcome : queue_.take_outcomes()) {
    if (outcome.finish) outcome.finish();
    if (!outcome.failure || outcome.failure->is_cancelled()) continue;
    is_on_ = identifies_ = false;
    messages_.report(*outcome.failure);
  }
  for (const SerialQueue::Outcome& outcome : writer_.take_outcomes()) {
    if (outcome.failure && !has_failed_to_save_)
      messages_.say("The hunt's finds cannot be kept: " + outcome.failure->message,
                    Message::Kind::Warning);
    has_failed_to_save_ = outcome.failure.has_value();
    is_saved_ = is_saved_ && !has_failed_to_save_;
  }
  const bool is_due = now_seconds >= next_save_seconds_ || !(is_on_ || has_failed_to_save_);
  if (!is_saved_ && is_due && !writer_.is_busy()) {
    next_save_seconds_ = now_seconds + seconds_between_saves;
    save();
  }
  if (!results_ || queue_.is_busy()) return;
  const std::optional<std::uint64_t> unsettled = results_->next_to_identify();
  if (unsettled && identifies_ && (!is_on_ || seconds_to_spare_ >= 0)) {
    identify_soup(*results_, *unsettled);
  } else if (is_on_) {
    search_on(*results_);
  }
}

// It goes in rounds, each of a number of soups that is fixed beforehand, so that `petri census` can
// repeat the results. They are short if the window must wait for them.
void Hunt::search_on(const HuntResults& results) {
  const double round_seconds = queue_.lacks_thread() ? 0.012 : 0.5;
  const double soups_in_round = std::min(round_seconds / std::max(results.seconds, 1e-3), 1.0) *
                                static_cast<double>(results.soups);
  const std::uint64_t total =
      results.soups + std::max<std::uint64_t>(threads_, static_cast<std::uint64_t>(soups_in_round));
  queue_.push({"Hunting", [this, total, search = search_](const Checkpoint& checkpoint) {
                 const Stopwatch stopwatch;
                 search->run_until(total, checkpoint, 0);
                 return [this, search, soups = search->soups(), census = search->census(),
                         explosion = search->explosion(), seconds = stopwatch.seconds()] {
                   if (search != search_ || !results_) return;
                   if (explosion && !results_->explosion) {
                     is_on_ = false;
                     messages_.say(*explosion + ", so the hunt gave up", Message::Kind::Warning);
                   }
                   results_->soups = soups;
                   results_->seconds += seconds;
                   results_->census = census;
                   results_->explosion = explosion;
                   seconds_to_spare_ += seconds;
                   is_saved_ = false;
                 };
               }});
}

void Hunt::identify_soup(const HuntResults& results, std::uint64_t number) {
  // A gun or puffer shows with little effort, and all of it would go on a soup that explodes.
  const double effort = queue_.lacks_thread() ? 0.02 : 0.1;
  queue_.push({"Hunting", [this, number, effort, soup = results.soup(number),
                           search = search_](const Checkpoint& checkpoint) {
                 const Stopwatch stopwatch;
                 const Identity identity = identify_unsettled_soup(soup, checkpoint, effort);
                 return [this, search, number, identity, seconds = stopwatch.seconds()] {
                   if (search != search_ || !results_) return;
                   results_->add_identity(number, identity);
                   seconds_to_spare_ -= seconds;
                   is_saved_ = false;
                 };
               }});
}

}  // namespace petri
