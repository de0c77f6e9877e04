#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "life/edit.h"
#include "life/new_board.h"

namespace petri {

// The drawings that a board has taken of late, so that a copy of it can be brought up to date
// without being made again. It is a value that is cheap to copy. Of a feeding it has only what was
// poured.
class EditLog {
 public:
  // What the board was when the log began, if that is known without a copy.
  struct Start {
    BigCount generation;
    std::optional<Soup> soup;
    std::weak_ptr<const StoredBoard> stored;
  };

  // Each new one is unlike any other.
  explicit EditLog(Start start = {});

  const Start& start() const { return *start_; }
  // As it was when it began.
  EditLog beginning() const;

  // One that has grown too long begins again.
  void add(const DatedEdit& drawing);
  // Oldest first. Nothing unless this one grew from `earlier`.
  std::optional<std::vector<DatedEdit>> since(const EditLog& earlier) const;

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
