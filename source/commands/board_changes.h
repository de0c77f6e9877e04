#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "commands/navigator.h"
#include "simulation/runner.h"

namespace petri {

using SeedSource = std::function<std::uint64_t()>;

// What the board panel asks for.
struct BoardPlan {
  // For the plane, `size` is still the size of the soup.
  Edges edges = Edges::Torus;
  CellSize size;
  bool fits_window = false;  // Then `size` is ignored.
  double density = 0.3;
  std::optional<std::uint64_t> seed;  // Empty for a fresh one.
};

// Every change to the board that can be undone goes through here.
class BoardChanges {
 public:
  // `seed` is that of the soup that the first board grew from, if its Frame cannot say.
  BoardChanges(Runner& runner, Navigator& navigator, EngineKind engine, SeedSource fresh_seed,
               std::optional<std::uint64_t> seed);

  // See Runner.
  Sequence edit(Edit edit);
  Sequence edit_with(std::function<Edit(Document&)> make_edit, std::function<void()> done = {});
  // A frame may lag behind the requests, so these say yes while a change is on its way.
  bool can_undo() const { return runner_.frame().can_undo || is_changing(); }
  bool can_redo() const { return runner_.frame().can_redo || is_changing(); }
  void undo();
  void redo();
  void clear();
  void randomise();
  // Returns the Frame::board_id that it will have.
  Sequence open(NewBoard board, std::function<void()> done = {});
  // A rule with no board of its own keeps the present one.
  void set_rule(const RuleAndBoard& rule);

  // The present board, for the panel to start from.
  BoardPlan plan() const;
  double memory_needed_bytes(const BoardPlan& plan) const;
  // A new board with the plan's soup.
  void start(const BoardPlan& plan);
  // The plan's size and edges with the present cells.
  void reshape(const BoardPlan& plan);
  // To the plane, or back to the board that it was before.
  void toggle_plane();
  void toggle_dead_edges();
  void toggle_fit_to_window();

  // Of the soup that the board grew from.
  std::optional<std::uint64_t> seed() const;
  // With the density last chosen.
  Soup fresh_soup() const { return {density_, fresh_seed_()}; }

  // Whether a request on its way may bring another board than the one in the frame.
  bool is_being_replaced() const { return runner_.frame().sequence < last_replacement_; }
  // Rises with all that the player does by hand. Pass it to mark_saved once that moment is on disk.
  std::uint64_t drawing_count() const { return drawing_count_; }
  void mark_saved(std::uint64_t drawing_count) { saved_drawing_count_ = drawing_count; }
  bool has_unsaved_drawing() const { return drawing_count_ != saved_drawing_count_; }

 private:
  Topology topology_of(const BoardPlan& plan) const;
  void set_topology(const Topology& topology, bool fits_window);
  bool is_changing() const { return runner_.frame().sequence < last_change_; }
  void note_time_travel(Sequence request);

  Runner& runner_;
  Navigator& navigator_;
  EngineKind engine_;
  SeedSource fresh_seed_;
  std::map<Sequence, std::uint64_t> seeds_;  // By Frame::board_id, where the frame cannot say.
  double density_ = BoardPlan().density;
  std::optional<std::pair<Topology, bool>> before_plane_;  // And whether it fitted the window.
  Sequence last_change_ = 0;
  Sequence last_replacement_ = 0;
  std::uint64_t drawing_count_ = 0;
  std::uint64_t saved_drawing_count_ = 0;
};

}  // namespace petri
