#pragma once

#include <cstdint>
#include <optional>

#include "life/soup_symmetry.h"
#include "ui/panels/form.h"
#include "ui/widgets/text_field.h"

// Rows for what a soup is like.
namespace petri {

// The kinds of symmetry, and below them the symmetries of the chosen kind.
void choose_symmetry(Widgets& ui, Box& body, SoupSymmetry& symmetry);
void choose_density(Widgets& ui, Box& body, double& density);

// Two fields in a row, for a width and a height.
class SizeFields {
 public:
  void show_size(CellSize size);
  // True if one was edited.
  bool show(Widgets& ui, Box row);
  // Nothing unless both are whole numbers from 0 to `max_side`.
  std::optional<CellSize> read(std::int64_t max_side) const;

 private:
  TextField width_;
  TextField height_;
};

}  // namespace petri
