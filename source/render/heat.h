#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace petri {

// Colouring goes through one byte a texel, its heat, which a ramp of 16 knots turns into a colour:
//
//   0            96      128                240
//   background   trail   oldest live cell   newborn
//
// A second byte, the heat shown, follows the first at a limited rate. That is the smoothing: a cell
// that flickers shows a steady colour part of the way up the ramp.
namespace heat {
inline constexpr std::uint8_t per_knot = 16;
inline constexpr std::uint8_t trail = 96;
inline constexpr std::uint8_t oldest = 128;
inline constexpr std::uint8_t newborn = 240;
// Of a texel that has just come into view, in both bytes.
inline constexpr std::uint8_t unknown = 255;
}  // namespace heat

// What one vector shuffle can look up. Most tables have an entry for each knot of heat.
struct alignas(16) ShuffleTable : std::array<std::uint8_t, 16> {};

struct Ramp {
  ShuffleTable red;
  ShuffleTable green;
  ShuffleTable blue;
};

// The kernels work on one row. They read and write bytes up to the next multiple of this past its
// width, and write exactly `width` pixels.
inline constexpr std::size_t heat_row_padding = 64;

struct Ageing {
  ShuffleTable cooling;            // What a live cell loses, by its heat.
  std::uint8_t fading = 0;         // What a trail loses.
  std::uint8_t first_seen_at = 0;  // The heat of a live cell with no known past.
};
void heat_by_age(const std::uint8_t* states, const Ageing& ageing, std::size_t width,
                 std::uint8_t* heats);

struct StateHeats {
  // For the states 0 and 1, and then for each 2^dying_shift of the dying ones.
  ShuffleTable heats;
  int dying_shift = 0;
  std::uint8_t fading = heat::trail;  // What a trail loses.
};
void heat_by_state(const std::uint8_t* states, const StateHeats& table, std::size_t width,
                   std::uint8_t* heats);

// A texel with nothing at this distance on all four sides is on its own, and shown at full heat.
inline constexpr int lone_distance = 2;
struct ShadeRows {
  const std::uint8_t* above;
  const std::uint8_t* shades;  // May be read that much further at either end.
  const std::uint8_t* below;
};
void heat_by_density(const ShadeRows& rows, int shrink, std::size_t width, std::uint8_t* heats);

// After heat_by_age, for the dead texels where a cell has passed unseen, in a track with nothing at
// this distance on either side. On cold ground it flares like a birth, which joins the places where
// a ship was seen into a streak, and elsewhere it renews the trail. Chaos leaves no such track.
inline constexpr int track_distance = 7;
void heat_by_passage(const ShadeRows& passed, std::size_t width, std::uint8_t* heats);

// The most that the heat shown may move, by how far it is from the heat.
struct Smoothing {
  ShuffleTable rise;
  ShuffleTable fall;
};

struct ShowRow {
  const std::uint8_t* heats;
  std::uint8_t* shown;
  std::uint8_t* pixels;
  // Rows that the next kernels will read. This is the only one with arithmetic enough to hide the
  // wait for memory, so it fetches them.
  std::array<const std::uint8_t*, 3> upcoming;
};
// Moves `shown` toward `heats`, and colours it.
void show_heat(const ShowRow& row, const Smoothing& smoothing, const Ramp& ramp, std::size_t width);

// Each has a row of red, one of green and one of blue, `stride` apart. A texel's tint is their
// mean.
struct TintRows {
  const std::uint8_t* upper;
  const std::uint8_t* lower;
  std::size_t stride;
};
// How much of its tint a texel gains, by its heat, on top of the ramp's colour.
struct Tinting {
  ShuffleTable strength;
  bool darkens = false;  // As ink does, so that the tint is taken away.
};
void show_tinted_heat(const ShowRow& row, const Smoothing& smoothing, const Ramp& ramp,
                      const TintRows& tints, const Tinting& tinting, std::size_t width);

}  // namespace petri
