#include "session/edit_log.h"

#include <algorithm>
#include <utility>

namespace petri {

EditLog::EditLog(Start start) : start_(std::make_shared<const Start>(std::move(start))) {}

EditLog EditLog::beginning() const {
  EditLog edit_log = *this;
  edit_log.last_.reset();
  return edit_log;
}

void EditLog::add(const DatedEdit& drawing) {
  constexpr double max_bytes = 8 << 20;
  // This bounds the number of links, which are destroyed by recursion.
  constexpr double least_link_bytes = 8 << 10;
  const double bytes =
      (last_ ? last_->total_bytes : 0) + std::max(least_link_bytes, drawing.edit.memory_bytes());
  if (bytes > max_bytes) {
    *this = EditLog();
  } else {
    last_ = std::make_shared<const Link>(Link{last_, drawing, bytes});
  }
}

std::optional<std::vector<DatedEdit>> EditLog::since(const EditLog& earlier) const {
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
