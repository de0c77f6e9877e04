#pragma once

#include <memory>

#include "game/word_examples.h"
#include "life/engine.h"
#include "ui/panels/panel_view.h"
#include "ui/panels/preview_clock.h"

namespace petri {

class Workspace;

// A word of the glossary within a panel: its meaning, its example running, and buttons that close
// the panel to open or stamp that.
class WordCard {
 public:
  WordCard(PanelView& panel, Workspace& workspace) : panel_(panel), workspace_(workspace) {}

  // Null for none.
  const GlossaryEntry* word() const { return word_; }
  void set_word(const GlossaryEntry* word);
  // Has a ScrollPage bring it into view.
  void reveal() { must_reveal_ = true; }

  // These two need a word.
  float height(Widgets& ui, float width) const;
  void open_example();

  // With no word, it does nothing.
  void show(Widgets& ui, const Box& box);

 private:
  void draw_example(Widgets& ui, Box box);
  CellRect area_in_view();
  void stamp_example();

  PanelView& panel_;
  Workspace& workspace_;
  const GlossaryEntry* word_ = nullptr;
  bool must_reveal_ = false;
  ExampleView view_;
  CellRect zoomed_area_;            // What a large example has needed so far.
  std::unique_ptr<Engine> engine_;  // Null until it is drawn.
  PreviewClock clock_{60};
  double start_seconds_ = 0;
};

}  // namespace petri
