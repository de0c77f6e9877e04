#include "engines/packed/tile_grid.h"

#include <algorithm>
#include <optional>

namespace petri::packed {
namespace {

// Where the rows of some cells start.
struct BitSource {
  const std::uint8_t* bytes;
  std::size_t stride_bytes;
  std::int64_t first_bit;
};

// Nothing, if the piece is sure to be empty.
std::optional<BitSource> source_of(const TileGrid& grid, const Tile* tile, const Piece& piece,
                                   int plane) {
  if (tile == nullptr) return std::nullopt;
  const Layer& layer = grid.front(*tile);
  const CellRect& cells = piece.cells;
  if (!layer.has_cells_near(cells)) return std::nullopt;
  const bool right = cells.x / patch_side == (tile->area.width - 1) / patch_side;
  if (plane == 0 && layer.has_sides && (right || cells.right() <= patch_side)) {
    return BitSource{layer.side(right, cells.y), side_bytes, cells.x % patch_side};
  }
  return BitSource{layer.row(cells.y, plane), row_bytes, halo + cells.x};
}

// The most that one word holds at any bit offset.
constexpr std::int64_t column_bits = 56;

void add_column(const BitSource source, BitRows out, const CellRect& place) {
  const std::uint64_t mask = bit_run(source.first_bit % 8, place.width);
  const int turn = static_cast<int>(place.x % 8 - source.first_bit % 8);
  const std::uint8_t* from = source.bytes + source.first_bit / 8;
  std::uint8_t* to = out.bytes + place.y * out.stride_bytes + place.x / 8;
#pragma GCC unroll 4
  for (auto rows = place.height; rows > 0; --rows) {
    store_word(to, load_word(to) | std::rotl(load_word(from) & mask, turn));
    from += source.stride_bytes;
    to += out.stride_bytes;
  }
}

// Only halos are turned, so there are few enough cells to move them one by one.
void add_turned(const BitSource source, const Piece& piece, BitRows out) {
  const CellSize size = piece.cells.size();
  const auto bit_of = [&](std::int64_t x, std::int64_t y) {
    const CellPoint at = piece.offset + piece.turn.applied_to({x, y, 1, 1}, size).corner();
    return at.y * 8 * static_cast<std::int64_t>(out.stride_bytes) + at.x;
  };
  const std::int64_t across = bit_of(1, 0) - bit_of(0, 0);
  for (std::int64_t x = 0; x < size.width; x += column_bits) {
    const std::uint64_t mask = bit_run(0, std::min(column_bits, size.width - x));
    const std::uint8_t* from = source.bytes + (source.first_bit + x) / 8;
    for (std::int64_t y = 0; y < size.height; ++y, from += source.stride_bytes) {
      std::uint64_t cells = load_word(from) >> source.first_bit % 8 & mask;
      if (cells == 0) continue;
      for (const std::int64_t first = bit_of(x, y); cells != 0; cells &= cells - 1) {
        const std::int64_t bit = first + across * std::countr_zero(cells);
        out.bytes[bit >> 3] |= 1U << (bit & 7);
      }
    }
  }
}

void add_piece(BitSource source, const Piece& piece, BitRows out) {
  if (piece.turn != Turn()) return add_turned(source, piece, out);
  const CellRect place = CellRect::at(piece.offset, piece.cells.size());
  for (std::int64_t x = place.x; x < place.right(); x += column_bits) {
    add_column(source, out, place.intersected({x, place.y, column_bits, place.height}));
    source.first_bit += column_bits;
  }
}

void add_to_strip(const BitSource source, const Piece& piece, std::span<std::uint16_t> strip) {
  if (piece.turn != Turn())
    return add_turned(source, piece, {reinterpret_cast<std::uint8_t*>(strip.data()), side_bytes});
  const auto rows = strip.subspan(piece.offset.y, piece.cells.height);
  if (source.stride_bytes == side_bytes && piece.cells.width == patch_side) {
    std::memcpy(rows.data(), source.bytes, rows.size_bytes());
    return;
  }
  const std::uint64_t mask = bit_run(source.first_bit % 8, piece.cells.width);
  const int turn = static_cast<int>(piece.offset.x - source.first_bit % 8);
  const std::uint8_t* from = source.bytes + source.first_bit / 8;
  for (std::uint16_t& row : rows) {
    row |= std::rotl(load_word(from) & mask, turn);
    from += source.stride_bytes;
  }
}

}  // namespace

Turn Turn::of_copy(const Topology& topology, CellPoint copy) {
  const bool odd_across = copy.x % 2 != 0;
  const bool odd_down = copy.y % 2 != 0;
  switch (topology.edges) {
    case Edges::Sphere:
      return {odd_across != odd_down, odd_across, odd_down};
    case Edges::CrossSurface:
      return {false, odd_down, odd_across};
    case Edges::KleinBottle:
      return {false, odd_down && topology.twists_top_and_bottom,
              odd_across && !topology.twists_top_and_bottom};
    default:
      return {};
  }
}

TileGrid::TileGrid(const Topology& topology, int planes, std::uint64_t budget_bytes)
    : topology_(topology),
      is_twisted_(topology.is_bounded() && !topology.is_plain_torus() && !has_dead_edges()),
      planes_(planes),
      origin_(topology.origin()),
      extent_(topology.rect().translated(CellPoint{} - origin_)),
      pool_(planes, budget_bytes) {}

CellRect TileGrid::cut_to_board(const CellRect& area) const {
  const auto [width, height] = topology_.size;
  return area.intersected({width == 0 ? area.x : 0, height == 0 ? area.y : 0,
                           width == 0 ? area.width : width, height == 0 ? area.height : height});
}

TileGrid::Image TileGrid::image_at(const CellRect& area) const {
  const auto [width, height] = topology_.size;
  const Turn turn = Turn::of_copy(topology_, {floor_div(area.x, width), floor_div(area.y, height)});
  CellPoint first = area.corner();
  // Every other copy of a sphere is the same, and Topology::fold knows only the nearest.
  if (topology_.edges == Edges::Sphere)
    first = {floor_mod(first.x, 2 * width), floor_mod(first.y, 2 * height)};
  first = first + CellPoint{turn.flips_x ? area.width - 1 : 0, turn.flips_y ? area.height - 1 : 0};
  const CellPoint corner = topology_.fold(origin_ + first).value_or(origin_) - origin_;
  return {CellRect::at(corner, turn.transposes ? CellSize{area.height, area.width} : area.size()),
          turn};
}

// Each look-up in the map misses the cache a few times once there are many tiles, and one thread
// makes a dozen for each tile in every burst while the others wait.
void TileGrid::list_places_if_crowded() {
  constexpr std::size_t least_tiles = 256;
  if (!places_.empty() || tiles_.size() < least_tiles || !topology_.is_bounded()) return;
  const std::int64_t count = place_of({extent_.width - 1, extent_.height - 1}) + 1;
  if (count / 4 > std::ssize(tiles_)) return;
  places_.resize(count);
  for (auto& [corner, tile] : tiles_) places_[place_of(corner)] = &tile;
}

std::int64_t TileGrid::place_of(CellPoint cell) const {
  return cell.y / tile_side * ceil_div(extent_.width, tile_side) + cell.x / tile_side;
}

const Tile* TileGrid::find(CellPoint corner) const {
  if (!places_.empty()) return extent_.contains(corner) ? places_[place_of(corner)] : nullptr;
  const auto found = tiles_.find(corner);
  return found == tiles_.end() ? nullptr : &found->second;
}

Tile& TileGrid::obtain(CellPoint corner) {
  if (!places_.empty() && places_[place_of(corner)] != nullptr) return *places_[place_of(corner)];
  const auto [entry, is_new] = tiles_.try_emplace(corner);
  Tile& tile = entry->second;
  if (!is_new) return tile;
  tile.area = cut_to_board(CellRect::at(corner, {tile_side, tile_side}));
  neared_range_limit_ = neared_range_limit_ || !extent_.contains(tile.area);
  try {
    pool_.equip(tile);
  } catch (...) {
    tiles_.erase(entry);
    throw;
  }
  if (!places_.empty()) places_[place_of(corner)] = &tile;
  list_places_if_crowded();
  return tile;
}

void TileGrid::remove(const Tile& tile) {
  pool_.reclaim(tile);
  if (!places_.empty()) places_[place_of(tile.area.corner())] = nullptr;
  tiles_.erase(tile.area.corner());
}

std::vector<Tile*> TileGrid::all_tiles() {
  std::vector<Tile*> tiles;
  tiles.reserve(tiles_.size());
  for (auto& [corner, tile] : tiles_) tiles.push_back(&tile);
  std::ranges::sort(tiles, {},
                    [](const Tile* tile) { return std::pair(tile->area.y, tile->area.x); });
  return tiles;
}

std::vector<Tile*> TileGrid::tiles_with_cells(const CellRect& area) {
  std::vector<Tile*> tiles;
  const auto consider = [&](Tile& tile) {
    if (front(tile).has_cells && !tile.area.intersected(area).empty()) tiles.push_back(&tile);
  };
  const CellRect inside = area.intersected(extent_);
  const CellSize span{inside.width / tile_side + 2, inside.height / tile_side + 2};
  if (span.area() > static_cast<double>(tiles_.size())) {
    for (auto& [corner, tile] : tiles_) consider(tile);
  } else {
    for_each_piece(inside, [&](const Piece& piece) {
      if (const auto found = tiles_.find(piece.tile_corner); found != tiles_.end()) {
        consider(found->second);
      }
    });
  }
  return tiles;
}

bool TileGrid::has_cells() const {
  return std::ranges::any_of(tiles_,
                             [&](const auto& entry) { return front(entry.second).has_cells; });
}

bool TileGrid::read(const CellRect& area, BitRows out, int plane, const Tile* besides) const {
  bool is_restless = false;
  for_each_piece(area, [&](const Piece& piece) {
    if (besides != nullptr && besides->area.contains(area.corner() + piece.offset)) return;
    const Tile* const tile = find(piece.tile_corner);
    is_restless = is_restless || (tile != nullptr && any_patch(front(*tile).restless, piece.cells));
    if (const auto source = source_of(*this, tile, piece, plane)) add_piece(*source, piece, out);
  });
  return is_restless;
}

void TileGrid::read_strip(CellPoint corner, std::span<std::uint16_t> rows) const {
  for_each_piece(CellRect::at(corner, {patch_side, std::ssize(rows)}), [&](const Piece& piece) {
    if (const auto source = source_of(*this, find(piece.tile_corner), piece, 0))
      add_to_strip(*source, piece, rows);
  });
}

}  // namespace petri::packed
