#pragma once

#include <span>
#include <vector>

#include "engines/hashlife/node_store.h"
#include "life/pattern_node.h"

namespace petri::hashlife {

// The ids of a Pattern's squares, all of one level. The store grows if it must. Throws StoreFull.
std::vector<Id> store_squares(NodeStore& store, std::span<const NodePtr> squares, int level);

}  // namespace petri::hashlife
