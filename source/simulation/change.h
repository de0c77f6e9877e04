#pragma once

#include <variant>

#include "simulation/document.h"

namespace petri {

// A new size or new edges. A refit is one that the window brought about.
struct Reshape {
  Topology topology;
  bool is_refit = false;
  bool came_with_rule = false;  // Then it is undone along with the change before it.
};

// Anything that happens to a Document other than a generation. A DocumentState replaces the board.
using Change = std::variant<Edit, Rule, Reshape, DocumentState>;

void apply(Document& document, const Change& change, const Checkpoint& checkpoint);
double memory_bytes(const Change& change);
bool is_refit(const Change& change);

}  // namespace petri
