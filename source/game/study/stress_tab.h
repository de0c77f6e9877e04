#pragma once

#include <memory>
#include <optional>
#include <string>

#include "game/study/benchmark.h"
#include "game/study/hunt.h"
#include "game/study/stress_job.h"

namespace petri {

// The stress test in the game. Its tab has an empty board, in BoardMode::Stress, which is never
// shown or kept: the test's own board may fill the memory, and has no history. The test goes on
// behind other tabs, and ends when its own is closed.
class StressTab : public Part {
 public:
  StressTab(Workspace& workspace, const ProgramParts& program, Hunt& hunt,
            const Benchmark& benchmark);

  bool is_available() const { return program_.options.stress.has_value(); }
  static constexpr std::string_view why_no_board = "That needs a board; go to another tab first";
  bool is_in_front() const { return workspace_.current().mode() == BoardMode::Stress; }
  // Shows the tab. It starts a test unless there is an outcome to show.
  void open();

  // For the next test.
  StressPlan& plan() { return plan_; }
  // The engine that is not on a device.
  const EngineType* cpu_engine() const;
  // Of the board from which the tab was opened, if that was large enough to be worth a test.
  const std::optional<CellSize>& board_size() const { return board_size_; }

  void start();
  void end_early();
  bool is_running() const { return job_ != nullptr; }
  // Of the test under way, or else the last.
  const StressScene& scene() const { return scene_; }
  // Why the last test did not start, if so.
  const std::string& problem() const { return problem_; }

  void copy_result();

  void update(double now_seconds) override;
  bool escape(Escape kind) override;
  void stop() override;

 private:
  void take_plan_from(const Frame& frame);
  void end_job(const std::optional<Failure>& failure);

  Workspace& workspace_;
  ProgramParts program_;
  Hunt& hunt_;
  const Benchmark& benchmark_;
  StressPlan plan_;
  std::optional<CellSize> board_size_;
  StressScene scene_{StressScene::Stage::Over};
  StressScene scene_before_;  // It comes back if the next test never gets going.
  std::string problem_;
  std::shared_ptr<StressJob> job_;
  SerialQueue queue_;
};

}  // namespace petri
