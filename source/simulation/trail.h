#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "life/edit.h"
#include "life/new_board.h"

namespace petri {

// The drawings that a board has taken of late, so that a copy of it can be brought up to date
// without being made again. It is a value that is cheap to copy. Seedings are not in it.
class Trail {
 public:
  // What the board was when the trail began, if that is known without a copy.
  struct Start {
    BigCount generation;
    std::optional<Soup> soup;
    std::weak_ptr<const StoredBoard> stored;
  };

  // Each new one is unlike any other.
  explicit Trail(Start start = {});

  const Start& start() const { return *start_; }
  // As it was when it began.
  Trail beginning() const;

  // One that has grown too long begins again.
  void add(const DatedEdit& drawing);
  // Oldest first. Nothing unless this one grew from `earlier`.
  std::optional<std::vector<DatedEdit>> since(const Trail& earlier) const;

 private:
  struct Link {
    std::shared_ptr<const Link> previous;
    DatedEdit drawing;
    double total_bytes = 0;
  };

  std::shared_ptr<const Start> start_;
  std::shared_ptr<const Link> last_;
};

}  // namespace petri
