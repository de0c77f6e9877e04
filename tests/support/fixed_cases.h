#pragma once

#include <cstdlib>

namespace petri {

// Has RapidCheck try the same cases in every run, unless RC_PARAMS says otherwise.
inline void use_fixed_cases() {
  static char setting[] = "RC_PARAMS=seed=1 max_success=60";
  if (std::getenv("RC_PARAMS") == nullptr) putenv(setting);
}

}  // namespace petri
