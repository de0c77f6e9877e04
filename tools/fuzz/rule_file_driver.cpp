#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "base/error.h"
#include "checks.h"
#include "life/rules/rule_file.h"

// A rule's file is refused, or gives only its own states, as does the text that is saved for it.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace petri;
  std::optional<Rule> rule;
  try {
    rule = parse_rule_file({std::string(data, data + size), "input"});
  } catch (const Error&) {
    return 0;
  }
  if (!rule) return 0;
  const std::optional<Rule> again = parse_rule_file({rule->file()->text, "saved"});
  fuzz_require(again == rule, "the same rule");
  std::array<std::uint8_t, 9> cells{};
  for (std::size_t at = 0; at < size && again; ++at) {
    cells[at % 9] = data[at] % rule->states();
    const int fate = rule->next({&cells[4], 3}, false);
    fuzz_require(fate < rule->states() && fate == again->next({&cells[4], 3}, false),
                 "the same fate");
  }
  return 0;
}
