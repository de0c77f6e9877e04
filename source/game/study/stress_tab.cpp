#include "game/study/stress_tab.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"

namespace petri {

StressTab::StressTab(Workspace& workspace, const ProgramParts& program, Hunt& hunt,
                     const Benchmark& benchmark)
    : workspace_(workspace),
      program_(program),
      hunt_(hunt),
      benchmark_(benchmark),
      plan_(program.options.stress.value_or(StressPlan())),
      queue_(program.host.waker(), program.options.threaded) {
  plan_.engine = program.options.engine;
  if (plan_.engine.type->device == nullptr) plan_.engine.type = cpu_engine();
}

const EngineType* StressTab::cpu_engine() const {
  const EngineType* const chosen = program_.options.engine.type;
  const bool suits =
      chosen->device == nullptr && chosen->runs(Rule(), Topology::torus(StressPlan::usual_size));
  return suits ? chosen : EngineOptions().type;
}

void StressTab::open() {
  if (!workspace_.has_tab_in(BoardMode::Stress)) take_plan_from(workspace_.current().frame());
  const auto start_the_first = [this] {
    if (!scene_.result && problem_.empty()) start();
  };
  if (workspace_.show_tab_in(BoardMode::Stress)) return start_the_first();
  BoardSetup setup = workspace_.usual_setup();
  setup.is_playing = workspace_.current().playback.is_meant_to_play();
  setup.is_fed = false;
  BoardOrder order = BoardOrder::of({.board = {.world = {.topology = Topology::torus({1, 1})},
                                               .facts = {.info = {.name = "Stress test"}}},
                                     .setup = setup,
                                     .mode = BoardMode::Stress,
                                     .engine = engine_for_trials()},
                                    Placement::NewTab);
  order.done = [start_the_first](Board&) { start_the_first(); };
  workspace_.open(std::move(order));
}

// That board keeps its memory, so its size is only offered unless there is ample room for both.
void StressTab::take_plan_from(const Frame& frame) {
  constexpr double least_cells = 4096.0 * 4096;
  const CellSize size = frame.topology.size;
  if (board_size_ && plan_.size == board_size_) plan_.size.reset();
  board_size_.reset();
  if (!frame.topology.is_bounded() || size.area() < least_cells ||
      std::min(size.width, size.height) < StressPlan::least_side)
    return;
  board_size_ = size;
  if (plan_.engine.type->device != nullptr ||
      settled({.fill_percent = 50, .engine = plan_.engine}).size.value_or(CellSize{}).area() <
          size.area())
    return;
  plan_.size = size;
  plan_.fill_percent.reset();
}

void StressTab::start() {
  if (is_running()) return;
  if (benchmark_.is_running()) {
    problem_ = "the benchmark is running, and would take from the test";
    return;
  }
  hunt_.stop();
  scene_before_ = std::exchange(scene_, {});
  problem_.clear();
  job_ = std::make_shared<StressJob>(plan_, program_.host.waker());
  queue_.push({"Testing", [job = job_](const Checkpoint& checkpoint) {
                 job->run(checkpoint);
                 return SerialQueue::Finish();
               }});
}

void StressTab::end_early() {
  if (job_) job_->end_early();
}

void StressTab::copy_result() {
  if (!scene_.result) return;
  program_.host.set_clipboard_text(stress_text(*scene_.result));
  program_.messages.say("Copied the result");
}

void StressTab::update(double /*now_seconds*/) {
  if (!job_) return;
  if (!workspace_.has_tab_in(BoardMode::Stress)) end_early();
  job_->set_watched(is_in_front());
  const std::vector<SerialQueue::Outcome> outcomes = queue_.take_outcomes();
  if (std::optional<StressScene> news = job_->take_news()) scene_ = std::move(*news);
  if (!queue_.is_busy()) end_job(outcomes.empty() ? std::nullopt : outcomes.back().failure);
}

void StressTab::end_job(const std::optional<Failure>& failure) {
  job_.reset();
  const bool has_run = scene_.result.has_value();
  if (!has_run) scene_ = scene_before_;
  scene_.stage = StressScene::Stage::Over;
  if (failure && !failure->is_cancelled()) {
    problem_ = failure->message;
    if (failure->obstacle == Obstacle::Device) problem_ += "; choose CPU to test that instead";
  }
  const std::optional<StressResult> result = has_run ? scene_.result : std::nullopt;
  const bool has_failed = !problem_.empty() || (result && result->has_failed());
  const bool has_tab = workspace_.has_tab_in(BoardMode::Stress);
  if (is_in_front() || (!has_failed && (!result || !has_tab))) return;
  program_.messages.show(
      {.kind = has_failed ? Message::Kind::Error : Message::Kind::Info,
       .text = "Stress test: " + (result ? fmt::format("{} cell updates a second, {}",
                                                       spoken_rate(result->updates_per_second),
                                                       lower_case(stress_verdict(*result)))
                                         : problem_),
       .offers = {{"Show", has_tab ? "study.stress" : "tab.reopen"}}});
}

bool StressTab::escape(Escape kind) {
  if (kind != Escape::Mode || !is_in_front() || !is_running()) return false;
  end_early();
  return true;
}

// What is saved on the way out must be of a real board.
void StressTab::stop() {
  queue_.cancel();
  if (is_in_front()) workspace_.close(workspace_.current_index());
}

}  // namespace petri
