#include "game/board/labels/board_labels.h"

#include <algorithm>
#include <utility>

#include "formats/script/script_changes.h"

namespace petri {

const PatternInfo& BoardLabels::info() {
  if (sent_ && (!changes_.is_changing() || changes_.counts().actions != sent_->actions))
    sent_.reset();
  return sent_ ? sent_->info : runner_.frame().facts.info;
}

void BoardLabels::read() {
  const std::vector<std::string>& comments = info().comments;
  if (comments == comments_) return;
  comments_ = comments;
  script_ = read_viewer_script(comments_);
}

void BoardLabels::send(PatternInfo info) {
  changes_.set_info(info);
  sent_ = {std::move(info), changes_.counts().actions};
  are_shown_ = true;
  read();
}

Label BoardLabels::add(CellPoint cell, double zoom, const LabelText& text) {
  PatternInfo changed = info();
  const std::size_t index = add_label(changed, cell, zoom, text);
  send(std::move(changed));
  return script_.labels.at(index);
}

// Returns the index that the label had.
std::optional<std::size_t> BoardLabels::change(
    const Label& label, const std::function<void(PatternInfo&, std::size_t)>& apply) {
  read();
  const auto found = std::ranges::find(script_.labels, label);
  if (found == script_.labels.end()) return std::nullopt;
  const auto index = static_cast<std::size_t>(found - script_.labels.begin());
  PatternInfo changed = info();
  apply(changed, index);
  send(std::move(changed));
  return index;
}

std::optional<Label> BoardLabels::set_text(const Label& label, const LabelText& text) {
  const std::optional<std::size_t> changed = change(
      label, [&](PatternInfo& info, std::size_t index) { set_label_text(info, index, text); });
  return changed ? std::optional(script_.labels.at(*changed)) : std::nullopt;
}

void BoardLabels::move(const Label& label, CellPoint by) {
  change(label, [&](PatternInfo& info, std::size_t index) { move_label(info, index, by); });
}

void BoardLabels::remove(const Label& label) {
  change(label, remove_label);
}

}  // namespace petri
