#include "cli/subcommands.h"

namespace petri {

void execute(const IdentifyArguments& /*arguments*/, Console& /*console*/) {
  throw Error("identify is not available in this build");
}

}  // namespace petri
