#pragma once

#include <variant>

#include "session/document.h"

namespace petri {

// A new size or new edges. A refit is one that the window brought about.
struct Reshape {
  Topology topology;
  bool is_refit = false;
  bool fits_window = is_refit;
  bool came_with_rule = false;  // Then it is undone along with the change before it.
};

// Anything that happens to a Document other than a generation.
using Change = std::variant<Edit, Rule, Reshape, PatternInfo>;

// `id` is the number that a drawing or a new name gets; see SaveState. Only those may have a
// reversal.
std::optional<Reversal> apply(Document& document, const Change& change, std::uint64_t id,
                              const Checkpoint& checkpoint);
double memory_bytes(const Change& change);
bool changes_nothing(const Change& change, const Document& document);
bool is_refit(const Change& change);

}  // namespace petri
