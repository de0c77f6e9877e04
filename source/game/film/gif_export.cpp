#include "game/film/gif_export.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "game/film/film_loop.h"
#include "game/film/unseen_game.h"
#include "game/game.h"

namespace petri {
namespace {

// All that a GIF is made from, so that the slow part needs the board no more.
struct GifOrder {
  std::string path;
  PictureChoices choices;
  Framing framing;
  bool is_of_selection = false;
  Look look;

  GameOptions game;
  Settings settings;
  std::uint64_t seed = 0;
  BoardSetup setup;
  bool was_playing = false;
  Camera camera;
  bool is_led = false;
  Appearance appearance;
  Painter painter;

  World world;
  BoardFacts facts;

  bool only_runs() const { return !setup.is_fed && setup.scene.empty(); }
};

// What the screen shows may be less than was asked for, and while it is paused that is not known.
double speed_on_screen(const Board& board) {
  constexpr double most_untried_steps_per_second = 1024;
  const double asked = board.playback.speed_or_top();
  const double measured = board.frame().generations_per_second;
  if (measured > 0) return measured < asked / 2 ? measured : asked;
  const double of_scene = board.scene() != nullptr ? board.scene()->speed : 0;
  return std::min(asked, std::max(of_scene, most_untried_steps_per_second *
                                                static_cast<double>(board.playback.step())));
}

GifOrder order_of_gif(const Board& board, const ProgramParts& program, const std::string& path,
                      const PictureChoices& choices, bool is_of_selection) {
  GifOrder order{.path = path,
                 .choices = choices,
                 .framing = board.pictures.framing(is_of_selection, choices),
                 .is_of_selection = is_of_selection,
                 .look = board.pictures.look(choices),
                 .game = {.area = board.camera().area(),
                          .make_photographer = program.options.make_photographer,
                          .starts_scenes_again = false},
                 .settings = program.preferences.settings(),
                 .seed = program.options.fresh_seed(),
                 .setup = board.setup(),
                 .was_playing = board.playback.is_playing(),
                 .camera = board.camera(),
                 .is_led = board.navigator.is_led(),
                 .appearance = board.appearance,
                 .painter = program.options.copy_painter()};
  order.setup.speed = speed_on_screen(board);
  order.setup.is_top_speed = false;
  order.setup.theme = order.look.theme->name;
  return order;
}

void take_cells(GifOrder& order, Document& document, const Checkpoint& checkpoint) {
  order.world = document.snapshot(checkpoint);
  order.facts = document.facts();
  order.game.engine = document.options();
}

// A torus runs the same however it is rolled, and then the area lies across no seam.
void roll_clear_of_seams(World& world, CellRect& area) {
  const CellRect board = world.topology.rect();
  if (!world.topology.is_plain_torus() || board.contains(area)) return;
  world.cells = wrapped(world.cells.translated(board.corner() - area.corner()), world.topology);
  area = CellRect::at(board.corner(), area.size());
}

// One loop, a step a frame, if there is one. The order's board is then at its start.
std::optional<Shooting> shooting_of_loop(GifOrder& order, const Checkpoint& checkpoint) {
  constexpr double shortest_frame_seconds = 0.02;
  constexpr int steps_for_ages_to_settle = 40;
  if (order.choices.frames > 0 || !order.only_runs()) return std::nullopt;
  const BigCount step = order.setup.step;
  World rolled = order.world;
  CellRect area = order.framing.area;
  roll_clear_of_seams(rolled, area);
  const std::optional<FilmLoop> loop =
      find_loop(*make_engine(rolled, order.game.engine, checkpoint.stage(0, 0)), area, step,
                checkpoint.stage(0, 0.5));
  if (!loop) return std::nullopt;

  Document start({.world = order.world}, order.game.engine, checkpoint.stage(0.5, 0.5));
  start.advance(step * loop->start_up, checkpoint.stage(0.5, 1));
  order.world = start.snapshot(checkpoint.stage(1, 1));
  const double seconds =
      std::clamp(step.to_double() / order.setup.speed, shortest_frame_seconds, 1.0);
  order.setup.speed = step.to_double() / seconds;
  return Shooting{loop->length, seconds,
                  ceil_div(steps_for_ages_to_settle, loop->length) * loop->length};
}

// A slow board that only runs gets a frame for each step.
Shooting shooting_of_play(GifOrder& order) {
  constexpr int usual_frames = 150;
  const double step_seconds = static_cast<double>(order.setup.step) / order.setup.speed;
  double seconds = 1.0 / frames_per_second(FilmFormat::Gif);
  if (order.only_runs()) {
    seconds = std::clamp(step_seconds, seconds, 1.0);
    order.setup.speed *= std::max(1.0, step_seconds / seconds);
  }
  // Cells with no past all look old, unless they are the first. A paused board is at a moment that
  // the player chose, so it goes only far enough to tell the young from the old.
  constexpr double warm_up_steps = 8;
  constexpr double warm_up_seconds = 1.5;
  const double least_frames = order.world.generation.is_zero() && !order.setup.is_fed
                                  ? 0
                                  : warm_up_steps * std::min(1.0, step_seconds / seconds);
  const double frames = order.was_playing || order.setup.is_fed ? warm_up_seconds / seconds : 0;
  return {order.choices.frames > 0 ? order.choices.frames : usual_frames, seconds,
          static_cast<std::int64_t>(std::ceil(std::max(least_frames, frames)))};
}

// A close-up of the cells alone.
Photographer photographer_of_area(GifOrder& order) {
  const auto pictures = std::make_shared<MovingPicture>(order.framing, order.look);
  pictures->set_painter(std::move(order.painter));
  return [pictures, speed = order.setup.speed](Game& game, double now_seconds,
                                               bool /*is_filmed*/) -> const Picture& {
    const Moment moment{now_seconds, speed, game.board().feeding.is_on()};
    return *game.board().runner.wait_for([&](Document& document, const Checkpoint&) {
      return &pictures->next(document.engine(), moment);
    });
  };
}

// Scales each frame on its way to the file.
class ScalingWriter : public FilmWriter {
 public:
  ScalingWriter(std::unique_ptr<FilmWriter> writer, int longer_side_px)
      : writer_(std::move(writer)), longer_side_px_(longer_side_px) {}

  void add_frame(const Picture& image, double seconds, const Checkpoint& checkpoint) override {
    const auto side = [&](int pixels) {
      return std::max(1, pixels * longer_side_px_ / std::max(image.width, image.height));
    };
    writer_->add_frame(fitted(image, side(image.width), side(image.height), image.pixels.front()),
                       seconds, checkpoint);
  }
  void finish(const Checkpoint& checkpoint) override { writer_->finish(checkpoint); }

 private:
  std::unique_ptr<FilmWriter> writer_;
  int longer_side_px_;
};

void write_gif(GifOrder order, const Checkpoint& checkpoint) {
  std::unique_ptr<FilmWriter> writer = make_gif_writer(order.path);
  const std::optional<Shooting> loop = shooting_of_loop(order, checkpoint.stage(0, 0.1));
  const Shooting shooting = loop ? *loop : shooting_of_play(order);
  Photographer photographer;
  if (order.is_of_selection || !order.game.make_photographer) {
    roll_clear_of_seams(order.world, order.framing.area);
    photographer = photographer_of_area(order);
  } else {
    photographer = order.game.make_photographer(order.game.area, std::move(order.painter));
    if (order.choices.side_px > 0)
      writer = std::make_unique<ScalingWriter>(std::move(writer), order.choices.side_px);
  }

  order.game.board = {.world = order.world, .facts = order.facts};
  order.game.setup = order.setup;
  UnseenGame copy(std::move(order.game), order.settings, order.seed, checkpoint.stage(0.1, 0.1));
  Board& board = copy.game().board();
  board.appearance.take_choices(order.appearance);
  if (!order.is_led) {
    board.navigator.set_following(order.setup.is_following && !loop);
    board.navigator.look_as(order.camera);
  }
  copy.film(shooting, photographer, *writer, checkpoint.stage(0.1, 1));
}

}  // namespace

void export_gif(Board& board, const ProgramParts& program, const std::string& path) {
  const auto order = std::make_shared<GifOrder>(
      order_of_gif(board, program, path, program.choices.picture, board.selector.has_selection()));
  const auto write = [&messages = program.messages, order](const Checkpoint& checkpoint) {
    const std::string done = "Exported " + order->path;
    write_gif(std::move(*order), checkpoint);
    return [&messages, done] { messages.say(done); };
  };
  board.runner.query(
      "Exporting",
      [order](Document& document, const Checkpoint& copying) {
        take_cells(*order, document, copying);
      },
      [&board, write] { board.tasks.start_aside("Exporting", write); });
}

void export_gif_now(Board& board, const ProgramParts& program, const std::string& path,
                    const Checkpoint& checkpoint) {
  GifOrder order = order_of_gif(board, program, path, {}, false);
  board.runner.wait_for([&](Document& document, const Checkpoint& copying) {
    take_cells(order, document, copying);
    return true;
  });
  write_gif(std::move(order), checkpoint);
}

}  // namespace petri
