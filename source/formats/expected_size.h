#pragma once

#include <string_view>

#include "life/engine.h"

namespace petri {

// Foretells the size of a saved board, by writing a sample of its cells.
class ExpectedSize {
 public:
  explicit ExpectedSize(Engine& engine);

  // In the format that the name asks for, to within a factor of about two. Nothing if there is
  // none.
  std::optional<double> bytes_as(std::string_view path) const;

 private:
  World sample_;
  // Of the whole board.
  double population_ = 0;
  double memory_bytes_ = 0;
  double area_ = 0;
};

}  // namespace petri
