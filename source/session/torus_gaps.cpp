#include "session/torus_gaps.h"

#include <algorithm>
#include <bit>
#include <map>
#include <vector>

#include "engines/catalogue.h"
#include "life/node_memo.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

// Empty lines may lie inside an object: the Gosper gun has up to ten in a row. So the cells on
// either side of a narrow gap are run for a while, together and apart, to see whether they need
// each other.
constexpr std::int64_t widest_gap_in_object = 12;
constexpr std::int64_t trial_lines = 64;
constexpr std::uint64_t trial_generations = 64;
constexpr std::size_t most_trials = 8;

// Empty columns or rows. The one at the seam runs on past the board's edge.
struct Gap {
  std::int64_t first = 0;
  std::int64_t width = 0;
};

// Bit N is set if the block has a cell in its Nth line.
std::uint64_t filled_lines(const Block& block, BoardAxis axis) {
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (int y = 0; y < Block::side; ++y) {
    columns |= block.rows[y];
    rows |= bit_run(y, block.rows[y] != 0 ? 1 : 0);
  }
  return axis.place == across_board.place ? columns : rows;
}

// Those between the first cell and the last, widest first.
std::vector<Gap> inner_gaps(const Pattern& cells, BoardAxis axis, std::int64_t least_width,
                            const Checkpoint& checkpoint) {
  std::map<std::int64_t, std::uint64_t> filled;  // By the first line of their blocks.
  BlockCounter counter(checkpoint, cells.block_count());
  cells.for_each_block([&](CellPoint corner, const Block& block) {
    counter.count();
    std::uint64_t& lines = filled[corner.*axis.place];
    if (~lines != 0) lines |= filled_lines(block, axis);
  });
  std::vector<Gap> gaps;
  std::int64_t after_last = axis.first_of(cells.bounds());
  for (const auto& [first, lines] : filled) {
    for (std::uint64_t left = lines; left != 0; left &= left - 1) {
      const std::int64_t line = first + std::countr_zero(left);
      if (line - after_last >= least_width) gaps.push_back({after_last, line - after_last});
      after_last = line + 1;
    }
  }
  std::ranges::stable_sort(gaps, std::greater(), &Gap::width);
  return gaps;
}

// The trial's lines from `first` on, going round the ring as often as that takes.
Pattern lines_round_ring(const Pattern& cells, BoardAxis axis, std::int64_t ring,
                         std::int64_t first) {
  const std::int64_t edge = -(ring / 2);
  Pattern found;
  for (std::int64_t by = floor_div(first - edge, ring) * ring; edge + by < first + trial_lines;
       by += ring) {
    const Pattern piece = cropped(cells, axis.lines(first - by, trial_lines));
    found = blended(found, piece.translated(axis.offset(by)), Blend::Or);
  }
  return found;
}

bool needs_no_trial(std::int64_t gap_width, const Rule& rule) {
  return gap_width >= 2 * rule.reach() && gap_width > widest_gap_in_object;
}

// By how many lines the two sides of a cut come closer, if they are joined again.
std::int64_t narrowing(CellSize rings, BoardAxis axis, const Topology& topology) {
  const std::int64_t new_ring = rings_of(topology).*axis.length;
  return new_ring == 0 ? 0 : std::max<std::int64_t>(0, rings.*axis.length - new_ring);
}

// Whether the two sides of the gap leave each other alone when it is `narrower_by` lines less wide.
bool keeps_apart(const Gap& gap, std::int64_t narrower_by, const World& world, CellSize rings,
                 BoardAxis axis, const Checkpoint& checkpoint) {
  if (gap.width - narrower_by < 2 * world.rule.reach()) return false;
  if (needs_no_trial(gap.width - narrower_by, world.rule)) return true;
  CellSize tube = rings;
  tube.*axis.length = 0;
  const Topology opened = tube == CellSize() ? Topology::plane() : Topology::torus(tube);
  const std::int64_t ring = rings.*axis.length;
  const auto later = [&](const Pattern& cells) {
    // Triangles count their places from the board's edge, and on a tube from 0.
    const World start{world.rule, opened, world.generation,
                      cells.translated(axis.offset(ring / 2))};
    return advanced(start, trial_generations, {}, checkpoint).cells;
  };
  const Pattern before = lines_round_ring(world.cells, axis, ring, gap.first - trial_lines);
  const Pattern after = lines_round_ring(world.cells, axis, ring, gap.first + gap.width)
                            .translated(axis.offset(-narrower_by));
  return later(blended(before, after, Blend::Or)) ==
         blended(later(before), later(after), Blend::Or);
}

}  // namespace

CellPoint BoardAxis::offset(std::int64_t by) const {
  CellPoint point;
  point.*place = by;
  return point;
}

CellRect BoardAxis::lines(std::int64_t first, std::int64_t count) const {
  CellPoint corner = CellRect::everything().corner();
  CellSize size = CellRect::everything().size();
  corner.*place = first;
  size.*length = count;
  return CellRect::at(corner, size);
}

CellSize rings_of(const Topology& topology) {
  const bool wraps = topology.edges == Edges::Torus && topology.shift == CellPoint();
  return wraps ? topology.size : CellSize();
}

bool seams_have_room(const CellRect& bounds, const Rule& rule, CellSize rings,
                     const Topology& topology) {
  const auto has_room = [&](BoardAxis axis) {
    return narrowing(rings, axis, topology) == 0 ||
           needs_no_trial(topology.size.*axis.length - axis.length_of(bounds), rule);
  };
  return bounds.empty() || (has_room(across_board) && has_room(down_board));
}

RingCut ring_cut(const World& world, CellSize rings, BoardAxis axis, const Topology& topology,
                 const Checkpoint& checkpoint) {
  const std::int64_t ring = rings.*axis.length;
  if (ring == 0 || ring == rings_of(topology).*axis.length || world.cells.empty()) return {};
  const CellRect bounds = world.cells.bounds();
  const Gap seam{axis.first_of(bounds) + axis.length_of(bounds), ring - axis.length_of(bounds)};
  const Checkpoint trials = checkpoint.stage(1, 1);
  const auto is_apart = [&](const Gap& gap, std::int64_t narrower_by) {
    return keeps_apart(gap, narrower_by, world, rings, axis, trials);
  };
  const auto is_safe = [&](const Gap& gap, std::int64_t narrower_by) {
    return is_apart(gap, 0) && (narrower_by == 0 || is_apart(gap, narrower_by));
  };
  const std::int64_t closer_by = narrowing(rings, axis, topology);
  // Cells beyond the new edges are cut off there, and not pushed together.
  const std::int64_t seam_closer_by = axis.spans(topology.rect(), bounds) ? closer_by : 0;
  const bool tries_seam_first = seam.width > widest_gap_in_object || seam_closer_by > 0;
  if (tries_seam_first && is_safe(seam, seam_closer_by)) return {};

  // What a smaller board takes out of the gap must leave the two sides out of each other's reach.
  const std::int64_t new_length = topology.size.*axis.length;
  const std::int64_t lost = new_length == 0 ? 0 : std::max<std::int64_t>(0, ring - new_length);
  std::vector<Gap> gaps = inner_gaps(world.cells, axis, lost + 2 * world.rule.reach(), checkpoint);
  if (gaps.empty()) return {.crowds_cells = seam_closer_by > 0};
  if (!tries_seam_first && is_apart(seam, 0)) return {};
  gaps.resize(std::min(gaps.size(), most_trials));
  for (const Gap& gap : gaps) {
    if (is_safe(gap, closer_by)) return {gap.first};
  }
  return {gaps.front().width > seam.width ? std::optional(gaps.front().first) : std::nullopt,
          closer_by > 0};
}

}  // namespace petri
