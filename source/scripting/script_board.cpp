#include "scripting/script_board.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/failure.h"
#include "life/parts.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"

namespace petri {

Pattern within_states(const Pattern& cells, const Rule& rule) {
  const auto highest = static_cast<std::uint8_t>(rule.states() - 1);
  if (cells.max_state() <= highest) return cells;
  return with_states(cells, [&](std::uint8_t state) { return std::min(state, highest); });
}

ScriptBoard::ScriptBoard(Source source, EngineOptions options, Checkpoint checkpoint)
    : source_(std::move(source)),
      options_(std::move(options)),
      checkpoint_(std::move(checkpoint)) {}

Session& ScriptBoard::load() {
  FirstBoard first = source_(checkpoint_);
  hold(first.board.world);
  facts_ = std::move(first.board.facts);
  start_ = std::move(first.start);
  source_ = nullptr;
  return *session_;
}

void ScriptBoard::hold(const WorldRecipe& world) {
  session_ = std::make_unique<Session>(NewBoard{world}, options_, HistoryOptions(), checkpoint_);
  states_ = world.rule.states();
  area_ = world.topology.rect();
  generation_ = world.generation;
  cache_.clear();
  known_ = {};
  owed_steps_ = 0;
}

Session& ScriptBoard::flushed() {
  catch_up();
  Session& session = loaded();
  if (cache_.has_changes()) {
    known_ = {};
    session.paint(cache_.changes());
    cache_.forget_changes();
  }
  return session;
}

// Bounds may take a pass over the whole board, which only a row of fetches can pay for.
bool ScriptBoard::is_known_empty(const CellRect& area) {
  constexpr int fetches_worth_bounds = 256;
  if (!known_.bounds && ++known_.fetches > fetches_worth_bounds)
    known_.bounds = session_->document().engine().bounds();
  return known_.bounds && known_.bounds->intersected(area).empty();
}

CachedBlock& ScriptBoard::fetch(CellPoint cell) {
  checkpoint_.throw_if_stopped(0);
  catch_up();
  if (cache_.is_full()) {
    flushed();
    cache_.clear();
  }
  const CellPoint corner = CachedBlock::corner_for(cell);
  const CellRect square = CellRect::at(corner, {Block::side, Block::side}).intersected(area());
  if (is_known_empty(square)) return cache_.add(corner, {});
  return cache_.add(corner, session_->document().engine().copy(square).block_at(corner));
}

std::uint8_t ScriptBoard::uncached_state_at(CellPoint cell) {
  if (known_.bounds && !known_.bounds->contains(cell)) return 0;
  return fetch(cell).state(cell);
}

BigCount ScriptBoard::population() {
  catch_up();
  if (!known_.population) known_.population = loaded().document().engine().stats().population;
  const std::int64_t change = cache_.population_change();
  const BigCount size = static_cast<std::uint64_t>(std::abs(change));
  return change < 0 ? *known_.population - size : *known_.population + size;
}

CellRect ScriptBoard::bounds() {
  Engine& cells = engine();
  if (!known_.bounds) known_.bounds = cells.bounds();
  return *known_.bounds;
}

NewBoard ScriptBoard::copy(const Checkpoint& checkpoint) {
  World world = flushed().document().snapshot(checkpoint);
  world.generation = generation_;
  return {world, facts_};
}

Pattern ScriptBoard::cells_in(const CellRect& area) {
  if (area.empty()) return {};
  if (cache_.is_empty() || area.width > Block::side || area.height > Block::side)
    return copy_in_parts(engine(), area, checkpoint_);
  std::vector<PlacedLeaf> leaves;
  const CellPoint first = CachedBlock::corner_for(area.corner());
  for (std::int64_t y = first.y; y < area.bottom(); y += Block::side) {
    for (std::int64_t x = first.x; x < area.right(); x += Block::side) {
      Block block = cached({x, y}).now;
      block.crop(area.translated({-x, -y}));
      leaves.push_back({{x, y}, PatternNode::leaf(std::move(block))});
    }
  }
  return pattern_from_leaves(std::move(leaves));
}

void ScriptBoard::edit(const Edit& edit) {
  if (!flushed().change(edit)) return;
  cache_.clear();
  known_ = {};
  note_edit();
}

void ScriptBoard::advance(const BigCount& generations) {
  constexpr std::uint64_t longest_owed_step = 16;
  constexpr std::uint64_t most_owed_generations = 1024;
  if (generations.is_zero()) return;
  if (owed_steps_ == 0 || generations != step_) {
    flushed();
    if ((!start_ || known_.population) && is_empty()) return;
    if (!start_) start_ = copy(checkpoint_).world.in_memory();
    cache_.clear();
    known_ = {};
    step_ = generations;
  }
  ++revision_;
  ++owed_steps_;
  if (step_ > longest_owed_step || owed_steps_ * step_.saturated() >= most_owed_generations)
    make_owed_steps();
}

void ScriptBoard::make_owed_steps() {
  const BigCount generations = step_ * std::exchange(owed_steps_, 0);
  require_generation_in_range(generation_ + generations);
  const BigCount before = session_->document().generation();
  bool is_alive = true;
  const Stopwatch stopwatch;
  const std::optional<Failure> failure =
      failure_of([&] { is_alive = session_->advance(generations, checkpoint_); });
  step_seconds_ += stopwatch.seconds();
  const BigCount done = session_->document().generation() - before;
  generation_ += is_alive ? done : (done + step_ - 1) / step_ * step_;
  if (failure) failure->raise();
  if (is_alive && done < generations) throw Cancelled();
}

void ScriptBoard::reset() {
  loaded();
  if (!start_) return;
  hold(*start_);
  start_.reset();
  note_edit();
}

void ScriptBoard::set_generation(const BigCount& generation) {
  if (generation == this->generation()) return;
  require_generation_in_range(generation);
  if (rule().alternates() && generation.is_odd() != generation_.is_odd())
    throw Error("under a rule with B0, an even generation must stay even and an odd one odd");
  generation_ = generation;
  if (start_ && generation <= start_->generation) start_.reset();
  note_edit();
}

void ScriptBoard::set_rule(const RuleAndBoard& wanted) {
  if (wanted.rule == rule() && wanted.topology == topology()) return;
  const bool keeps_board = wanted.topology == topology();
  catch_up();
  const Pattern cells = cells_in(wanted.topology.rect().intersected(area()));
  hold({wanted.rule, wanted.topology, generation_, within_states(cells, wanted.rule)});
  facts_.fits_window = facts_.fits_window && keeps_board;
  note_edit();
}

void ScriptBoard::replace(const NewBoard& board, std::optional<World> start) {
  hold(board.world);
  facts_ = board.facts;
  start_ = std::move(start);
  source_ = nullptr;
  is_replaced_ = true;
  note_edit();
}

void ScriptBoard::note_in_file(const std::string& path) {
  loaded();
  facts_.path = path;
  filed_revision_ = revision_;
}

}  // namespace petri
