#include "analysis/apgcode.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "engines/catalogue.h"
#include "life/rules/life_like.h"

namespace petri::analysis {
namespace {

using Symmetry = CanonicalCode::Symmetry;

constexpr std::string_view wechsler_digits = "0123456789abcdefghijklmnopqrstuvwxyz";

void append_empty_columns(std::string& code, std::int64_t count) {
  constexpr int longest = 39;
  for (; count > longest; count -= longest) code += "yz";
  if (count >= 4) code += {'y', wechsler_digits[count - 4]};
  if (count > 0 && count < 4) code += "0wx"[count - 1];
}

// One bit of the states in extended Wechsler format, which formats/patterns/apgcode.cpp reads.
void append_wechsler(std::string& code, const Cells& cells, const CellRect& bounds, int bit) {
  constexpr int strip_height = 5;
  std::vector<std::uint8_t> columns(bounds.width * ceil_div(bounds.height, strip_height));
  for (const auto& [at, state] : cells) {
    const std::int64_t y = at.y - bounds.y;
    columns[y / strip_height * bounds.width + at.x - bounds.x] |= (state >> bit & 1)
                                                                  << y % strip_height;
  }
  for (std::int64_t strip = 0; strip < std::ssize(columns); strip += bounds.width) {
    if (strip > 0) code += 'z';
    std::int64_t empty = 0;
    for (std::int64_t x = 0; x < bounds.width; ++x, ++empty) {
      if (columns[strip + x] == 0) continue;
      append_empty_columns(code, std::exchange(empty, -1));
      code += wechsler_digits[columns[strip + x]];
    }
  }
}

Cells turned_by(const Symmetry& by, Cells cells) {
  const CellPoint origin = cells.front().at;
  for (LiveCell& cell : cells) {
    const auto [x, y] = cell.at - origin;
    cell.at = {by.a * x + by.b * y, by.c * x + by.d * y};
  }
  return cells;
}

std::vector<Symmetry> symmetries_of(Grid grid) {
  const Symmetry turn = grid == Grid::Hexagonal ? Symmetry{1, -1, 1, 0} : Symmetry{0, -1, 1, 0};
  std::vector<Symmetry> all;
  Symmetry now{1, 0, 0, 1};
  for (int turns = grid == Grid::Hexagonal ? 6 : 4; turns > 0; --turns) {
    all.insert(all.end(), {now, {now.c, now.d, now.a, now.b}});
    now = {turn.a * now.a + turn.b * now.c, turn.a * now.b + turn.b * now.d,
           turn.c * now.a + turn.d * now.c, turn.c * now.b + turn.d * now.d};
  }
  return all;
}

// Whether the rule does to a turned pattern just what it does to the pattern.
bool is_known_to_keep(const Rule& rule, const Symmetry& by) {
  const auto* const life_like = rule.as<LifeLike>();
  if (life_like == nullptr) return false;
  if (life_like->is_totalistic()) return true;
  const unsigned mask = rule.square_mask();
  std::array<unsigned, 512> turned{};
  for (unsigned square = 1; square < turned.size(); ++square) {
    const int bit = std::countr_zero(square);
    const int x = bit % 3 - 1;
    const int y = bit / 3 - 1;
    turned[square] = turned[square & (square - 1)];
    if ((mask >> bit & 1) != 0)
      turned[square] |= 1U << (by.a * x + by.b * y + 1 + 3 * (by.c * x + by.d * y + 1));
    for (const bool odd : {false, true}) {
      const std::bitset<512>& alive_next = life_like->transitions(odd).alive_next;
      if (alive_next[square] != alive_next[turned[square]]) return false;
    }
  }
  return true;
}

bool comes_back(const World& world, const Cells& cells, std::int64_t period) {
  const World start{world.rule, {}, world.generation, pattern_of(cells)};
  return advanced(start, period, {engine_for_trials()}).cells.moved_to({}) ==
         start.cells.moved_to({});
}

}  // namespace

CanonicalCode::CanonicalCode(const World& first, std::int64_t period, bool moves)
    : rule_(first.rule),
      symmetries_(symmetries_of(rule_.grid())),
      prefix_(period == 1 && !moves ? fmt::format("xs{}_", first.cells.population().to_string())
                                    : fmt::format("x{}{}_", moves ? 'q' : 'p', period)) {
  // Not every rule is the same in all directions.
  const Cells cells = cells_of(first.cells);
  symmetries_.erase(std::remove_if(symmetries_.begin() + 1, symmetries_.end(),
                                   [&](const Symmetry& symmetry) {
                                     return !is_known_to_keep(rule_, symmetry) &&
                                            !comes_back(first, turned_by(symmetry, cells), period);
                                   }),
                    symmetries_.end());
}

CellPoint CanonicalCode::usual_way(CellPoint displacement) const {
  CellPoint usual = displacement;
  for (const Symmetry& symmetry : symmetries_) {
    const CellPoint way = turned_by(symmetry, {{}, {displacement}}).back().at;
    if (std::pair(way.x, way.y) > std::pair(usual.x, usual.y)) usual = way;
  }
  return usual;
}

void CanonicalCode::add_phase(const Cells& cells, bool is_odd_generation) {
  // A code is read as generation 0.
  if (rule_.alternates() && is_odd_generation) return;
  const auto bits = static_cast<int>(std::bit_width(static_cast<unsigned>(rule_.states() - 1)));
  for (const Symmetry& symmetry : symmetries_) {
    const Cells turned = turned_by(symmetry, cells);
    const CellRect bounds = bounds_of(turned);
    std::string code;
    for (int bit = 0; bit < bits; ++bit) {
      if (bit > 0) code += '_';
      append_wechsler(code, turned, bounds, bit);
    }
    if (least_.empty() || code.size() < least_.size() ||
        (code.size() == least_.size() && code < least_)) {
      least_ = std::move(code);
    }
  }
}

std::optional<std::string> apgcode_of(const World& world, std::int64_t period,
                                      const Checkpoint& checkpoint) {
  constexpr std::uint64_t max_cells = 100'000;
  constexpr double max_work = 1e8;
  if (world.rule.states() > 2 || world.rule.grid() == Grid::Triangular ||
      world.cells.population() > max_cells) {
    return std::nullopt;
  }
  Cells cells = unrolled_cells(world);
  const auto work_for = [](const Cells& phase) {
    return bounds_of(phase).size().area() / 5 + 16 * static_cast<double>(phase.size()) + 1000;
  };
  if (work_for(cells) * static_cast<double>(period) > max_work) return std::nullopt;

  const World first{world.rule, {}, world.generation, pattern_of(cells)};
  const std::unique_ptr<Engine> engine =
      make_engine(first, {engine_for_single_steps(first.rule, {})});
  std::vector<Cells> phases;
  for (double work = 0; std::ssize(phases) < period && !cells.empty();) {
    if ((work += work_for(cells)) > max_work) return std::nullopt;
    checkpoint.throw_if_stopped(0);
    engine->advance(1, {});
    const Pattern next = engine->snapshot().cells;
    phases.push_back(std::exchange(cells, cells_of(next)));
    if (next.moved_to({}) != first.cells.moved_to({})) continue;
    if (world.rule.alternates() && phases.size() % 2 != 0) continue;
    CanonicalCode code(first, std::ssize(phases), next.bounds() != first.cells.bounds());
    for (std::size_t at = 0; at < phases.size(); ++at) {
      checkpoint.throw_if_stopped(0);
      code.add_phase(phases[at], (world.generation + at).is_odd());
    }
    return code.text();
  }
  return std::nullopt;
}

}  // namespace petri::analysis
