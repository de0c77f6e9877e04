#include "game/scripts/script_link.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/clock.h"
#include "base/failure.h"

namespace petri {
namespace {

constexpr std::size_t most_waiting_events = 256;

}  // namespace

ScriptLink::ScriptLink(const Layers& layers, std::function<void()> wake)
    : wake_(std::move(wake)),
      first_{.front_index = layers.current_index},
      shown_selection_(layers.all[layers.current_index].selection),
      shown_view_(layers.all[layers.current_index].view) {
  for (const Layer& layer : layers.all) first_.names.push_back(layer.name);
}

template <typename Write>
void ScriptLink::tell(const Write& write) {
  std::unique_lock lock(mutex_);
  write();
  if (std::exchange(has_news_, true)) return;
  lock.unlock();
  wake_();
}

ScriptLink::News ScriptLink::take_news() {
  const std::scoped_lock lock(mutex_);
  has_news_ = false;
  return std::exchange(news_, {});
}

ScriptLink::Reply ScriptLink::wait_for(Call wanted, const Checkpoint& checkpoint) {
  const auto call = std::make_shared<Call>(std::move(wanted));
  tell([&] { news_.call = call; });
  for (;; checkpoint.throw_if_stopped(0)) {
    std::unique_lock lock(mutex_);
    if (!call->reply) replied_.wait_for(lock, std::chrono::milliseconds(10));
    if (call->reply) return std::move(*call->reply);
    if (has_hung_up_) throw Cancelled();
  }
}

void ScriptLink::reply(Call& call, Reply reply) {
  const std::scoped_lock lock(mutex_);
  call.reply = std::move(reply);
  replied_.notify_all();
}

FirstBoard ScriptLink::board_of(std::size_t origin, const Checkpoint& checkpoint) {
  FirstBoard found = wait_for({.board_origin = origin}, checkpoint).board(checkpoint);
  if (origin == first_.front_index) first_.front_board = found.board;
  return found;
}

void ScriptLink::say(const std::string& text, bool is_error) {
  tell([&] { news_.line = {text, is_error}; });
}

std::optional<std::string> ScriptLink::ask(const ScriptQuestion& question,
                                           const Checkpoint& checkpoint) {
  return wait_for({.question = question}, checkpoint).text;
}

std::string ScriptLink::clipboard_text(const Checkpoint& checkpoint) {
  return wait_for({}, checkpoint).text.value_or("");
}

void ScriptLink::set_clipboard_text(std::string text) {
  tell([&] { news_.clipboard_text = std::move(text); });
}

void ScriptLink::add_event(std::string event) {
  const std::scoped_lock lock(mutex_);
  if (events_.size() < most_waiting_events) events_.push_back(std::move(event));
}

std::string ScriptLink::next_event() {
  takes_events_ = true;
  const std::scoped_lock lock(mutex_);
  if (events_.empty()) return {};
  std::string event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void ScriptLink::give_up_events() {
  takes_events_ = false;
  const std::scoped_lock lock(mutex_);
  events_.clear();
}

void ScriptLink::pass_event(const std::string& event) {
  if (event.empty()) return;
  tell([&] {
    if (news_.passed_events.size() < most_waiting_events) news_.passed_events.push_back(event);
  });
}

void ScriptLink::set_pointer_cell(std::optional<CellPoint> cell) {
  const std::scoped_lock lock(mutex_);
  pointer_cell_ = cell;
}

std::optional<CellPoint> ScriptLink::pointer_cell() {
  const std::scoped_lock lock(mutex_);
  return pointer_cell_;
}

// The script's own move, if one is on its way, comes later.
void ScriptLink::set_moved_view(const LayerView& view) {
  const std::scoped_lock lock(mutex_);
  if (!news_.picture || !news_.picture->view) moved_view_ = view;
}

std::optional<LayerView> ScriptLink::moved_view() {
  const std::scoped_lock lock(mutex_);
  if (moved_view_) shown_view_ = *moved_view_;
  return std::exchange(moved_view_, std::nullopt);
}

bool ScriptLink::are_cells_shown(const Layer& layer) const {
  const bool is_same_board =
      has_sent_cells_ ? layer.board == shown_board_.lock() : layer.origin == first_.front_index;
  return is_same_board && layer.board->revision() == shown_revision_;
}

bool ScriptLink::show(Layer& layer, const Checkpoint& checkpoint) {
  constexpr double least_seconds_between = 1.0 / 60;
  // The window's side takes about as long again, to put the copy into an engine.
  constexpr double seconds_per_copying_second = 15;
  const bool has_cells = are_cells_shown(layer);
  if (has_cells && layer.selection == shown_selection_ && layer.view == shown_view_) return true;
  if (awaits_picture_) return false;
  const double start_seconds = steady_seconds();
  if (start_seconds < next_picture_seconds_) return false;

  ScriptPicture picture{.selection = shown_selection_ = layer.selection};
  if (!has_cells) {
    try {
      picture.board = named_copy(layer, checkpoint);
      has_sent_cells_ = true;
    } catch (const MemoryError&) {
      // The script can do without being seen.
    }
    shown_board_ = layer.board;
    shown_revision_ = layer.board->revision();
  }
  if (std::exchange(shown_view_, layer.view) != layer.view) picture.view = layer.view;
  next_picture_seconds_ =
      start_seconds + std::max(least_seconds_between,
                               seconds_per_copying_second * (steady_seconds() - start_seconds));
  awaits_picture_ = true;
  tell([&] {
    if (picture.view) moved_view_.reset();
    news_.picture = std::move(picture);
  });
  return true;
}

void ScriptLink::finish(Layers& layers, const ScriptEnding& ending) {
  ScriptOutcome outcome;
  const std::optional<Failure> failure = failure_of([&] { outcome = outcome_of(layers, first_); });
  outcome.keeps_view = layers.current().view == shown_view_;
  outcome.ending = ending;
  if (failure && !failure->is_cancelled()) {
    outcome.ending = {ScriptEnding::Kind::Failed,
                      "the script's boards could not be taken over: " + failure->text_for_player()};
  }
  first_.front_board.reset();
  tell([&] { news_.outcome = std::move(outcome); });
}

}  // namespace petri
