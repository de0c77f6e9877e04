#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "game/board/board_order.h"
#include "game/board/navigator.h"
#include "game/game_options.h"
#include "game/last_choices.h"
#include "simulation/runner/runner.h"

namespace petri {

struct LivelyRule;

// What the board panel asks for.
struct BoardPlan {
  // For the plane, `size` is still the size of the soup. A side of 0 makes a tube.
  Edges edges = Edges::Torus;
  CellSize size;
  bool fits_window = false;  // Then `size` is ignored.
  double density = 0.3;
  SoupShape shape;
  std::optional<std::uint64_t> seed;  // Empty for a fresh one.
  bool is_on_device = false;          // Whether the GPU is to run it.
};

// Every change to the board that can be undone goes through here, and so does the wish for another
// board in its place.
class BoardChanges {
 public:
  struct Hooks {
    std::function<void()> before_change;  // Or an undo or redo.
    std::function<void()> before_new_rule_or_size;
    std::function<bool()> is_shown;
  };

  BoardChanges(Runner& runner, Navigator& navigator, BoardOwner& owner, const GameOptions& options,
               LastChoices& choices, Hooks hooks)
      : runner_(runner),
        navigator_(navigator),
        owner_(owner),
        options_(options),
        choices_(choices),
        hooks_(std::move(hooks)) {}

  // See Runner.
  Sequence edit(Edit edit);
  Sequence edit_with(Runner::EditMaker make_edit, std::function<void()> done = {});
  // To the counts, a pour is a drawing as it begins and another as it ends.
  Sequence begin_pour(const PourMove& move);
  Sequence pour(const PourMove& move) { return runner_.pour(move); }
  Sequence end_pour();
  void discard_pour();
  // A frame may lag behind the requests, so these say yes while a change is on its way.
  bool can_undo() const { return runner_.frame().can_undo || is_changing(); }
  bool can_redo() const { return runner_.frame().can_redo || is_changing(); }
  // See Runner. Workspace::undo and redo go on from here to other boards.
  void undo(std::function<void()> if_no_change = {});
  void redo(std::function<void()> if_nothing = {});
  // Whether one of those is on its way. It may be bringing back work that is nowhere else.
  bool is_returning() const { return runner_.frame().sequence < last_return_; }

  bool is_changing() const { return runner_.frame().sequence < last_change_; }

  // These count what has been asked for, and so never lag.
  struct Counts {
    std::uint64_t drawings = 0;
    std::uint64_t changes = 0;  // Those, and each new rule, size or name.
    std::uint64_t actions = 0;  // Those, and each undo and redo.
    std::int64_t undone = 0;    // Undos less redos.

    // How many undos lead back to the start, or more, since a change may have come to nothing.
    std::int64_t depth() const { return static_cast<std::int64_t>(changes) - undone; }
  };
  const Counts& counts() const { return counts_; }

  // These three, and start(), make a new board.
  void clear();
  void randomise();
  void open(NewBoard board) { owner_.open(BoardOrder::of({std::move(board)})); }

  void set_info(PatternInfo info);
  // A rule with no board of its own keeps the present one.
  void set_rule(const RuleAndBoard& rule);
  // A rule under which the board is lively. If its cells are of no use for that, as ash may not be,
  // a new board with a soup takes its place.
  void set_lively_rule(std::function<void(const LivelyRule&)> done);

  // To the History rule of one with two states, or back from any marked rule.
  void toggle_marks();

  // What the plan would fill: along a tube, as much as the window shows.
  CellSize soup_size(const BoardPlan& plan) const;

  // The present board, for the panel to start from.
  BoardPlan plan() const;
  double memory_needed_bytes(const BoardPlan& plan) const;
  // Of main memory or the GPU's. Throws an Error if the plan needs a GPU and there is none.
  double free_bytes(const BoardPlan& plan) const;
  // False if it is for the GPU, and that does not take the rule or the edges.
  bool can_run(const BoardPlan& plan) const;
  // The side of the largest square soup that leaves a little of this memory free.
  std::int64_t largest_side(BoardPlan plan, double free_bytes) const;
  // A new board with the plan's soup.
  void start(const BoardPlan& plan);
  // The plan's size, edges and engine with the present cells.
  void reshape(const BoardPlan& plan);
  // To the plane, or back to the board that it was before.
  void toggle_plane();
  void toggle_dead_edges();
  void toggle_fit_to_window();
  // Whatever cells that cuts off.
  void crop_to_window();

  // With the density last chosen.
  Soup fresh_soup() const { return {density(), options_.fresh_seed()}; }

 private:
  double density() const;
  const EngineType* engine_type(bool is_on_device) const;
  BoardStart empty_like_present() const;
  Topology topology_of(const BoardPlan& plan) const;
  void set_topology(const Topology& topology, bool fits_window);
  Runner& runner_for_change();
  Sequence note_change(Sequence request);
  Sequence note_drawing(Sequence request);
  void note_return(Sequence request, int undone);
  void when_changed(const std::function<void()>& action);
  CellRect soup_area_in_view() const;
  void fill(const BoardStart& empty, const Soup& soup, const SoupShape& shape,
            const CellRect& area_on_plane);

  Runner& runner_;
  Navigator& navigator_;
  BoardOwner& owner_;
  const GameOptions& options_;
  LastChoices& choices_;
  Hooks hooks_;

  std::optional<std::pair<Topology, bool>> before_plane_;  // And whether it fitted the window.
  Counts counts_;
  Sequence last_change_ = 0;
  Sequence last_return_ = 0;
};

}  // namespace petri
