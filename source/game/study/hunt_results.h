#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"
#include "analysis/census.h"
#include "analysis/numbered_soups.h"

namespace petri {

// In the order in which they are shown.
enum class FindKind { Unsettled, Ship, Oscillator, StillLife };

struct Find {
  FindKind kind = FindKind::StillLife;
  CensusEntry entry;
};

// As identify, with a working part also if it ends in something of a long period.
Identity identify_unsettled_soup(const World& soup, const Checkpoint& checkpoint = {},
                                 double effort = 1);

// All that one hunt has come to.
struct HuntResults {
  Rule rule;
  SoupStyle style;
  std::uint64_t seed = 0;
  std::uint64_t soups = 0;
  double seconds = 0;
  Census census;
  std::optional<std::string> explosion;  // As SoupSearch has it.
  // What the soups that never settled turned out to be, up to that number. The example is the
  // working part, and without one the soup itself, at generation 0.
  std::vector<CensusEntry> identified;
  std::uint64_t last_identified = 0;

  friend bool operator==(const HuntResults&, const HuntResults&) = default;

  World soup(std::uint64_t number) const {
    return {.rule = rule, .cells = numbered_soup(seed, number, style)};
  }
  std::optional<std::uint64_t> next_to_identify() const;
  std::uint64_t unidentified() const;
  void add_identity(std::uint64_t number, const Identity& identity);

  // Those of one kind, or all by kind. Within a kind the rarest come first.
  std::vector<Find> finds(std::optional<FindKind> only = {}) const;
  // For people.
  std::string table() const;
};

}  // namespace petri
