#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace petri {

// Counts the colours of a picture, and then chooses a few that stand for them all. They are exactly
// those if they are few enough. Colours are 0xRRGGBB.
class Palette {
 public:
  // Forgets all that was counted.
  void clear();
  // Returns the colour's number, which is the same each time it is counted.
  std::uint32_t count(std::uint32_t colour);
  void choose(std::size_t max_colours);

  // The rest are for after that.
  std::span<const std::uint32_t> colours() const { return colours_; }
  std::uint8_t index_of(std::uint32_t number) const { return indexes_[number]; }
  bool is_exact() const { return colours_.size() == counted_.size(); }
  // Needs a counted colour.
  std::uint32_t commonest() const;

  struct Counted {
    std::uint32_t colour = 0;
    std::uint32_t pixels = 0;
    std::uint32_t number = 0;
  };

 private:
  static constexpr std::uint32_t no_number = ~std::uint32_t{0};

  std::uint32_t& slot_of(std::uint32_t colour);

  std::vector<Counted> counted_;  // By number, until choose() sorts them into boxes.
  // Numbers by the hash of their colour, or in the next free slot. It is at most half full.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1 << 10, no_number);
  std::vector<std::uint32_t> colours_;
  std::vector<std::uint8_t> indexes_;  // By number.
};

}  // namespace petri
