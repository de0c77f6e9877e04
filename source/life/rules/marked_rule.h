#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "life/pattern.h"
#include "life/rule.h"

namespace petri {

// A two-state rule with further states, in which builders annotate their work. Odd states are
// alive. Only the boundary changes what happens: it is never born, and kills the cells beside it.
class MarkedRule final : public RuleDefinition {
 public:
  static constexpr std::uint8_t boundary = 6;

  // `plain` has two states, and `marks` is not None.
  MarkedRule(const Rule& plain, Marks marks);

  const std::string& name() const override { return name_; }
  int states() const override { return marks_ == Marks::History ? 7 : 26; }
  int reach() const override { return plain_.reach(); }
  std::uint8_t next(Surroundings cells, bool from_odd_generation) const override;
  bool alternates() const override { return plain_.alternates(); }
  Grid grid() const override { return plain_.grid(); }
  Marks marks() const override { return marks_; }
  unsigned square_mask() const override { return plain_.square_mask(); }
  const RuleFileText* file() const override { return plain_.file(); }
  bool is_alive(std::uint8_t state) const override { return state % 2 != 0; }
  std::string name_of(std::uint8_t state) const override;
  std::optional<std::uint32_t> colour_of(std::uint8_t state) const override;
  bool equals(const RuleDefinition& other) const override;

  const Rule& plain() const { return plain_; }

  // next(), given what the plain rule says. It looks only at the adjoining cells.
  std::uint8_t marked_next(Surroundings cells, bool is_alive_next) const;

 private:
  Rule plain_;
  Marks marks_;
  unsigned adjoining_;  // Bits of the 3x3 square.
  std::string name_;
};

// Throws an Error if marks are asked for, unless the rule has two states apart from any marks.
Rule with_marks(const Rule& rule, Marks marks);
Rule without_marks(const Rule& rule);

// The cells that count toward the population and the bounds: under a marked rule the live ones, as
// state 1, and under any other rule all.
Pattern counted_cells(const Pattern& cells, const Rule& rule);

bool has_boundaries(const Pattern& cells, const Rule& rule);

// "LifeHistory" is "Life" and History. Nothing if the name has no such ending.
struct MarkedName {
  std::string_view plain;
  Marks marks;
};
std::optional<MarkedName> split_marked_name(std::string_view text);

// See parse_life_like.
std::optional<Rule> parse_marked(std::string_view spelling, std::string_view text);

}  // namespace petri
