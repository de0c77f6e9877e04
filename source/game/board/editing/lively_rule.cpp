#include "game/board/editing/lively_rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "engines/catalogue.h"
#include "life/differences.h"
#include "life/edit.h"

namespace petri {
namespace {

constexpr double lively_soup_density = 0.3;

// Of the board's squares of 8x8 cells, the share that has any of these.
double share_of_squares(const Pattern& cells, const CellRect& board) {
  constexpr int shrink = 3;
  const Viewport viewport{board.corner(), static_cast<int>(ceil_div(board.width, 1 << shrink)),
                          static_cast<int>(ceil_div(board.height, 1 << shrink)), shrink};
  std::vector<std::uint8_t> texels(viewport.texel_count());
  sample(cells, viewport, texels);
  return 1 -
         static_cast<double>(std::ranges::count(texels, 0)) / static_cast<double>(texels.size());
}

// What has changed in one generation, as shares of the board.
struct Flicker {
  double cells = 0;
  double squares = 0;
};

Flicker flicker_since(const Pattern& before, Engine& engine) {
  const CellRect board = engine.topology().rect();
  const Pattern changed = differences(before, engine.snapshot().cells);
  return {changed.population().to_double() / board.size().area(), share_of_squares(changed, board)};
}

// Noise changes everywhere at once, however thin it is, whereas life has calm places. Oscillators
// change no more in a long time than in a short one. Waves that only drift keep their
// population. And a wall with a few sparks is mostly wall.
bool is_lively_now(Engine& engine, double most_busy_squares, const Checkpoint& checkpoint) {
  constexpr int common_periods = 120;
  const Pattern before = engine.snapshot().cells;
  advance_fully(engine, 1, checkpoint);
  const Flicker at_once = flicker_since(before, engine);
  if (at_once.cells < 0.015 || at_once.cells > 0.17 || at_once.squares > most_busy_squares)
    return false;
  const double population = before.population().to_double();
  double swing = 0;
  for (const int generations : {common_periods / 2 - 1, common_periods / 2}) {
    advance_fully(engine, generations, checkpoint);
    swing = std::max(swing, std::abs(engine.stats().population.to_double() - population));
  }
  const Flicker in_time = flicker_since(before, engine);
  const double density = population / engine.topology().size.area();
  return swing > 0.7 * std::sqrt(population) && in_time.squares > 0.25 &&
         in_time.cells > std::max({0.045, 1.2 * at_once.cells, 0.5 * density});
}

World soup_under(const Rule& rule, const Topology& topology, const Soup& soup) {
  return {rule, topology, 0, soup.pattern(topology.rect())};
}

// Among all rules, the few that are lively are nearly all like Brian's Brain. So a kind is drawn
// first, and then a rule of that kind.
struct RuleKind {
  std::string_view births;  // These are sure, and each further count has a chance.
  std::string_view further_births;
  std::string_view survivals;
  std::string_view further_survivals;
  std::uint64_t least_states;
  std::uint64_t most_states;
};
constexpr std::array<RuleKind, 5> rule_kinds{{
    {"3", "5678", "23", "678", 2, 2},        // Like Life.
    {"3", "45678", "35", "024678", 3, 6},    // Fires that leave embers.
    {"2", "45678", "", "345678", 3, 4},      // Swarms of ships.
    {"2", "345678", "3", "0245678", 4, 7},   // Waves.
    {"2", "345678", "3", "0245678", 8, 16},  // Waves with long tails.
}};

Rule random_rule(const RuleKind& kind, std::mt19937_64& dice) {
  const auto counts = [&](std::string_view sure, std::string_view further) {
    std::string digits(sure);
    for (const char digit : further) {
      if (dice() % 5 < 2) digits += digit;
    }
    std::ranges::sort(digits);
    return digits;
  };
  const std::string births = counts(kind.births, kind.further_births);
  const std::string survivals = counts(kind.survivals, kind.further_survivals);
  const std::uint64_t states =
      kind.least_states + dice() % (kind.most_states - kind.least_states + 1);
  return Rule::parse(fmt::format("B{}/S{}/C{}", births, survivals, states));
}

}  // namespace

// At the usual speed, the first look begins after three seconds and the last after fifty.
bool stays_lively(const World& world, const Checkpoint& checkpoint) {
  const Checkpoint no_progress = checkpoint.stage(0, 0);
  const auto engine =
      make_engine(world, {direct_engine_for(world.rule, world.topology), Workers(1)});
  // A young soup may be busy all over.
  for (const auto& [generations, most_busy_squares] :
       {std::pair{90, 1.0}, {90, 0.85}, {300, 0.8}, {540, 0.8}}) {
    advance_fully(*engine, generations, no_progress);
    if (!is_lively_now(*engine, most_busy_squares, no_progress)) return false;
  }
  return true;
}

Rule rule_for_soups(std::uint64_t seed, const Checkpoint& checkpoint) {
  std::mt19937_64 dice(seed);
  constexpr int tries_for_each_kind = 200;
  std::size_t kind = 0;
  for (int tries = 0;; ++tries) {
    if (tries % tries_for_each_kind == 0) kind = dice() % rule_kinds.size();
    checkpoint.throw_if_stopped(0);
    const Rule rule = random_rule(rule_kinds[kind], dice);
    const Soup soup(lively_soup_density, dice());
    if (stays_lively(soup_under(rule, Topology::torus({64, 64}), soup), checkpoint)) return rule;
  }
}

World trial_board(Engine& engine, CellPoint centre) {
  constexpr double most_cells = 1 << 17;
  constexpr std::int64_t side = 256;
  const Topology& topology = engine.topology();
  if (topology.is_bounded() && topology.size.area() <= most_cells) return engine.snapshot();
  const Topology torus = Topology::torus({side, side});
  const CellRect area = torus.rect().translated(centre).intersected(CellRect::everything());
  return {engine.rule(), torus, 0,
          copy_across_seams(engine, area).translated(CellPoint{} - centre)};
}

LivelyRule lively_rule(const World& board, std::uint64_t seed, const Checkpoint& checkpoint) {
  constexpr int tries_with_own_cells = 3;
  constexpr double least_lively_cells = 32 * 32;
  const int most_tries = board.topology.size.area() < least_lively_cells ? 1 : 10;
  std::mt19937_64 dice(seed);
  const Soup soup(lively_soup_density, seed);
  std::optional<Rule> for_soup;
  for (int tries = 1;; ++tries) {
    const Rule rule = rule_for_soups(dice(), checkpoint);
    if (rule == board.rule) continue;
    const Pattern own = carried_over(board.cells, board.rule, rule);
    if (stays_lively({rule, board.topology, 0, own}, checkpoint)) return {rule};
    if (!for_soup && stays_lively(soup_under(rule, board.topology, soup), checkpoint))
      for_soup = rule;
    if ((for_soup && (own.empty() || tries >= tries_with_own_cells)) || tries >= most_tries)
      return {for_soup.value_or(rule), soup};
  }
}

}  // namespace petri
