#pragma once

#include <memory>
#include <string>

#include "commands/host.h"
#include "ui/widgets/controls.h"

namespace petri {

class Game;

// The contents of a panel, and its own state, from when it opens until it closes.
class PanelView {
 public:
  struct Shape {
    std::string title;  // Without one it is a pop-up, which a click outside it closes.
    // Of the contents. A small window gives less.
    float width = 0;
    float height = 0;
    bool hangs_from_menu_button = false;
  };

  explicit PanelView(Game& game) : game_(game) {}
  PanelView(const PanelView&) = delete;
  PanelView& operator=(const PanelView&) = delete;
  virtual ~PanelView() = default;

  virtual Shape shape() const = 0;
  virtual void show(Widgets& ui, Box body) = 0;

 protected:
  Game& game() const { return game_; }
  // The view lives on to the end of the pass.
  void close() const;

 private:
  Game& game_;
};

// Null for those that sit beside the game.
std::unique_ptr<PanelView> make_panel(Panel panel, Game& game);

// Draws the panel's card and title within `area`, and its contents. Returns the card.
Box show_panel(Widgets& ui, Game& game, PanelView& view, const Box& area, float menu_button_x);

// Cuts a form's next row off `body` and labels it. Returns the room for its control.
Box form_row(Widgets& ui, Box& body, std::string_view label);

std::unique_ptr<PanelView> make_help_panel(Game& game);
std::unique_ptr<PanelView> make_menu_panel(Game& game);
std::unique_ptr<PanelView> make_palette_panel(Game& game);
std::unique_ptr<PanelView> make_settings_panel(Game& game);
std::unique_ptr<PanelView> make_library_panel(Game& game);
std::unique_ptr<PanelView> make_open_panel(Game& game);
std::unique_ptr<PanelView> make_save_panel(Game& game, Panel which);
std::unique_ptr<PanelView> make_rule_panel(Game& game);
std::unique_ptr<PanelView> make_board_panel(Game& game);
std::unique_ptr<PanelView> make_info_panel(Game& game);
std::unique_ptr<PanelView> make_analysis_panel(Game& game);
std::unique_ptr<PanelView> make_generation_prompt(Game& game);
std::unique_ptr<PanelView> make_cell_prompt(Game& game);
std::unique_ptr<PanelView> make_library_name_prompt(Game& game);

}  // namespace petri
