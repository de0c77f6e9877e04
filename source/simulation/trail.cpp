#include "simulation/trail.h"

#include <algorithm>
#include <utility>

namespace petri {

Trail::Trail(Start start) : start_(std::make_shared<const Start>(std::move(start))) {}

Trail Trail::beginning() const {
  Trail trail = *this;
  trail.last_.reset();
  return trail;
}

void Trail::add(const DatedEdit& drawing) {
  constexpr double max_bytes = 8 << 20;
  // This bounds the number of links, which are destroyed by recursion.
  constexpr double least_link_bytes = 8 << 10;
  const double bytes =
      (last_ ? last_->total_bytes : 0) + std::max(least_link_bytes, drawing.edit.memory_bytes());
  if (bytes > max_bytes) {
    *this = Trail();
  } else {
    last_ = std::make_shared<const Link>(Link{last_, drawing, bytes});
  }
}

std::optional<std::vector<DatedEdit>> Trail::since(const Trail& earlier) const {
  if (start_ != earlier.start_) return std::nullopt;
  std::vector<DatedEdit> drawings;
  for (const Link* link = last_.get(); link != earlier.last_.get(); link = link->previous.get()) {
    if (link == nullptr) return std::nullopt;
    drawings.push_back(link->drawing);
  }
  std::ranges::reverse(drawings);
  return drawings;
}

}  // namespace petri
