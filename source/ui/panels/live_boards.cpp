#include "ui/panels/live_boards.h"

#include <algorithm>
#include <vector>

#include "ui/widgets/controls.h"

namespace petri {
namespace {

constexpr double live_frame_seconds = 1.0 / 30;
constexpr double unfed_board_seconds = 12;
constexpr double max_generations_per_frame = 16;

}  // namespace

void LiveBoards::LiveBoard::play_until(double now_seconds) {
  const double due = std::floor((now_seconds - played_seconds) * speed);
  if (due < 1) return;
  const double generations = std::min(due, max_generations_per_frame);
  const FeedingTime time{played_seconds, played_seconds + generations / speed, generations};
  if (feeder) document.edit((*feeder)(time));
  document.advance(BigCount::from_double(generations));
  played_seconds += due / speed;
}

void LiveBoards::begin_pass(const Widgets& ui) {
  clock_.begin_pass(ui);
  if (!ui.canvas().is_visible()) return;
  std::erase_if(boards_, [](const auto& entry) { return !entry.second.was_drawn; });
  for (auto& [name, board] : boards_) board.was_drawn = false;
}

void LiveBoards::draw(Widgets& ui, const Box& box, const std::string& name, const Look& look,
                      float cell_points, const Maker& make) {
  Canvas& canvas = ui.canvas();
  if (!canvas.is_visible()) return;
  const double now = clock_.seconds(ui);
  clock_.redraw_at(ui, now + live_frame_seconds);
  const Box inside = box.inset(2.5F);
  const CellSize size{std::max(1, static_cast<int>(inside.width / cell_points)),
                      std::max(1, static_cast<int>(inside.height / cell_points))};
  auto found = boards_.find(name);
  if (found == boards_.end() || found->second.document.topology().size != size ||
      (!found->second.feeder && now > found->second.start_seconds + unfed_board_seconds)) {
    Start start = make(size);
    start.world.topology = Topology::torus(size);
    const Feeder feeder =
        start.feeding ? feeder_over(CellRect::centred(size), *start.feeding, 1) : nullptr;
    found = boards_
                .insert_or_assign(
                    name, LiveBoard{Document(NewBoard{start.world}), start.speed, feeder, now})
                .first;
  }
  LiveBoard& board = found->second;
  board.was_drawn = true;
  board.play_until(now);

  const auto width = static_cast<int>(size.width);
  Sample sample;
  take_sample(board.document.engine(),
              {{CellRect::centred(size).corner(), width, static_cast<int>(size.height)}}, sample);
  std::vector<Argb> pixels(sample.texels.size());
  board.painter.paint(sample, look, {now, board.speed},
                      {pixels.data(), width * std::ptrdiff_t{sizeof(Argb)}});
  canvas.fill(box, look.theme->background.pixel(), measure::radius);
  canvas.image(box.centred(cell_points * static_cast<float>(size.width),
                           cell_points * static_cast<float>(size.height)),
               pixels, width, Canvas::Fit::Stretch);
}

}  // namespace petri
