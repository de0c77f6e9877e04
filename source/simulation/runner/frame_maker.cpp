#include "simulation/runner/frame_maker.h"

#include <cstdint>
#include <optional>
#include <utility>

namespace petri {

void FrameMaker::fill(Frame& frame, History& history, const FrameRequest& request,
                      bool board_is_moving) {
  Engine& engine = history.document().engine();
  // This comes first, since an engine may count its cells as it samples them.
  take_sample(engine, request.view, frame.view);
  take_sample(engine, request.lens, frame.lens);
  frame.view.revision = frame.revision;
  frame.has_old_pictures = false;
  describe(frame, history);
  frame.load = request.wants_load ? engine.load() : EngineLoad();
  frame.bounds = request.wants_bounds ? std::optional(engine.bounds()) : std::nullopt;
  settle_watch_.see(frame.population, frame.view, engine);
  if (request.view.shows_activity) {
    activity_.convert(engine, snapshot_bytes_, frame.view);
  } else {
    activity_ = {};
  }
  update_minimap(engine, request, frame.revision, board_is_moving);
  frame.minimap = minimap_;
}

void FrameMaker::fill_figures(Frame& frame, History& history) {
  for (Sample* picture : {&frame.view, &frame.minimap, &frame.lens}) *picture = {};
  frame.has_old_pictures = true;
  frame.load = {};
  activity_ = {};
  describe(frame, history);
}

void FrameMaker::describe(Frame& frame, History& history) {
  Document& document = history.document();
  if (!document.has_cells()) {
    stats_.memory_bytes = 0;
    counted_revision_ = 0;
  } else if (frame.revision != counted_revision_) {
    count(document.engine(), frame);
  }
  frame.generation = document.generation();
  frame.population = stats_.population;
  frame.rule = document.rule();
  frame.topology = document.topology();
  frame.facts = document.facts();
  frame.save = document.save_state();
  frame.engine = stats_.engine;
  frame.memory_bytes = stats_.memory_bytes;
  frame.is_on_device = document.options().type->device != nullptr;
  frame.history_bytes = history.memory_bytes();
  frame.snapshot_bytes = snapshot_bytes_;
  frame.threads = threads_;

  populations_.add({frame.generation.to_double(), frame.population.to_double()});
  frame.populations = populations_.points();

  frame.timeline = history.timeline();
  frame.edited_at = history.edited_at();
  frame.can_undo = history.can_undo();
  frame.can_redo = history.can_redo();
}

void FrameMaker::count(Engine& engine, const Frame& frame) {
  constexpr double weighing_share_of_time = 0.01;
  stats_ = engine.stats();
  stats_.population = engine.counted_population();
  threads_ = engine.workers().threads();
  counted_revision_ = frame.revision;
  const double start = clock_();
  const bool was_edited = std::exchange(weighed_edit_count_, frame.edit_count) != frame.edit_count;
  if (!was_edited && weighing_time_.wait_seconds(start, weighing_share_of_time) > 0) return;
  snapshot_bytes_ = engine.snapshot_bytes();
  weighing_time_.spent(start, clock_());
}

void FrameMaker::update_minimap(Engine& engine, const FrameRequest& request, std::uint64_t revision,
                                bool board_is_moving) {
  constexpr double share_of_time = 0.03;
  constexpr double least_rest_seconds = 0.2;
  const double start = clock_();
  const bool is_resting =
      board_is_moving && minimap_time_.wait_seconds(start, share_of_time, least_rest_seconds) > 0;
  const int side = request.minimap_side;
  if (side == minimap_side_ && request.view.shows_activity == minimap_.is_activity &&
      (revision == minimap_.revision || is_resting))
    return;

  const Topology& topology = engine.topology();
  View view;
  if (side > 0) {
    const CellRect area = topology.is_bounded() ? topology.rect() : engine.bounds();
    view.viewport = viewport_over(area, topology, side, side);
  }
  take_sample(engine, view, minimap_);
  minimap_.revision = revision;
  if (request.view.shows_activity) minimap_activity_.convert(engine, snapshot_bytes_, minimap_);
  minimap_side_ = side;
  minimap_time_.spent(start, clock_());
}

}  // namespace petri
