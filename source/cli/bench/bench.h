#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/checkpoint.h"
#include "cli/arguments.h"
#include "cli/bench/report.h"

namespace petri {

// Gives the checkpoint for a stage, from its name and about how much of the whole is done.
using BenchStage = std::function<Checkpoint(const std::string& name, double from, double to)>;

// Throws an Error if no case could run, or Cancelled.
BenchReport measure_machine(const BenchArguments& arguments, const BenchStage& stage);

}  // namespace petri
