#include "game/board/feeder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <random>

#include "life/pattern_builder.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

constexpr std::int64_t max_fed_side = 1 << 20;
constexpr double max_source_radius = 128;
constexpr double clearing_lead_seconds = 0.45;
constexpr double tail_seconds = 0.5;
constexpr int spark_side = 5;

class Comets {
 public:
  Comets(const CellRect& area, const FeedingStyle& style, std::uint64_t seed)
      : area_(area),
        style_(style),
        seed_(seed),
        radius_(
            std::clamp(style.size * std::sqrt(area.size().area()) / 22, 2.0, max_source_radius)) {}

  Edit operator()(const FeedingTime& time) const {
    std::mt19937_64 dice(seed_ ^ std::bit_cast<std::uint64_t>(time.to_seconds));
    std::uniform_real_distribution<double> share;
    std::normal_distribution<double> scatter(0, radius_ / 2.5);
    const Soup soup(style_.spark_density, dice());
    const double seconds = time.to_seconds - time.from_seconds;
    // Where a frame is many generations, sparks burn out unseen and their ash feeds fires all over
    // the board. So a comet then draws its own tail, and sweeps up after itself.
    const double haste = std::clamp(std::log2(time.generations) / 8, 0.0, 1.0);
    std::exponential_distribution<double> age(1 / (1e-3 + tail_seconds * haste * haste));
    PatternBuilder cleared;
    Edit edit;
    for (int source = 0; source < style_.sources; ++source) {
      PatternBuilder sparks;
      add_disc(cleared, place(source, time.to_seconds + clearing_lead_seconds),
               0.8 * style_.clearing * radius_);
      add_disc(cleared, place(source, time.to_seconds - 4 * tail_seconds),
               std::min(1.0, 3 * haste) * style_.sweeping * 2 * radius_);
      if (haste > 0.7)
        add_disc(cleared, place(source, time.to_seconds - tail_seconds),
                 style_.sweeping * (radius_ + 56));
      for (double due = seconds * sparks_per_second(time); due > share(dice); --due) {
        const CellPoint centre =
            place(source, time.from_seconds + seconds * share(dice) - age(dice));
        const CellPoint corner =
            centre + CellPoint{std::llround(scatter(dice)), std::llround(scatter(dice))};
        add_spark(sparks, corner, soup.word(corner.x, corner.y));
      }
      edit.added_by_source.push_back(symmetric(sparks.build(), style_.symmetry, {}));
      edit.added = blended(edit.added, edit.added_by_source.back(), Blend::Or);
    }
    edit.erased = symmetric(cleared.build(), style_.symmetry, {});
    return edit;
  }

 private:
  // Two waves a direction, of unrelated periods, make a path that curls and never repeats.
  CellPoint place(int source, double seconds) const {
    const Soup traits(0.5, seed_);
    const auto wave = [&](int which, double slowest, double fastest) {
      const auto trait = [&](int index) {
        return std::ldexp(static_cast<double>(traits.word(source, 2 * which + index)), -64);
      };
      return std::sin(2 * std::numbers::pi *
                      (trait(0) + seconds * std::lerp(slowest, fastest, trait(1))));
    };
    const auto along = [&](int axis, std::int64_t length) {
      const double share =
          0.5 + 0.36 * wave(2 * axis, 0.04, 0.075) + 0.13 * wave(2 * axis + 1, 0.11, 0.17);
      return static_cast<std::int64_t>(share * static_cast<double>(length));
    };
    return area_.corner() + CellPoint{along(0, area_.width), along(1, area_.height)};
  }

  // On a slow board a spark burns for seconds, so fewer are needed.
  double sparks_per_second(const FeedingTime& time) const {
    const double speed = time.generations / std::max(time.to_seconds - time.from_seconds, 1e-3);
    return style_.sparks * radius_ * radius_ * std::clamp(0.045 * std::sqrt(speed), 0.1, 7.0);
  }

  static void add_disc(PatternBuilder& cells, CellPoint centre, double radius) {
    if (radius < 1) return;
    const auto reach = static_cast<std::int64_t>(radius);
    for (std::int64_t y = -reach; y <= reach; ++y) {
      const auto half =
          static_cast<std::int64_t>(std::sqrt(radius * radius - static_cast<double>(y * y)));
      const CellRect row = CellRect{centre.x - half, centre.y + y, 2 * half + 1, 1}.intersected(
          CellRect::everything());
      cells.set_run(row.corner(), row.width);
    }
  }

  static void add_spark(PatternBuilder& cells, CellPoint corner, std::uint64_t bits) {
    for (int bit = 0; bit < spark_side * spark_side; ++bit) {
      const CellPoint cell = corner + CellPoint{bit % spark_side, bit / spark_side};
      if ((bits >> bit & 1) != 0 && CellRect::everything().contains(cell)) cells.set(cell);
    }
  }

  CellRect area_;
  FeedingStyle style_;
  std::uint64_t seed_;
  double radius_;
};

}  // namespace

Feeder feeder_over(const CellRect& area, const FeedingStyle& style, std::uint64_t seed) {
  const CellSize size{std::min(area.width, max_fed_side), std::min(area.height, max_fed_side)};
  return std::make_shared<Feeder::element_type>(
      Comets(CellRect::centred(size).translated(area.centre()), style, seed));
}

}  // namespace petri
