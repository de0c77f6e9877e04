#include "scripting/script_run.h"

namespace petri {

bool can_run_scripts() {
  return false;
}

ScriptRun::ScriptRun(ScriptRequest, std::shared_ptr<ScriptHost>) {  // NOLINT(performance-*)
  throw Error("scripts run only in Petri for the desktop");
}

ScriptRun::~ScriptRun() = default;

void ScriptRun::stop() {}

bool ScriptRun::has_ended(double /*patience_seconds*/) const {
  return true;
}

bool ScriptRun::is_stuck() const {
  return false;
}

}  // namespace petri
