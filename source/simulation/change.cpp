#include "simulation/change.h"

namespace petri {

void apply(Document& document, const Change& change, const Checkpoint& checkpoint) {
  if (const auto* edit = std::get_if<Edit>(&change)) {
    document.edit(*edit);
  } else if (const auto* rule = std::get_if<Rule>(&change)) {
    document.set_rule(*rule, checkpoint);
  } else if (const auto* reshape = std::get_if<Reshape>(&change)) {
    document.set_topology(reshape->topology, checkpoint);
  } else {
    document = Document(std::get<DocumentState>(change), document.options(), checkpoint);
  }
}

double memory_bytes(const Change& change) {
  if (const auto* state = std::get_if<DocumentState>(&change)) return state->memory_bytes();
  std::size_t bytes = sizeof(Change);
  if (const auto* edit = std::get_if<Edit>(&change)) {
    bytes +=
        edit->erased.memory_bytes() + edit->added.memory_bytes() + edit->toggled.memory_bytes();
  }
  return static_cast<double>(bytes);
}

bool is_refit(const Change& change) {
  const auto* reshape = std::get_if<Reshape>(&change);
  return reshape != nullptr && reshape->is_refit;
}

}  // namespace petri
