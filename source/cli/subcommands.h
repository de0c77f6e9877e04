#pragma once

#include "cli/arguments.h"
#include "cli/console.h"

namespace petri {

// The subcommands that need no window. Each throws an Error to fail, and Interrupted or
// Cancelled after Ctrl+C.
void execute(const RunArguments& arguments, Console& console);
void execute(const IdentifyArguments& arguments, Console& console);
void execute(const CensusArguments& arguments, Console& console);
void execute(const BenchArguments& arguments, Console& console);
void execute(const StressArguments& arguments, Console& console);
void execute(const ScriptArguments& arguments, Console& console);

// What a terminal shows while a stress test runs.
struct StressResult;
std::string stress_status(const StressResult& result, bool is_ending);

// Ctrl+C cut the work short, and what there was has been reported and saved.
class Interrupted : public Error {
 public:
  using Error::Error;
};

}  // namespace petri
