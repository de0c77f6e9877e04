#include "life/rules/range_rule.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace petri {
namespace {

// Nothing if the letter names no shape.
std::optional<int> weight_in_shape(char letter, int range, int dx, int dy) {
  const int across = std::abs(dx);
  const int down = std::abs(dy);
  const bool is_on_axis = dx == 0 || dy == 0;
  const bool is_centre = dx == 0 && dy == 0;
  // clang-format off
  switch (letter) {
    case 'm': return 1;
    case 'n': return across + down <= range;
    case 'c': return dx * dx + dy * dy <= range * range + range;
    case '2': return dx * dx + dy * dy <= range * range;
    case 'b': return (across + down) % 2 == 1 || is_centre;
    case 'd': return (across + down) % 2 == 0;
    case '+': return is_on_axis;
    case 'x': return across == down;
    case '*': return is_on_axis || across == down;
    case '#': return across == 1 || down == 1 || is_centre;
    case 'h': return std::abs(dx - dy) <= range;
    case 'a': return is_on_axis || dx == dy;
    case '3': return (dx == 0 && dy <= 0) || (dy == 0 && dx <= 0) || (dx == dy && dx > 0);
    case 'l': return down <= range && across <= 2 * range - down + (dy < 0 ? 1 : 0);
    case 'g': return (range + 1 - across) * (range + 1 - down);
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

std::optional<RangeShape> RangeShape::named(char letter, int range) {
  if (!weight_in_shape(letter, range, 0, 0)) return std::nullopt;
  const bool is_hexagonal = letter == 'h' || letter == 'a' || letter == '3';
  RangeShape shape = letter == 'l'
                         ? RangeShape(2 * range, Grid::Triangular)
                         : RangeShape(range, is_hexagonal ? Grid::Hexagonal : Grid::Square);
  auto weight = shape.weights_.begin();
  for (int dy = -shape.reach_; dy <= shape.reach_; ++dy) {
    for (int dx = -shape.reach_; dx <= shape.reach_; ++dx) {
      *weight++ = static_cast<std::int16_t>(weight_in_shape(letter, range, dx, dy).value_or(0));
    }
  }
  return shape;
}

CountSet::Run RangeShape::sums() const {
  CountSet::Run sums{0, 0};
  for (const int weight : weights_) (weight < 0 ? sums.first : sums.last) += weight;
  return sums;
}

RangeRule::RangeRule(std::string name, int states, RangeShape shape,
                     std::vector<std::uint8_t> state_weights, const Step& step)
    : name_(std::move(name)),
      states_(states),
      shape_(std::move(shape)),
      state_weights_(std::move(state_weights)),
      counts_(shape_.sums()) {
  const std::int64_t total = counts_.first + counts_.last;
  const int heaviest = weighs_states() ? *std::ranges::max_element(state_weights_) : 1;
  counts_ = {counts_.first * heaviest, counts_.last * heaviest};

  const auto stored_step = [&](bool from_complement, bool to_complement) -> Step {
    const Step seen = from_complement
                          ? Step{step.survival.taken_from(total), step.birth.taken_from(total)}
                          : step;
    if (to_complement)
      return {seen.birth.others_within(counts_), seen.survival.others_within(counts_)};
    return {seen.birth.within(counts_), seen.survival.within(counts_)};
  };
  const bool odd_is_complement = !weighs_states() && step.birth.contains(0);
  const bool even_is_complement = odd_is_complement && step.survival.contains(total);
  strobes_ = odd_is_complement != even_is_complement;
  steps_ = {stored_step(even_is_complement, odd_is_complement),
            stored_step(odd_is_complement, even_is_complement)};
}

std::uint8_t RangeRule::next(Surroundings cells, bool from_odd_generation) const {
  std::int64_t count = 0;
  for (int dy = -reach(); dy <= reach(); ++dy) {
    for (int dx = -reach(); dx <= reach(); ++dx)
      count += shape_.weight(dx, dy, cells.is_odd_place) * state_weight(cells.at(dx, dy));
  }
  const int state = cells.at(0, 0);
  const Step& now = step(from_odd_generation);
  if (state <= 1 && (state == 0 ? now.birth : now.survival).contains(count)) return 1;
  return state == 0 ? 0 : (state + 1) % states_;
}

}  // namespace petri
