#include "engines/hashlife/crawler.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <exception>
#include <map>
#include <span>
#include <utility>

namespace petri::hashlife {
namespace {

constexpr std::size_t most_ants = 32;
constexpr int most_crawled_level = 60;  // Keeps places within 64 bits.

// A square of the tree's grid, within a ring of its neighbours' leaves. The two rings of cells
// next to it are kept up to date, which is as far as an ant's neighbours look.
struct CrawlTile {
  static constexpr int level = 6;
  static constexpr int side = 1 << level;
  static constexpr int margin = Leaf::byte_side;
  static constexpr int stride = side + 2 * margin;
  static constexpr int shared_cells = 2;

  static constexpr int offset_of(CellPoint cell) {
    return static_cast<int>((cell.y + margin) * stride + cell.x + margin);
  }
  static constexpr CellPoint cell_at(int offset) {
    return {offset % stride - margin, offset / stride - margin};
  }

  std::array<std::uint8_t, stride * stride> cells{};
  CellPoint corner;
  std::array<CrawlTile*, 9> around{};  // Row by row, as far as they have been needed.
};

// By offset, whether a cell is in no other tile.
constexpr auto is_private_cell = [] {
  constexpr int end = CrawlTile::side - CrawlTile::shared_cells;
  std::array<bool, CrawlTile::stride * CrawlTile::stride> is_private{};
  for (int y = CrawlTile::shared_cells; y < end; ++y) {
    for (int x = CrawlTile::shared_cells; x < end; ++x)
      is_private[CrawlTile::offset_of({x, y})] = true;
  }
  return is_private;
}();

struct TileCell {
  CrawlTile* tile;
  int offset;

  friend bool operator==(const TileCell&, const TileCell&) = default;
};

CellPoint root_corner(const Tree& tree) {
  const std::int64_t half = std::int64_t{1} << (tree.level - 1);
  return {-half, -half};
}

CellRect square_of(CellPoint corner, int level) {
  return CellRect::at(corner, {std::int64_t{1} << level, std::int64_t{1} << level});
}

struct TooManyTiles : std::exception {};

// The tiles of one step. A cell is written to every tile that has it, so the tree is still right
// about any tile that has not been drawn yet.
class CrawlTiles {
 public:
  CrawlTiles(NodeStore& store, const Tree& tree) : store_(store), tree_(tree) {
    if (store.budget_bytes() != 0)
      most_tiles_ = std::min(most_tiles_, store.budget_bytes() / 32 / sizeof(CrawlTile));
  }

  std::size_t size() const { return tiles_.size(); }

  TileCell locate(CellPoint cell) {
    const CellPoint corner{cell.x & -CrawlTile::side, cell.y & -CrawlTile::side};
    return {&tile_at(corner), CrawlTile::offset_of(cell - corner)};
  }

  // `place` may be just outside its tile. Returns it in the tile that it belongs to.
  TileCell write(TileCell place, std::uint8_t state) {
    place.tile->cells[place.offset] = state;
    return is_private_cell[place.offset] ? place : share(place, state);
  }

  Tree to_tree() const {
    Tree tree = tree_;
    for (const auto& [key, tile] : tiles_) {
      while (!square_of(root_corner(tree), tree.level).contains(tile.corner))
        tree = expanded(store_, tree);
      tree.root = with_tile(tree.root, tree.level, root_corner(tree), tile);
    }
    return trimmed(store_, tree);
  }

 private:
  CrawlTile& tile_at(CellPoint corner) {
    const auto [known, is_new] = tiles_.try_emplace({corner.y, corner.x});
    if (is_new) {
      if (tiles_.size() > most_tiles_) throw TooManyTiles();
      known->second.corner = corner;
      draw(tree_.root, tree_.level, root_corner(tree_) - corner, known->second);
    }
    return known->second;
  }

  [[gnu::noinline]] TileCell share(TileCell place, std::uint8_t state) {
    const CellPoint cell = CrawlTile::cell_at(place.offset);
    const auto tile_of = [](std::int64_t line) { return line >> CrawlTile::level; };
    constexpr int reach = CrawlTile::shared_cells;
    TileCell home = place;
    for (std::int64_t y = tile_of(cell.y - reach); y <= tile_of(cell.y + reach); ++y) {
      for (std::int64_t x = tile_of(cell.x - reach); x <= tile_of(cell.x + reach); ++x) {
        const CellPoint shift{x * CrawlTile::side, y * CrawlTile::side};
        CrawlTile*& other = place.tile->around[3 * y + x + 4];
        if (other == nullptr) other = &tile_at(place.tile->corner + shift);
        const int offset = CrawlTile::offset_of(cell - shift);
        other->cells[offset] = state;
        if (x == tile_of(cell.x) && y == tile_of(cell.y)) home = {other, offset};
      }
    }
    return home;
  }

  // `corner` is from the tile's.
  void draw(Id id, int level, CellPoint corner, CrawlTile& tile) const {
    const std::int64_t lowest = -CrawlTile::margin - (std::int64_t{1} << level);
    if (id == 0 || std::min(corner.x, corner.y) <= lowest ||
        std::max(corner.x, corner.y) >= CrawlTile::side + CrawlTile::margin)
      return;
    if (id < 0) {
      std::uint8_t* const first = &tile.cells[CrawlTile::offset_of(corner)];
#pragma GCC unroll 8
      for (int y = 0; y < Leaf::byte_side; ++y)
        std::memcpy(first + y * CrawlTile::stride, store_.leaf(id).byte_row(y), Leaf::byte_side);
      return;
    }
    const Quad& children = store_.node(id).children;
    store_.prefetch_squares(children, level - 1);
    for (int at = 0; at < 4; ++at)
      draw(children[at], level - 1, quadrant_corner(corner, level, at), tile);
  }

  Id with_tile(Id id, int level, CellPoint corner, const CrawlTile& tile) const {
    if (level == Leaf::byte_level)
      return leaf_from(&tile.cells[CrawlTile::offset_of(corner - tile.corner)], id);
    Quad children = store_.node(id).children;
    for (int at = 0; at < 4; ++at) {
      const CellPoint inner = quadrant_corner(corner, level, at);
      if (level <= CrawlTile::level || square_of(inner, level - 1).contains(tile.corner))
        children[at] = with_tile(children[at], level - 1, inner, tile);
    }
    return differ(children, store_.node(id).children) ? store_.intern(children) : id;
  }

  Id leaf_from(const std::uint8_t* first, Id old_id) const {
    const auto row_at = [](const std::uint8_t* cells) {
      std::uint64_t row = 0;
      std::memcpy(&row, cells, sizeof row);
      return row;
    };
    std::uint64_t changes = 0;
#pragma GCC unroll 8
    for (int y = 0; y < Leaf::byte_side; ++y)
      changes |= row_at(first + y * CrawlTile::stride) ^ row_at(store_.leaf(old_id).byte_row(y));
    if (changes == 0) return old_id;
    Leaf leaf{};
    for (int y = 0; y < Leaf::byte_side; ++y)
      std::memcpy(leaf.byte_row(y), first + y * CrawlTile::stride, Leaf::byte_side);
    return store_.intern(leaf);
  }

  NodeStore& store_;
  const Tree& tree_;
  std::uint64_t most_tiles_ = 2048;
  std::map<std::pair<std::int64_t, std::int64_t>, CrawlTile> tiles_;
};

}  // namespace

// The ants of one step.
template <std::size_t Steps>
class Crawler::Crawl {
 public:
  Crawl(Crawler& crawler, const TreeWalker<Steps>& walker, CrawlTiles& tiles, const Ants& ants)
      : crawler_(crawler), walker_(walker), tiles_(tiles) {
    for (const CellPoint cell : ants) ants_[ant_count_++] = tiles.locate(cell);
  }

  // False if the ants become too many.
  bool run(std::uint64_t generations) {
    for (; generations > 0 && ant_count_ > 0; --generations) {
      if (ant_count_ > most_ants) return false;
      if (ant_count_ == 1) generations -= run_alone(generations - 1);
      step_all();
    }
    return true;
  }

 private:
  struct Change {
    TileCell place;
    std::uint8_t state;
  };

  std::uint8_t restlessness(std::uint8_t state) const { return crawler_.restless_.bytes[state]; }

  // For as long as the one ant just moves to a neighbour. Returns the generations made.
  std::uint64_t run_alone(std::uint64_t most_generations) {
    const TreeWalker<Steps> walker = walker_;
    TileCell ant = ants_[0];
    std::uint8_t state = ant.tile->cells[ant.offset];
    std::uint64_t done = 0;
    for (; done < most_generations; ++done) {
      const int heading = crawler_.heading_of(state);
      const std::uint8_t* const cell = ant.tile->cells.data() + ant.offset;
      state = walker.fate_of(cell + heading);
      const std::uint8_t left_behind = walker.fate_of(cell);
      if (restlessness(state) == 0 || restlessness(left_behind) != 0) break;
      tiles_.write(ant, left_behind);
      ant = tiles_.write({ant.tile, ant.offset + heading}, state);
    }
    ants_[0] = ant;
    return done;
  }

  // Which way an ant turns cannot be guessed, so the lists grow without a branch.
  void step_all() {
    std::size_t change_count = 0;
    for (const TileCell ant : std::span(ants_.data(), ant_count_)) {
#pragma GCC unroll 9
      for (const std::ptrdiff_t input : walker_.offsets) {
        const int offset = ant.offset - static_cast<int>(input);
        const std::uint8_t* const cell = ant.tile->cells.data() + offset;
        const std::uint8_t fate = walker_.fate_of(cell);
        const bool is_listed = ((fate ^ *cell) | restlessness(fate)) != 0;
        changes_[change_count] = {{ant.tile, offset}, fate};
        change_count += is_listed ? 1 : 0;
      }
    }
    std::size_t count = 0;
    for (const Change& change : std::span(changes_.data(), change_count)) {
      const TileCell place = tiles_.write(change.place, change.state);
      if (ant_count_ > 1 && std::count(ants_.data(), ants_.data() + count, place) != 0) continue;
      ants_[count] = place;
      count += restlessness(change.state) & 1U;
    }
    ant_count_ = count;
  }

  Crawler& crawler_;
  TreeWalker<Steps> walker_;
  CrawlTiles& tiles_;
  std::array<TileCell, most_ants * Steps> ants_{};
  std::size_t ant_count_ = 0;
  std::array<Change, most_ants * Steps> changes_{};
};

inline int Crawler::heading_of(std::uint8_t state) {
  Heading& heading = headings_[state];
  if (!heading.is_known) [[unlikely]] {
    const std::vector<CellPoint> changed = neighbours_changed_by(state, *rule_.tree(), restless_);
    const CellPoint way = changed.size() == 1 ? changed.front() : CellPoint{};
    heading = {true, CrawlTile::offset_of(way) - CrawlTile::offset_of({})};
  }
  return heading.offset;
}

Crawler::Crawler(NodeStore& store, const Rule& rule)
    : store_(store), rule_(rule), restless_(restless_states(rule)) {}

std::optional<Crawler::Ants> Crawler::find_ants(const Tree& tree) {
  Ants ants;
  if (tree.level > most_crawled_level ||
      !add_ants(tree.root, tree.level, root_corner(tree), ants) || ants.empty())
    return std::nullopt;
  return ants;
}

// False as soon as there are too many.
bool Crawler::add_ants(Id id, int level, CellPoint corner, Ants& ants) {
  if (id < 0) {
    const std::uint8_t* const cells = store_.leaf(id).byte_row(0);
    for (int at = 0; at < Leaf::byte_side * Leaf::byte_side; ++at) {
      if (restless_.bytes[cells[at]] != 0)
        ants.push_back(corner + CellPoint{at % Leaf::byte_side, at / Leaf::byte_side});
    }
    return ants.size() <= most_ants;
  }
  const auto number = static_cast<std::size_t>(id);
  if (number >= is_quiet_.size()) is_quiet_.resize(2 * number + 1);
  if (id == 0 || is_quiet_[number]) return true;
  const std::size_t count = ants.size();
  for (int at = 0; at < 4; ++at) {
    if (!add_ants(store_.node(id).children[at], level - 1, quadrant_corner(corner, level, at),
                  ants))
      return false;
  }
  is_quiet_[number] = ants.size() == count;
  return true;
}

double Crawler::seconds_per_generation(const Ants& ants) const {
  const auto steps = static_cast<double>(rule_.tree()->order.size());
  const double fates = ants.size() == 1 ? 3 : steps * static_cast<double>(ants.size());
  return fates * steps * 1.2e-9 + tiles_per_generation_ * 1e-5;
}

int Crawler::longest_exponent(const Ants& ants) {
  return ants.size() == 1 ? 18 : 17 - static_cast<int>(std::bit_width(ants.size()));
}

std::optional<Tree> Crawler::advance(const Tree& tree, const Ants& ants,
                                     std::uint64_t generations) {
  try {
    CrawlTiles tiles(store_, tree);
    const bool has_arrived = with_walker(
        *rule_.tree(), CrawlTile::stride, [&]<std::size_t Steps>(const TreeWalker<Steps>& walker) {
          return Crawl<Steps>(*this, walker, tiles, ants).run(generations);
        });
    // A short step draws the ants' own tiles, however far they are going.
    if (generations >= 4096)
      tiles_per_generation_ = static_cast<double>(tiles.size()) / static_cast<double>(generations);
    return has_arrived ? std::optional(tiles.to_tree()) : std::nullopt;
  } catch (const TooManyTiles&) {
    return std::nullopt;
  }
}

}  // namespace petri::hashlife
