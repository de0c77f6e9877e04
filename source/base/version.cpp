#include "base/version.h"

namespace petri {

std::string_view program_version() {
  return PETRI_VERSION;
}

}  // namespace petri
