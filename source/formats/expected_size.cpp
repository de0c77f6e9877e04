#include "formats/expected_size.h"

#include "formats/gzip.h"
#include "formats/pattern_file.h"

namespace petri {
namespace {

// Goes down through the quarters with the most cells.
Pattern sample_of(Pattern cells) {
  constexpr double sample_blocks = 64;
  while (cells.block_count() > sample_blocks) {
    const Quadrants& quarters = cells.root()->children();
    const auto fullest = std::ranges::max_element(
        quarters, {}, [](const NodePtr& node) { return node ? node->population() : 0; });
    cells = Pattern(*fullest, quadrant_corner(cells.origin(), cells.root()->level(),
                                              static_cast<int>(fullest - quarters.begin())));
  }
  return cells;
}

}  // namespace

ExpectedSize::ExpectedSize(Engine& engine)
    : sample_{engine.rule(), engine.topology(), engine.generation()},
      population_(engine.stats().population.to_double()),
      memory_bytes_(engine.snapshot_bytes()),
      area_(engine.bounds().size().area()) {
  constexpr std::size_t parts_tried = 16;
  const std::vector<CellRect> parts = engine.parts();
  Pattern fullest;
  for (std::size_t at = 0; at < parts.size(); at += 1 + parts.size() / parts_tried) {
    const Pattern part = engine.copy(parts[at]);
    if (part.population() > fullest.population()) fullest = part;
  }
  sample_.cells = sample_of(fullest);
  if (sample_.cells.population().to_double() == population_)
    memory_bytes_ = static_cast<double>(sample_.cells.memory_bytes());
}

std::optional<double> ExpectedSize::bytes_as(std::string_view path) const {
  const PatternFormat* const format = pattern_format_for(path);
  if (format == nullptr) return std::nullopt;
  const bool is_gzipped = lower_case(path).ends_with(".gz");
  const auto size_of = [&](const World& world) {
    const std::string text = write_pattern(*format, world).text;
    std::size_t bytes = is_gzipped ? 0 : text.size();
    if (is_gzipped) {
      GzipPacker packer([&](std::string_view piece) { bytes += piece.size(); });
      packer.write(text);
      packer.finish();
    }
    return static_cast<double>(bytes);
  };
  const Pattern& cells = sample_.cells;
  const double header_bytes = size_of({sample_.rule, sample_.topology, sample_.generation});
  if (cells.empty()) return header_bytes;

  double scale = population_ / cells.population().to_double();
  if (format->layout == PatternFormat::Layout::Tree)
    scale = memory_bytes_ / static_cast<double>(cells.memory_bytes());
  if (format->layout == PatternFormat::Layout::Area) {
    constexpr double most_written_area = 1 << 20;
    if (cells.bounds().size().area() > most_written_area) return area_;
    scale = area_ / cells.bounds().size().area();
  }
  return header_bytes + (size_of(sample_) - header_bytes) * scale;
}

}  // namespace petri
