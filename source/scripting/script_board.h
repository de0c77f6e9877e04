#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "scripting/cell_cache.h"
#include "session/session.h"

namespace petri {

// A board as a script finds it.
struct FirstBoard {
  NewBoard board;
  // What reset() goes back to, if the board has run since that.
  std::optional<World> start;
};

// The board of a layer: a Session of the script's own, with no history. Scripts work a cell and a
// generation at a time, which suits no engine. So single cells go through a cache, and short steps
// are added up, and the Session hears of either only when something depends on it.
//
// Whatever fails throws an Error and leaves a whole generation.
class ScriptBoard {
 public:
  using Source = std::function<FirstBoard(const Checkpoint&)>;

  // `source` is called when the board is first needed. `checkpoint` stops long work.
  ScriptBoard(Source source, EngineOptions options, Checkpoint checkpoint);

  // Rises with each change, a generation included. While it is 0, the board is as it was found.
  std::uint64_t revision() const { return revision_; }
  // Whether it has changed in any way but by running.
  bool is_edited() const { return is_edited_; }
  // Whether it is another board altogether, as after g.new or g.open.
  bool is_replaced() const { return is_replaced_; }
  // Whether it is as the file in facts().path has it, since the script opened or saved that.
  bool is_as_in_file() const { return filed_revision_ == revision_; }
  // How long it has spent on generations.
  double step_seconds() const { return step_seconds_; }

  const Rule& rule() { return loaded().document().rule(); }
  const Topology& topology() { return loaded().document().topology(); }
  // These two are quicker to ask than the rule and the topology.
  int states() { return loaded(), states_; }
  const CellRect& area() { return loaded(), area_; }
  const BoardFacts& facts() { return loaded(), facts_; }

  const BigCount& generation() { return catch_up(), loaded(), generation_; }
  // Of the cells in any state but 0.
  BigCount population();
  CellRect bounds();
  bool is_empty() { return population().is_zero(); }
  // For looking at the cells. Its own generation means nothing.
  Engine& engine() { return flushed().document().engine(); }
  // A copy of everything.
  NewBoard copy(const Checkpoint& checkpoint);

  // The cell must be on the board, and the state one of the rule's.
  std::uint8_t state_at(CellPoint cell) {
    const CachedBlock* const block = cache_.find(cell);
    return block != nullptr ? block->state(cell) : uncached_state_at(cell);
  }
  void set_state(CellPoint cell, std::uint8_t state) {
    if (cache_.set(cached(cell), cell, state)) note_edit();
  }
  Pattern cells_in(const CellRect& area);
  void edit(const Edit& edit);

  // An empty board stays at its generation, but one that dies on the way counts the whole step.
  void advance(const BigCount& generations);
  // Makes the steps that have been put off. If that fails or is stopped, the rest are forgotten.
  void catch_up() {
    if (owed_steps_ != 0) make_owed_steps();
  }
  // Back to how the board was when it last ran from its first generation.
  void reset();
  const std::optional<World>& start() { return loaded(), start_; }
  void set_generation(const BigCount& generation);
  // Cells keep their places and states. Those off the new board go, and a state that the new rule
  // lacks becomes its highest.
  void set_rule(const RuleAndBoard& wanted);
  void replace(const NewBoard& board, std::optional<World> start = std::nullopt);
  void note_in_file(const std::string& path);

 private:
  // What has been asked of the engine since it last changed.
  struct Known {
    std::optional<BigCount> population;
    std::optional<CellRect> bounds;
    int fetches = 0;
  };

  Session& loaded() { return session_ ? *session_ : load(); }
  Session& load();
  void hold(const WorldRecipe& world);
  Session& flushed();
  void make_owed_steps();
  CachedBlock& cached(CellPoint cell) {
    CachedBlock* const block = cache_.find(cell);
    return block != nullptr ? *block : fetch(cell);
  }
  CachedBlock& fetch(CellPoint cell);
  std::uint8_t uncached_state_at(CellPoint cell);
  bool is_known_empty(const CellRect& area);
  void note_edit() {
    ++revision_;
    is_edited_ = true;
  }

  Source source_;
  EngineOptions options_;
  Checkpoint checkpoint_;
  std::unique_ptr<Session> session_;
  CellCache cache_;  // Empty while steps are owed.
  Known known_;
  int states_ = 2;
  CellRect area_;
  BoardFacts facts_;
  BigCount generation_;
  BigCount step_;
  std::uint64_t owed_steps_ = 0;
  std::optional<World> start_;  // Unless it is at its first generation.
  double step_seconds_ = 0;
  std::uint64_t revision_ = 0;
  std::optional<std::uint64_t> filed_revision_;
  bool is_edited_ = false;
  bool is_replaced_ = false;
};

// The cells, with the rule's highest state in place of any that it lacks.
Pattern within_states(const Pattern& cells, const Rule& rule);

}  // namespace petri
