#include "simulation/frame_maker.h"

namespace petri {

void FrameMaker::fill(Frame& frame, History& history, const FrameRequest& request,
                      bool board_is_moving) {
  Document& document = history.document();
  Engine& engine = document.engine();
  if (frame.revision != counted_revision_) stats_ = engine.stats();
  counted_revision_ = frame.revision;
  frame.board_id = document.id();
  frame.generation = document.generation();
  frame.population = stats_.population;
  frame.rule = document.rule();
  frame.topology = document.topology();
  frame.info = document.info();
  frame.soup = document.origin();
  frame.engine = stats_.engine;
  frame.memory_bytes = stats_.memory_bytes;
  frame.snapshot_bytes = document.snapshot_bytes(stats_);

  populations_.add({frame.generation.to_double(), frame.population.to_double()});
  frame.populations = populations_.points();
  frame.settled = populations_.has_settled();

  frame.timeline = history.timeline();
  frame.can_undo = history.can_undo();
  frame.can_redo = history.can_redo();

  frame.bounds = request.wants_bounds ? std::optional(engine.bounds()) : std::nullopt;
  take_sample(engine, request.view, frame.view);
  frame.view.revision = frame.revision;
  update_minimap(engine, request.minimap_side, frame.revision, board_is_moving);
  frame.minimap = minimap_;
}

void FrameMaker::update_minimap(Engine& engine, int side, std::uint64_t revision,
                                bool board_is_moving) {
  constexpr double share_of_time = 0.03;
  constexpr double least_rest_seconds = 0.2;
  const double start = clock_();
  const bool is_resting =
      board_is_moving && minimap_time_.wait_seconds(start, share_of_time, least_rest_seconds) > 0;
  if (side == minimap_side_ && (revision == minimap_.revision || is_resting)) return;

  const Topology& topology = engine.topology();
  View view;
  if (side > 0) {
    const CellRect area = topology.is_bounded() ? topology.rect() : engine.bounds();
    view.viewport = viewport_over(area, topology, side, side);
  }
  take_sample(engine, view, minimap_);
  minimap_.revision = revision;
  minimap_side_ = side;
  minimap_time_.spent(start, clock_());
}

}  // namespace petri
