#pragma once

#include <cstdint>
#include <optional>

#include "editor/tools.h"
#include "game/part.h"

namespace petri {

// The tool in hand and its settings.
class Toolbox : public Part {
 public:
  const ToolSettings& settings() const { return settings_; }
  Tool tool() const { return settings_.tool; }
  bool holds_stamp() const { return tool() == Tool::Stamp; }
  // One that Esc puts down.
  bool holds_passing_tool() const { return holds_stamp() || tool() == Tool::Label; }
  // Grows whenever a stamp is taken up or changed.
  int stamp_revision() const { return stamp_revision_; }

  // Tool::Stamp takes up the last stamp again, if there was one.
  void choose(Tool tool);
  // Chooses the hand for one board. Unless another tool is chosen meanwhile, take_back_hand()
  // returns to the one before it, and is true.
  void lend_hand();
  bool take_back_hand();
  void set_brush_size(int size);
  void set_heading(Heading heading) { settings_.heading = heading; }
  void set_symmetry(Symmetry symmetry, CellPoint centre);
  void set_paste_mode(PasteMode mode) { settings_.paste_mode = mode; }

  void set_grid(Grid grid) { settings_.grid = grid; }
  void set_state(std::uint8_t state) { settings_.state = state; }

  void pick_up(Stamp stamp);
  // Goes back to the tool before a passing one. False if none was held.
  bool put_down();
  bool escape(Escape kind) override { return kind == Escape::Stamp && put_down(); }
  // Turns or flips the stamp if one is held, and otherwise the glider.
  void transform(Transform transform, Grid grid);
  // One generation on. Throws an Error if it is too large to do at once, or would vanish.
  void advance_stamp(const Rule& rule);
  // One generation back: over those that it was advanced, and then for ever if it repeats. Throws
  // an Error otherwise.
  void rewind_stamp(const Rule& rule);

 private:
  // The stamp or the glider, which then becomes the stamp.
  World stamp_to_run(const Rule& rule);

  ToolSettings settings_;
  Rule stamp_rule_;  // That it was advanced under.
  int stamp_revision_ = 0;
  Tool before_passing_tool_ = Tool::Pencil;
  std::optional<Tool> before_lent_hand_;
  // The eraser has a size of its own. This is its size, or while it is in hand that of the others.
  int other_brush_size_ = 5;
};

}  // namespace petri
