#include "scripting/script_board.h"

#include <algorithm>
#include <utility>

#include "base/failure.h"
#include "life/parts.h"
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
}

Session& ScriptBoard::flushed() {
  Session& session = loaded();
  if (cache_.has_changes()) {
    session.change(cache_.changes());
    cache_.forget_changes();
  }
  return session;
}

CachedBlock& ScriptBoard::fetch(CellPoint cell) {
  if (cache_.is_full()) {
    flushed();
    cache_.clear();
  }
  const CellPoint corner = CachedBlock::corner_for(cell);
  const CellRect square = CellRect::at(corner, {Block::side, Block::side}).intersected(area());
  return cache_.add(corner, session_->document().engine().copy(square).block_at(corner));
}

bool ScriptBoard::is_empty() {
  return engine().bounds().empty();
}

NewBoard ScriptBoard::copy(const Checkpoint& checkpoint) {
  World world = flushed().document().snapshot(checkpoint);
  world.generation = generation_;
  return {world, facts_};
}

Pattern ScriptBoard::cells_in(const CellRect& area) {
  return copy_in_parts(engine(), area, checkpoint_);
}

void ScriptBoard::edit(const Edit& edit) {
  if (!flushed().change(edit)) return;
  cache_.clear();
  note_edit();
}

void ScriptBoard::advance(const BigCount& generations) {
  if (generations.is_zero()) return;
  require_generation_in_range(generation() + generations);
  Session& session = flushed();
  if (!start_) {
    if (is_empty()) return;
    start_ = copy(checkpoint_).world.in_memory();
  }
  cache_.clear();
  const BigCount before = session.document().generation();
  bool is_alive = true;
  const Stopwatch stopwatch;
  const std::optional<Failure> failure =
      failure_of([&] { is_alive = session.advance(generations, checkpoint_); });
  step_seconds_ += stopwatch.seconds();
  const BigCount done = session.document().generation() - before;
  if (!done.is_zero()) {
    generation_ += is_alive ? done : generations;
    ++revision_;
  }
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
  const Pattern cells = cells_in(wanted.topology.rect().intersected(area()));
  hold({wanted.rule, wanted.topology, generation_, within_states(cells, wanted.rule)});
  facts_.fits_window = facts_.fits_window && keeps_board;
  note_edit();
}

void ScriptBoard::replace(const NewBoard& board) {
  hold(board.world);
  facts_ = board.facts;
  start_.reset();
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
