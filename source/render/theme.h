#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace petri {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend constexpr bool operator==(Colour, Colour) = default;

  // From 0xRRGGBB.
  static constexpr Colour hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
  }
  // 0xFFRRGGBB, which is SDL_PIXELFORMAT_ARGB8888.
  constexpr std::uint32_t pixel() const { return 0xFF000000U | red << 16 | green << 8 | blue; }
};

// `from` at 0 and `to` at 1, and past that as far as colours go.
Colour mixed(Colour from, Colour to, double fraction);

struct Theme {
  std::string_view name;  // As settings store it: lower case, and never changed.
  std::string_view title;
  std::string_view description;
  bool is_light = false;

  Colour background;
  Colour trail;                 // Where a cell has just died. It fades to the background.
  std::array<Colour, 4> ages;   // From the oldest live cell to a newborn one.
  std::array<Colour, 6> wheel;  // The hues that colonies inherit. The first follows the last.
  Colour plain;                 // A live cell in the two-colour look.
  Colour cell_border;
  Colour off_board;

  Colour overlay;  // Cells being drawn, and the ghost of a stamp.
  Colour eraser;
  Colour selection;

  Colour panel;
  Colour panel_border;
  Colour text;
  Colour muted_text;
  Colour accent;
  Colour error;
};

// The first is the default.
std::span<const Theme> themes();
// Null if there is none of that name, in any letter case.
const Theme* find_theme(std::string_view name);

// How cells are coloured.
struct Look {
  const Theme* theme = &themes().front();
  // Two colours, with no age and no trails.
  bool plain = false;
  // While the board runs, every change is slow.
  bool reduced_flashing = false;
  // Each stroke and source has a hue, which new cells take from their neighbours.
  bool inherited_colours = false;
  // How quickly those hues drift as they are handed on, which leaves rings in what has grown.
  double hue_turns_per_second = 0;
  // Zoomed in, cells are discs. That is for whoever enlarges the texels to see to.
  bool round_cells = false;
  // Every state but 0 is shown as a live cell.
  bool hides_states = false;
  // In play, whether or not the Moment asks for it.
  bool steadies_exposure = false;

  friend bool operator==(const Look&, const Look&) = default;
};

}  // namespace petri
