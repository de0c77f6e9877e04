#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace petri {

// At most `max_colours` colours that stand for those of a picture, and are exactly those if they
// are few enough. Colours are 0xRRGGBB.
class Palette {
 public:
  using Counts = std::unordered_map<std::uint32_t, std::uint32_t>;  // Pixels by colour.

  Palette(const Counts& counts, std::size_t max_colours);

  std::span<const std::uint32_t> colours() const { return colours_; }
  // `colour` is one of those that were counted.
  std::uint8_t index_of(std::uint32_t colour) const { return indexes_.at(colour); }

 private:
  std::vector<std::uint32_t> colours_;
  std::unordered_map<std::uint32_t, std::uint8_t> indexes_;
};

}  // namespace petri
