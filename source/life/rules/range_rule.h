#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "life/rule.h"
#include "life/rules/count_set.h"

namespace petri {

// How much each cell around another counts, itself included.
class RangeShape {
 public:
  explicit RangeShape(int reach, Grid grid = Grid::Square)
      : reach_(reach), grid_(grid), weights_(side() * side()) {}

  // By its letter in a rule, in lower case. Nothing for a letter that names none, or needs digits.
  static std::optional<RangeShape> named(char letter, int range);

  int reach() const { return reach_; }
  int side() const { return 2 * reach_ + 1; }
  Grid grid() const { return grid_; }

  // At an odd place of a triangular grid, it is upside down.
  int weight(int dx, int dy, bool is_odd_place = false) const {
    const int row = is_odd_place && grid_ == Grid::Triangular ? -dy : dy;
    return weights_[(row + reach_) * side() + dx + reach_];
  }

  // Row by row.
  std::vector<std::int16_t>& weights() { return weights_; }

  // The sums of its negative weights and of its positive ones.
  CountSet::Run sums() const;

 private:
  int reach_;
  Grid grid_;
  std::vector<std::int16_t> weights_;
};

// Larger than Life and HROT: a cell is born or survives by a weighted count over a wide shape. With
// more than two states it dies slowly, as under a Generations rule.
class RangeRule final : public RuleDefinition {
 public:
  static constexpr int max_reach = 500;

  // The counts include the cell itself.
  struct Step {
    CountSet birth;
    CountSet survival;

    friend bool operator==(const Step&, const Step&) = default;
  };

  // `state_weights` has one for each state; or it is empty, and only state 1 counts. `step` is the
  // rule as spelled: as with LifeLike, a generation with a live background stores the complement.
  RangeRule(std::string name, int states, RangeShape shape, std::vector<std::uint8_t> state_weights,
            const Step& step);

  const std::string& name() const override { return name_; }
  int states() const override { return states_; }
  int reach() const override { return shape_.reach(); }
  std::uint8_t next(Surroundings cells, bool from_odd_generation) const override;
  bool alternates() const override { return strobes_; }
  Grid grid() const override { return shape_.grid(); }

  const RangeShape& shape() const { return shape_; }
  bool weighs_states() const { return !state_weights_.empty(); }
  int state_weight(std::uint8_t state) const {
    return weighs_states() ? state_weights_[state] : int{state == 1};
  }

  // No count can fall outside this, and no step has one that does.
  const CountSet::Run& counts() const { return counts_; }
  const Step& step(bool from_odd_generation) const { return steps_[from_odd_generation ? 1 : 0]; }

 private:
  std::string name_;
  int states_;
  RangeShape shape_;
  std::vector<std::uint8_t> state_weights_;
  CountSet::Run counts_;
  std::array<Step, 2> steps_;
  bool strobes_;
};

// "R5,C0,M1,S34..58,B34..45,NM", "R2,C3,S7-11,13,B6,NC" or "5,34,45,34,58". See parse_life_like.
std::optional<Rule> parse_range(std::string_view spelling, std::string_view text);

}  // namespace petri
