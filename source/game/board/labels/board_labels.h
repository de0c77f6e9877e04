#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/script/viewer_script.h"
#include "game/board/editing/board_changes.h"

namespace petri {

// The labels and arrows in a board's comments. Each change to them is one step to undo.
class BoardLabels : public Part {
 public:
  BoardLabels(Runner& runner, BoardChanges& changes) : runner_(runner), changes_(changes) {
    read();
  }

  const ViewerScript& script() const { return script_; }
  bool any() const { return !script_.labels.empty() || !script_.arrows.empty(); }
  bool are_shown() const { return are_shown_; }
  void set_shown(bool shown) { are_shown_ = shown; }

  // These two return the label as it now is.
  Label add(CellPoint cell, double zoom, const LabelText& text);
  // This and the next two do nothing if there is no such label any more, as after an undo.
  std::optional<Label> set_text(const Label& label, const LabelText& text);
  void move(const Label& label, CellPoint by);
  void remove(const Label& label);

  void update(double /*now_seconds*/) override { read(); }

 private:
  // A change that no frame shows yet.
  struct Sent {
    PatternInfo info;
    std::uint64_t actions = 0;  // See BoardChanges::Counts.
  };

  const PatternInfo& info();
  void read();
  void send(PatternInfo info);
  std::optional<std::size_t> change(const Label& label,
                                    const std::function<void(PatternInfo&, std::size_t)>& apply);

  Runner& runner_;
  BoardChanges& changes_;
  std::optional<Sent> sent_;
  std::vector<std::string> comments_;  // That the script was read from.
  ViewerScript script_;
  bool are_shown_ = true;
};

}  // namespace petri
