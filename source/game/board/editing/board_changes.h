#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "game/board/navigator.h"
#include "game/game_options.h"
#include "simulation/runner/runner.h"

namespace petri {

// What the board panel asks for.
struct BoardPlan {
  // For the plane, `size` is still the size of the soup. A side of 0 makes a tube.
  Edges edges = Edges::Torus;
  CellSize size;
  bool fits_window = false;  // Then `size` is ignored.
  double density = 0.3;
  std::optional<std::uint64_t> seed;  // Empty for a fresh one.
};

// Every change to the board that can be undone goes through here.
class BoardChanges {
 public:
  BoardChanges(Runner& runner, Navigator& navigator, const GameOptions& options);

  // See Runner.
  Sequence edit(Edit edit);
  Sequence edit_with(Runner::EditMaker make_edit, std::function<void()> done = {});
  // A frame may lag behind the requests, so these say yes while a change is on its way.
  bool can_undo() const { return runner_.frame().can_undo || is_changing(); }
  bool can_redo() const { return runner_.frame().can_redo || is_changing(); }
  void undo() { last_change_ = last_replacement_ = last_return_ = runner_.undo(); }
  void redo() { last_change_ = last_replacement_ = last_return_ = runner_.redo(); }
  void undo_back_to(std::uint64_t board_id) {
    last_change_ = last_replacement_ = last_return_ = runner_.undo_back_to(board_id);
  }
  // Whether one of those is on its way. It may be bringing back work that is nowhere else.
  bool is_returning() const { return runner_.frame().sequence < last_return_; }

  void clear();
  void randomise();
  void open(NewBoard board, std::function<void()> done = {});
  // A rule with no board of its own keeps the present one.
  void set_rule(const RuleAndBoard& rule);

  // To the History rule of one with two states, or back from any marked rule.
  void toggle_marks();

  // What the plan would fill: along a tube, as much as the window shows.
  CellSize soup_size(const BoardPlan& plan) const;

  // The present board, for the panel to start from.
  BoardPlan plan() const;
  double memory_needed_bytes(const BoardPlan& plan) const;
  // The side of the largest square soup that leaves a little of this memory free.
  std::int64_t largest_side(BoardPlan plan, double free_bytes) const;
  // A new board with the plan's soup.
  void start(const BoardPlan& plan);
  // The plan's size and edges with the present cells.
  void reshape(const BoardPlan& plan);
  // To the plane, or back to the board that it was before.
  void toggle_plane();
  void toggle_dead_edges();
  void toggle_fit_to_window();
  // Whatever cells that cuts off.
  void crop_to_window();

  // With the density last chosen.
  Soup fresh_soup() const { return {density(), fresh_seed_()}; }

  // Whether a request on its way may bring another board than the one in the frame.
  bool is_being_replaced() const { return runner_.frame().sequence < last_replacement_; }
  // While a change is on its way it may bring some, so this says yes.
  bool has_unsaved_drawing() const {
    return runner_.frame().save.has_unsaved_drawing() || is_changing();
  }

 private:
  double density() const;
  Topology topology_of(const BoardPlan& plan) const;
  void set_topology(const Topology& topology, bool fits_window);
  bool is_changing() const { return runner_.frame().sequence < last_change_; }

  Runner& runner_;
  Navigator& navigator_;
  EngineOptions engine_;
  SeedSource fresh_seed_;

  std::optional<double> density_;                          // The last that the player chose.
  std::optional<std::pair<Topology, bool>> before_plane_;  // And whether it fitted the window.
  Sequence last_change_ = 0;
  Sequence last_replacement_ = 0;
  Sequence last_return_ = 0;
};

}  // namespace petri
