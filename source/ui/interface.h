#pragma once

#include <memory>
#include <vector>

#include "ui/hud/caption.h"
#include "ui/hud/performance_card.h"
#include "ui/hud/status_line.h"
#include "ui/hud/tab_strip.h"
#include "ui/hud/toolbar.h"
#include "ui/panels/panel_view.h"
#include "ui/stress/stress_page.h"
#include "ui/window_host.h"

namespace petri {

class Board;

// What a pass is laid out on.
struct Stage {
  Canvas& canvas;
  PixelRect window;
  float pixels_per_point = 1;
  double now_seconds = 0;
  float natural_pixels_per_point = 1;

  // The scale is the one that is wanted, or less if the controls would not fit the window. For
  // thumbs or in a page the layout gives way instead, and the scale does not go below the `natural`
  // one.
  static float scale_for(PixelRect window, float wanted, float natural, const HostTraits& traits);
  Box box() const;
  Spot spot_at(PixelPoint pixel) const;
};

// Whose a finger is, by where it lands.
enum class FingerClaim {
  Board,
  BoardUnlessTap,  // A tap does nothing, but a stroke or a second finger is for the board.
  Control,         // A tap presses it, and any swipe scrolls.
  Draggable        // A control that also follows a finger, such as a slider.
};

// Everything that lies over the board: bars, panels, messages and questions.
class Interface {
 public:
  Interface(Game& game, WindowHost& host, double now_seconds);

  // True if the event was for the interface, and so is not for the game.
  bool handle(const Stage& stage, WidgetEvent event);
  void draw(const Stage& stage, double frames_per_second);
  // When it next needs drawing if nothing happens.
  double redraw_seconds() const { return widgets_.redraw_seconds(); }

  const Widgets& widgets() const { return widgets_; }
  const std::optional<Box>& text_field() const { return widgets_.text_field(); }
  // Call it before the game is saved or ended from outside.
  void commit_typing();

  // Nothing while the mouse is outside the window or dragging on the board.
  void set_pointer(std::optional<Spot> pointer) { widgets_.set_pointer(pointer); }
  void note_mouse_use(double now_seconds) { mouse_used_seconds_ = now_seconds; }
  void note_touch(double now_seconds) { touched_seconds_ = mouse_used_seconds_ = now_seconds; }
  bool has_pointer() const { return widgets_.is_dragging() || widgets_.covers(widgets_.pointer()); }
  bool covers(Spot spot) const { return widgets_.covers(spot); }
  // Ask before the finger wakes the controls.
  FingerClaim claim_at(Spot spot, double now_seconds) const;
  bool is_tray_open() const { return toolbar_ && toolbar_->is_tray_open(); }
  void drop_drag() { widgets_.drop_drag(); }
  // In fullscreen, once the mouse has rested, the controls and the pointer are hidden.
  bool is_at_rest(double now_seconds) const { return wakefulness(now_seconds) == 0; }

 private:
  static constexpr double seconds_until_rest = 2;

  void follow_game();
  bool pass(const Stage& stage, WidgetEvent event);
  // From 1 down to 0 as the controls fade.
  float wakefulness(double now_seconds) const;
  bool can_rest() const;
  bool is_bare() const;
  // The things that a click may close, besides a panel: a question, the tray and the options.
  int count_passing_controls() const;
  // Whether a press there is the second of two, of which the first closed what it was on.
  bool repeats_closing_press(Spot spot, double now_seconds) const;
  // On a phone a panel, a question or a lesson may need the whole window.
  bool bars_give_way() const;
  // Returns the room that is left for a panel, and cuts all that it shows off `area`.
  Box show_surroundings(const Stage& stage, float opacity, Box& area);
  Box show_stress_page(Box& area);
  // Each cuts its room off `area`.
  void show_bars(Box& area);
  void show_notices(Box& area);
  void show_notices_by_panel(Box& area);
  void show_way_back(const Box& window);
  // Returns the cells along the side of the close-up, or 0 if there is none.
  int show_side_panels(Box& area, const Box& front_card);
  void show_front_panel(const Box& area);
  void keep_lesson_in(const Box& clear);
  void keep_keys_from_the_board();

  Game& game_;
  WindowHost& host_;
  Widgets widgets_;
  TabStrip tab_strip_;
  StressPage stress_page_;
  // The bars and the front panel refer to the parts of this board, and are made again for another.
  std::shared_ptr<Board> board_;
  std::unique_ptr<Toolbar> toolbar_;
  std::unique_ptr<StatusLine> status_line_;
  PerformanceCard performance_;
  Caption caption_;
  ScrollPage question_page_;
  double frames_per_second_ = 0;
  double mouse_used_seconds_;
  double touched_seconds_ = -Widgets::never;

  std::unique_ptr<PanelView> front_;
  std::uint64_t front_changes_ = 0;
  bool is_asking_ = false;
  // As they were in the last pass, which is how lower layers know to keep out of their way.
  Box front_card_;
  Box progress_card_;
  std::vector<Box> message_cards_;
  bool was_at_rest_ = false;
  Spot closing_press_;
  double closing_press_seconds_ = -Widgets::never;
};

}  // namespace petri
