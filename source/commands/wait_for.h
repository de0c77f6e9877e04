#pragma once

#include <optional>
#include <string>

#include "simulation/runner.h"

namespace petri {

// Blocks, so it is not for use while frames are being drawn. Returns job(document), or throws its
// Error.
template <typename Job>
auto wait_for(Runner& runner, Job job) {
  std::optional<std::invoke_result_t<Job&, Document&>> result;
  std::string failure = Cancelled().what();
  runner.query(
      "Finishing", [&](Document& document, const Checkpoint&) { result = job(document); }, [] {},
      [&](const std::string& message) { failure = message; });
  runner.finish();
  if (!result) throw Error(failure);
  return std::move(*result);
}

}  // namespace petri
