#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "life/rule.h"

namespace petri {

enum class Neighbourhood { Moore, Hexagonal, VonNeumann };

// A 3x3 square of cells is nine bits, row by row from the top left:
//   1   2   4
//   8  16  32
//  64 128 256
inline constexpr unsigned centre_bit = 16;

// The bits of the square that count as neighbours.
constexpr unsigned neighbour_bits(Neighbourhood neighbourhood) {
  if (neighbourhood == Neighbourhood::VonNeumann) return 0b010'101'010;
  return neighbourhood == Neighbourhood::Hexagonal ? 0b110'101'011 : 0b111'101'111;
}

// What one generation does to the stored cells. An empty square always stays empty.
struct Transitions {
  // By square: whether its centre is alive next.
  std::bitset<512> alive_next;
  // For a totalistic rule the same, by count: bit n is set if a dead cell with n live neighbours is
  // born, or a live one survives.
  std::uint16_t birth = 0;
  std::uint16_t survival = 0;

  friend bool operator==(const Transitions&, const Transitions&) = default;
};

// The rules that go by which cells of a 3x3 square are alive. State 0 is dead and state 1 is alive.
// With more states (a Generations rule), a cell that fails to survive passes through 2, 3, ... and
// back to 0; meanwhile it is no neighbour and blocks births.
class LifeLike final : public RuleDefinition {
 public:
  // `alive_next` is the rule as spelled, before any complement.
  LifeLike(const std::bitset<512>& alive_next, int states, Neighbourhood neighbourhood);
  // One of Wolfram's one-dimensional rules, by its even number. Each row is born from the row
  // above, and nothing dies.
  static LifeLike wolfram(unsigned number);

  // A rule that is named by its whole table, and so need have no symmetry.
  static LifeLike map(const std::bitset<512>& alive_next, int states, Neighbourhood neighbourhood,
                      std::string name);

  const std::string& name() const override { return name_; }
  int states() const override { return states_; }
  int reach() const override { return 1; }
  std::uint8_t next(Surroundings cells, bool from_odd_generation) const override;
  bool alternates() const override { return stores_complement(false) != stores_complement(true); }

  Grid grid() const override {
    return neighbourhood_ == Neighbourhood::Hexagonal ? Grid::Hexagonal : Grid::Square;
  }
  unsigned square_mask() const override { return neighbour_bits(neighbourhood_) | centre_bit; }

  Neighbourhood neighbourhood() const { return neighbourhood_; }
  // Whether only the number of live neighbours matters, and not where they are.
  bool is_totalistic() const { return totalistic_; }
  bool counts_eight_neighbours() const {
    return totalistic_ && neighbourhood_ == Neighbourhood::Moore;
  }

  // The step from an even or odd generation to the next. The two differ only under B0 rules, whose
  // background would strobe: there, as in Golly, a generation with a live background stores the
  // complement. Kernels follow these tables and need know nothing else of B0.
  const Transitions& transitions(bool from_odd_generation) const {
    return from_odd_generation ? from_odd_ : from_even_;
  }
  bool stores_complement(bool is_odd_generation) const {
    return as_spelled_[0] && (is_odd_generation || as_spelled_[511]);
  }
  // As it was given to the constructor.
  const std::bitset<512>& as_spelled() const { return as_spelled_; }
  // Whether its name lists births and survivals, as that of a MAP or Wolfram rule does not.
  bool has_terms() const { return LifeLike(as_spelled_, states_, neighbourhood_).name_ == name_; }

 private:
  std::string name_;
  std::bitset<512> as_spelled_;
  int states_;
  Neighbourhood neighbourhood_;
  bool totalistic_;
  Transitions from_even_;
  Transitions from_odd_;
};

// `spelling` is in lower case with no spaces, and `text` is what to quote in an Error.
std::optional<Rule> parse_life_like(std::string_view spelling, std::string_view text);
std::optional<Rule> parse_map(std::string_view spelling, std::string_view text);
std::optional<Rule> parse_wolfram(std::string_view spelling, std::string_view text);

}  // namespace petri
