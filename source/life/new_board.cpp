#include "life/new_board.h"

namespace petri {

std::optional<Soup> CellSource::soup() const {
  const Soup* const soup = std::get_if<Soup>(&source_);
  return soup != nullptr ? std::optional(*soup) : std::nullopt;
}

CellSource::Stored CellSource::stored() const {
  const Stored* const stored = std::get_if<Stored>(&source_);
  return stored != nullptr ? *stored : nullptr;
}

CellRect CellSource::bounds() const {
  if (const Stored file = stored()) return file->bounds;
  return pattern() != nullptr ? pattern()->bounds() : CellRect();
}

World WorldRecipe::in_memory() const {
  return {rule, topology, generation, cells.in_memory()};
}

World::operator WorldRecipe() const {
  return {rule, topology, generation, cells};
}

}  // namespace petri
