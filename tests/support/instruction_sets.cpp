#include "support/instruction_sets.h"

#include <hwy/targets.h>

#include "base/cpu.h"

namespace petri {

void for_each_instruction_set(const std::function<void(const std::string&)>& body) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } restore;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    body(instruction_set_name());
  }
}

}  // namespace petri
