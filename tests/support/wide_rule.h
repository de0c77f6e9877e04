#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "life/rule.h"

namespace petri {

// A family that only the tests know, to show that a new one needs nothing but its definition. A
// cell's next state is the sum, modulo 3, of its own and those of two cells far away.
class WideRule final : public RuleDefinition {
 public:
  explicit WideRule(int reach) : reach_(reach) {}
  static Rule of_reach(int reach) { return Rule(std::make_shared<WideRule>(reach)); }

  const std::string& name() const override { return name_; }
  int states() const override { return 3; }
  int reach() const override { return reach_; }
  std::uint8_t next(Surroundings cells, bool /*from_odd_generation*/) const override {
    return (cells.at(0, 0) + cells.at(-reach_, reach_) + cells.at(reach_, 1 - reach_)) % 3;
  }
  bool is_alive(std::uint8_t state) const override { return state == 2; }
  std::optional<std::uint32_t> colour_of(std::uint8_t state) const override {
    return 0x92B400 + state;
  }
  bool equals(const RuleDefinition& other) const override { return reach_ == other.reach(); }

 private:
  std::string name_ = "Wide";
  int reach_;
};

}  // namespace petri
