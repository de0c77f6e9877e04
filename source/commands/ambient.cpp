#include "commands/ambient.h"

#include <algorithm>

#include "commands/scenes.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

constexpr double seconds_between_seedings = 4;

// Patches of soup at random places, more of them in a larger area.
Pattern new_life(const CellRect& area, const Soup& chance) {
  const std::int64_t radius =
      std::clamp<std::int64_t>(std::min(area.width, area.height) / 6, 3, 80);
  const double room = area.size().area() / static_cast<double>(radius * radius);
  const int patches = static_cast<int>(std::clamp(room / 20, 1.0, 12.0));
  const Soup dice(0.5, chance.seed());
  Pattern cells;
  for (int patch = 0; patch < patches; ++patch) {
    const auto roll = [&](int die, std::int64_t sides) {
      return static_cast<std::int64_t>(dice.word(die, patch) % static_cast<std::uint64_t>(sides));
    };
    const CellPoint place = area.corner() + CellPoint{roll(0, area.width), roll(1, area.height)};
    cells = blended(cells, mandala(radius, dice.word(2, patch)).translated(place), Blend::Or);
  }
  return cells;
}

}  // namespace

void Ambient::set_on(bool on) {
  if (on == on_) return;
  on_ = on;
  if (on) was_fullscreen_ = host_.is_fullscreen();
  host_.set_fullscreen(on || was_fullscreen_);
  host_.set_interface_hidden(on);
  if (on) runner_.set_playing(true);
}

void Ambient::update(double now_seconds) {
  if (!due_seconds() || now_seconds < next_seeding_seconds_) return;
  next_seeding_seconds_ = now_seconds + seconds_between_seedings;
  board_.edit({.added = new_life(camera_.visible_cells(), board_.fresh_soup())});
  runner_.set_playing(true);
}

// An empty board has paused itself. Any other pause is the player's, and holds.
std::optional<double> Ambient::due_seconds() const {
  const Frame& frame = runner_.frame();
  const bool lifeless = frame.population.is_zero() || (frame.settled && runner_.playing());
  return on_ && lifeless ? std::optional(next_seeding_seconds_) : std::nullopt;
}

}  // namespace petri
