#include "engines/byte_grid/range_activity.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engines/byte_grid/scratch_rows.h"

namespace petri {
namespace {

std::int64_t step_area_into(const ByteRule& rule, const ByteGrid& grid, const CellRect& area,
                            ByteRows to) {
  return static_cast<std::int64_t>(step_range_rows(rule, grid.current().from(area.corner()), to,
                                                   area.size(), (area.x + area.y) % 2 != 0));
}

}  // namespace

RangeActivity::RangeActivity(const RangePlan& plan, const Topology& topology, int threads)
    : topology_(topology),
      board_(CellRect::at({}, topology.size)),
      reach_(plan.range.reach()),
      lead_in_rows_(plan.band_rows() / 8),
      block_{in_whole_vectors(std::max(128, 4 * reach_)), plan.band_rows()} {
  // Bands of equal height, and the same number for each thread.
  const std::int64_t bands = ceil_div(ceil_div(board_.height, block_.height), threads) * threads;
  block_.height = std::max<std::int64_t>(ceil_div(board_.height, bands), 32);
  counts_ = {ceil_div(board_.width, block_.width), ceil_div(board_.height, block_.height)};
  populations_.resize(counts_.height);
  places_.reserve(counts_.width * counts_.height);
  for (std::int64_t y = 0; y < board_.height; y += block_.height) {
    for (std::int64_t x = 0; x < board_.width; x += block_.width)
      places_.push_back({CellRect::at({x, y}, block_).intersected(board_)});
  }
}

std::span<RangeActivity::Place> RangeActivity::places_of(std::int64_t band) {
  return std::span(places_).subspan(band * counts_.width, counts_.width);
}

std::int64_t RangeActivity::work_of(const CellRect& area) const {
  constexpr int unfilled_columns = 32;  // Of the last vector of a row.
  return (area.width + 2 * reach_ + unfilled_columns) * (area.height + lead_in_rows_);
}

std::int64_t RangeActivity::band_work(std::int64_t band) {
  std::int64_t work = 0;
  for (const Place& place : places_of(band)) {
    const CellRect& area = blind_generations_ > 0 ? place.cells : place.awake;
    work += 1 + area.width * area.height;
  }
  return work;
}

// Comparing takes time. A band that is awake nearly all over is likely to stay so, and is mostly
// stepped whole and taken to have changed.
std::int64_t RangeActivity::step_band(const ByteRule& rule, const ByteGrid& grid,
                                      std::int64_t band) {
  const int generations_between_comparisons = std::max(8, reach_ / 2);  // Tall bands cost more.
  constexpr double busy_share = 0.6;
  const std::span<Place> places = places_of(band);
  const CellRect all = places.front().cells.united(places.back().cells);
  std::int64_t& population = populations_[band][steps_ % 2];
  for (Place& place : places) place.changed = {};
  if (blind_generations_ > 0 || (steps_ % generations_between_comparisons != 0 &&
                                 band_work(band) >= busy_share * all.size().area())) {
    population = step_area_into(rule, grid, all, grid.next().from(all.corner()));
    places.front().changed = all;
  } else {
    population += step_and_compare(rule, grid, places);
  }

  CellRect changed_at_sides;
  for (const Place& place : places) {
    if (place.changed.x < reach_ || place.changed.right() > board_.width - reach_)
      changed_at_sides = changed_at_sides.united(place.changed);
  }
  grid.finish_rows(changed_at_sides.y, changed_at_sides.height);
  return population;
}

// Returns the change in population. Neighbours are stepped together where that is less work.
std::int64_t RangeActivity::step_and_compare(const ByteRule& rule, const ByteGrid& grid,
                                             std::span<Place> places) const {
  std::int64_t population = 0;
  for (auto first = places.begin(), end = first; first != places.end(); first = end) {
    CellRect area = first->awake;
    for (++end; !area.empty() && end != places.end() && !end->awake.empty(); ++end) {
      const CellRect both = area.united(end->awake);
      if (both.width > RangeEdges::max_width || work_of(both) > work_of(area) + work_of(end->awake))
        break;
      area = both;
    }
    if (area.empty()) continue;
    const ScratchRows next(area.size(), 0);
    step_area_into(rule, grid, area, next.from({}));
    for (Place& place : std::span(first, end)) {
      const ByteChange change = replace_byte_rows(grid.next(), place.awake,
                                                  next.from(place.awake.corner() - area.corner()));
      place.changed = change.bounds;
      population += change.population;
    }
  }
  return population;
}

void RangeActivity::end_generation() {
  ++steps_;
  blind_generations_ = std::max(blind_generations_ - 1, 0);
  for (Place& place : places_) place.awake = {};
  is_rim_awake_ = false;
  for (const Place& place : places_) {
    if (!place.changed.empty()) wake_around(place.changed);
  }
}

void RangeActivity::wake_around(const CellRect& changed) {
  const CellRect near = changed.grown(reach_);
  const auto [width, height] = board_.size();
  wake(near);
  if (topology_.edges == Edges::Dead || board_.contains(near)) return;
  if (topology_.is_plain_torus()) {
    for (const std::int64_t y : {-height, std::int64_t{0}, height}) {
      for (const std::int64_t x : {-width, std::int64_t{0}, width}) wake(near.translated({x, y}));
    }
  } else if (!std::exchange(is_rim_awake_, true)) {
    // However the edges are joined, what leaves by one comes in by one.
    wake({0, 0, width, reach_});
    wake({0, height - reach_, width, reach_});
    wake({0, 0, reach_, height});
    wake({width - reach_, 0, reach_, height});
  }
}

void RangeActivity::wake(const CellRect& area) {
  const CellRect inside = area.intersected(board_);
  if (inside.empty()) return;
  const std::int64_t first_column = inside.x / block_.width;
  for (std::int64_t y = inside.y / block_.height; y * block_.height < inside.bottom(); ++y) {
    for (std::int64_t x = first_column; x * block_.width < inside.right(); ++x) {
      Place& place = places_[y * counts_.width + x];
      place.awake = place.awake.united(inside.intersected(place.cells));
    }
  }
}

}  // namespace petri
