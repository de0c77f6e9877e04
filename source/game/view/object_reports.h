#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"
#include "game/editing/selector.h"
#include "game/host.h"
#include "game/tasks.h"

namespace petri {

// What Panel::Analysis shows: either a verdict or a census.
struct Findings {
  std::string subject;  // "The selection at generation 120".
  std::string verdict;  // "Oscillator of period 3".
  std::vector<CensusEntry> census;
};

// Studies the selection, or without one the board, while the game goes on, then opens the panel.
class ObjectReports {
 public:
  ObjectReports(Host& host, Runner& runner, Tasks& tasks, Selector& selector)
      : host_(host), runner_(runner), tasks_(tasks), selector_(selector) {}

  void identify();
  void take_census();

  const std::optional<Findings>& findings() const { return findings_; }

 private:
  using Study = std::function<Findings(const World&, const Checkpoint&)>;
  void start(const std::string& label, const Study& study);

  Host& host_;
  Runner& runner_;
  Tasks& tasks_;
  Selector& selector_;
  std::optional<Findings> findings_;
};

}  // namespace petri
