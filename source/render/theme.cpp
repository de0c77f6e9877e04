#include "render/theme.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace petri {
namespace {

constexpr auto hex = Colour::hex;

// In every theme, contrast with the background rises from the trail through the oldest cell to the
// newborn. Smoothing moves along that order, and it keeps ages apart for any colour vision.
constexpr std::array all_themes{
    Theme{.name = "aurora",
          .title = "Aurora",
          .description = "Mint sparks that cool to violet",
          .background = hex(0x0A0D18),
          .trail = hex(0x2A2468),
          .ages = {hex(0x7668F2), hex(0x3C9CF5), hex(0x2EE0CE), hex(0xD4FFE4)},
          .wheel = {hex(0x2EF0C0), hex(0x38A8FF), hex(0x9C6CFF), hex(0xFF54B8), hex(0xFFA040),
                    hex(0xC4F048)},
          .plain = hex(0xE6F0FF),
          .cell_border = hex(0x161B2C),
          .off_board = hex(0x04050A),
          .overlay = hex(0xFFC94D),
          .eraser = hex(0xFF5C7A),
          .selection = hex(0xFF9EE0),
          .panel = hex(0x151A2B),
          .panel_border = hex(0x2C3450),
          .text = hex(0xE8ECF8),
          .muted_text = hex(0x949DBA),
          .accent = hex(0x3DDCC8),
          .error = hex(0xFF8095)},
    Theme{.name = "ember",
          .title = "Ember",
          .description = "White heat that settles to a red glow",
          .background = hex(0x110B0C),
          .trail = hex(0x4C1530),
          .ages = {hex(0xCC3A4E), hex(0xF26B30), hex(0xFFB23E), hex(0xFFF4CC)},
          .wheel = {hex(0xFFC83C), hex(0xFF8830), hex(0xFF5060), hex(0xF040B8), hex(0x9860FF),
                    hex(0xFF8CA0)},
          .plain = hex(0xFFE6C2),
          .cell_border = hex(0x22171A),
          .off_board = hex(0x070404),
          .overlay = hex(0x5CD6FF),
          .eraser = hex(0xC08CFF),
          .selection = hex(0x8CF0C8),
          .panel = hex(0x211719),
          .panel_border = hex(0x433033),
          .text = hex(0xF8EDE6),
          .muted_text = hex(0xB39D96),
          .accent = hex(0xFFA63E),
          .error = hex(0xFF8585)},
    Theme{.name = "moss",
          .title = "Moss",
          .description = "Fresh shoots in a dark forest",
          .background = hex(0x08110E),
          .trail = hex(0x0F3A38),
          .ages = {hex(0x1F9078), hex(0x45BA62), hex(0xA8E04E), hex(0xF8FFC8)},
          .wheel = {hex(0xB4F040), hex(0x3CE070), hex(0x20D8C8), hex(0x58A8FF), hex(0xF890C8),
                    hex(0xFFD84C)},
          .plain = hex(0xB4F5A4),
          .cell_border = hex(0x13211C),
          .off_board = hex(0x030706),
          .overlay = hex(0xFF9ED2),
          .eraser = hex(0xFF7050),
          .selection = hex(0x8CCBFF),
          .panel = hex(0x12201B),
          .panel_border = hex(0x294037),
          .text = hex(0xE8F5EC),
          .muted_text = hex(0x90AC9E),
          .accent = hex(0x9BDC55),
          .error = hex(0xFF8A78)},
    Theme{.name = "paper",
          .title = "Paper",
          .description = "Ink on warm paper, for bright rooms",
          .is_light = true,
          .background = hex(0xFAF6EE),
          .trail = hex(0xF2D2B4),
          .ages = {hex(0xCF6140), hex(0xB03468), hex(0x5C2C8C), hex(0x161A48)},
          .wheel = {hex(0x0A8C8C), hex(0x1C54C8), hex(0x7030B0), hex(0xD02468), hex(0xE06414),
                    hex(0x6C9410)},
          .plain = hex(0x20222E),
          .cell_border = hex(0xEAE3D6),
          .off_board = hex(0xDDD6C8),
          .overlay = hex(0x00997F),
          .eraser = hex(0xE02424),
          .selection = hex(0x1C74E0),
          .panel = hex(0xFFFDF9),
          .panel_border = hex(0xD4CBBB),
          .text = hex(0x24222C),
          .muted_text = hex(0x6C6672),
          .accent = hex(0xA82E62),
          .error = hex(0xBC1C1C)},
    Theme{.name = "beacon",
          .title = "Beacon",
          .description = "Blue to yellow, safe for colour-blind players",
          .background = hex(0x080C14),
          .trail = hex(0x122C54),
          .ages = {hex(0x3478D0), hex(0x78A4CC), hex(0xD0C890), hex(0xFFEA50)},
          .wheel = {hex(0xFFE440), hex(0xFFA030), hex(0xF0D0C0), hex(0x4080FF), hex(0x50C0FF),
                    hex(0xD0F0F0)},
          .plain = hex(0xFFEA50),
          .cell_border = hex(0x151C2A),
          .off_board = hex(0x020306),
          .overlay = hex(0xFFFFFF),
          .eraser = hex(0xD55E00),
          .selection = hex(0x7CD0FF),
          .panel = hex(0x141B28),
          .panel_border = hex(0x34425A),
          .text = hex(0xF4F6FA),
          .muted_text = hex(0xA4B0C4),
          .accent = hex(0xFFD83C),
          .error = hex(0xFF9A4A)},
};

}  // namespace

Colour mixed(Colour from, Colour to, double fraction) {
  const auto channel = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::clamp(std::lround(a + (b - a) * fraction), 0L, 255L));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

std::span<const Theme> themes() {
  return all_themes;
}

const Theme* find_theme(std::string_view name) {
  for (const Theme& theme : all_themes) {
    if (theme.name == lower_case(name)) return &theme;
  }
  return nullptr;
}

}  // namespace petri
