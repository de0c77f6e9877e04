#include "formats/image/palette.h"

#include <algorithm>

namespace petri {
namespace {

struct CountedColour {
  std::uint32_t colour;
  std::uint32_t pixels;
};

// Some of the colours, and the channel in which they differ most.
struct ColourBox {
  std::span<CountedColour> members;
  int shift = 0;
  std::uint32_t low = 0;
  std::uint32_t extent = 0;

  explicit ColourBox(std::span<CountedColour> colours) : members(colours) {
    for (const int channel : {16, 8, 0}) {
      const auto value = [&](CountedColour member) { return member.colour >> channel & 255; };
      const auto [least, most] = std::ranges::minmax(members, {}, value);
      if (value(most) - value(least) <= extent) continue;
      shift = channel;
      low = value(least);
      extent = value(most) - low;
    }
  }
};

}  // namespace

// Halves the widest box until there are enough. Each is then shown in its commonest colour rather
// than its mean, so that the background and other flat areas stay exact from frame to frame.
Palette::Palette(const Counts& counts, std::size_t max_colours) {
  if (counts.empty()) return;
  std::vector<CountedColour> counted;
  counted.reserve(counts.size());
  for (const auto& [colour, pixels] : counts) counted.push_back({colour, pixels});
  std::ranges::sort(counted, {}, &CountedColour::colour);

  std::vector<ColourBox> boxes{ColourBox(counted)};
  while (boxes.size() < std::min(max_colours, counted.size())) {
    ColourBox& widest = *std::ranges::max_element(boxes, {}, &ColourBox::extent);
    const std::span<CountedColour> members = widest.members;
    const auto middle = std::partition(members.begin(), members.end(), [&](CountedColour member) {
      return (member.colour >> widest.shift & 255) <= widest.low + widest.extent / 2;
    });
    widest = ColourBox({members.begin(), middle});
    boxes.emplace_back(std::span(middle, members.end()));
  }
  for (const ColourBox& box : boxes) {
    for (const CountedColour& member : box.members) {
      indexes_[member.colour] = static_cast<std::uint8_t>(colours_.size());
    }
    colours_.push_back(std::ranges::max(box.members, {}, &CountedColour::pixels).colour);
  }
}

}  // namespace petri
