#include "formats/image/palette.h"

#include <algorithm>
#include <cmath>

namespace petri {
namespace {

// Some of the colours, and how badly their mean would stand for them.
struct ColourBox {
  std::span<Palette::Counted> members;
  std::uint32_t mean = 0;
  // The channel in which they differ most, its mean rounded down, and the sum of squared errors.
  int shift = 0;
  std::uint32_t middle = 0;
  double error = 0;

  explicit ColourBox(std::span<Palette::Counted> colours) : members(colours) {
    for (const int channel : {16, 8, 0}) {
      std::uint64_t pixels = 0;
      std::uint64_t sum = 0;
      std::uint64_t squares = 0;
      for (const Palette::Counted& member : members) {
        const std::uint64_t value = member.colour >> channel & 255;
        pixels += member.pixels;
        sum += member.pixels * value;
        squares += member.pixels * value * value;
      }
      if (pixels == 0) return;
      mean |= static_cast<std::uint32_t>((sum + pixels / 2) / pixels) << channel;
      // Counted from a whole number, it is exactly 0 if they all agree.
      const std::uint64_t low = sum / pixels;
      const auto above = static_cast<double>(sum - low * pixels);
      const double spread = static_cast<double>(squares + low * low * pixels - 2 * low * sum) -
                            above * above / static_cast<double>(pixels);
      if (spread <= error) continue;
      shift = channel;
      middle = static_cast<std::uint32_t>(low);
      error = spread;
    }
  }

  // The background and other flat areas stay exact, and so the same from frame to frame.
  std::uint32_t colour() const {
    std::uint64_t pixels = 0;
    for (const Palette::Counted& member : members) pixels += member.pixels;
    const Palette::Counted commonest = std::ranges::max(members, {}, &Palette::Counted::pixels);
    return commonest.pixels > pixels / 2 ? commonest.colour : mean;
  }
};

}  // namespace

void Palette::clear() {
  counted_.clear();
  std::ranges::fill(slots_, no_number);
}

std::uint32_t& Palette::slot_of(std::uint32_t colour) {
  for (std::size_t at = std::uint64_t{colour} * 0x9E3779B97F4A7C15U >> 36;; ++at) {
    std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
    if (slot == no_number || counted_[slot].colour == colour) return slot;
  }
}

std::uint32_t Palette::count(std::uint32_t colour) {
  if (2 * counted_.size() >= slots_.size()) {
    slots_.assign(4 * slots_.size(), no_number);
    for (const Counted& each : counted_) slot_of(each.colour) = each.number;
  }
  std::uint32_t& number = slot_of(colour);
  if (number == no_number) {
    number = static_cast<std::uint32_t>(counted_.size());
    counted_.push_back({.colour = colour, .number = number});
  }
  ++counted_[number].pixels;
  return number;
}

// Cuts the box with the greatest error in two at its mean, until there are enough.
void Palette::choose(std::size_t max_colours) {
  colours_.clear();
  indexes_.resize(counted_.size());
  if (counted_.empty()) return;
  std::vector<ColourBox> boxes{ColourBox(counted_)};
  while (boxes.size() < std::min(max_colours, counted_.size())) {
    ColourBox& worst = *std::ranges::max_element(boxes, {}, &ColourBox::error);
    const std::span<Counted> members = worst.members;
    const auto cut = std::partition(members.begin(), members.end(), [&](const Counted& member) {
      return (member.colour >> worst.shift & 255) <= worst.middle;
    });
    worst = ColourBox({members.begin(), cut});
    boxes.emplace_back(std::span(cut, members.end()));
  }
  for (const ColourBox& box : boxes) {
    for (const Counted& member : box.members)
      indexes_[member.number] = static_cast<std::uint8_t>(colours_.size());
    colours_.push_back(box.colour());
  }
}

std::uint32_t Palette::commonest() const {
  return std::ranges::max(counted_, {}, &Counted::pixels).colour;
}

}  // namespace petri
