#include "game/modes/tour.h"

#include <fmt/format.h>

#include <array>

#include "life/pattern_builder.h"

namespace petri {
namespace {

struct Lesson {
  std::string_view text;
  std::string_view cells;  // A picture, in which '?' marks a dead cell to watch and '!' a live one.
  double reading_seconds;
  double playing_seconds;  // 0 is for ever.
  double speed;
  std::string_view text_for_thumbs;
  bool glides = false;  // Then its cells move one down and one across in four generations.
};

constexpr auto lessons = std::to_array<Lesson>({
    {"Birth: each cell has eight neighbours, and an empty cell with exactly three live ones comes "
     "alive. Watch the marked square.",
     "##/#?", 7, 5, 1},
    {"Survival: a live cell with two or three neighbours lives on. It is brightest when newborn, "
     "and its colour cools as it ages.",
     ".##......./#..!....#!#/.##", 6, 7, 2},
    {"Death: with fewer than two neighbours a cell dies of loneliness, and with more than three of "
     "crowding. It leaves a fading trail.",
     ".......#.#/!#......!./.......#.#", 7, 5, 1},
    {"Those three rules are all there is, yet they make things that move. This is a glider.",
     ".#/..#/###", 3, 10, 8, "", true},
    {"Now draw your own: drag on the board, and it comes alive when you let go. Space pauses, for "
     "drawing cell by cell.",
     "", 0, 0, 8, "Now draw your own. It comes alive when you lift your finger."},
});

// The cells that have one of these marks, about the middle of the board.
Pattern cells_marked(const Lesson& lesson, std::string_view marks) {
  std::string rows(lesson.cells);
  for (char& mark : rows) {
    if (mark != '/') mark = marks.find(mark) == std::string_view::npos ? '.' : '#';
  }
  return picture(rows).translated(CellPoint{} - picture(lesson.cells).bounds().centre());
}

}  // namespace

void Tour::start() {
  program_.toolbox.choose(Tool::Pencil);
  open_lesson(0);
}

void Tour::next() {
  if (lesson_ && *lesson_ + 1 < lessons.size()) return open_lesson(*lesson_ + 1);
  if (!lesson_) return;
  workspace_.current().playback.take_pace(workspace_.usual_setup());
  end(false);
}

bool Tour::leave() {
  if (!is_on()) return false;
  end(true);
  return true;
}

void Tour::end(bool goes_back) {
  lesson_.reset();
  due_seconds_.reset();
  workspace_.end_mode(BoardMode::Tour, goes_back);
}

bool Tour::keep_cells_in(PixelRect clear) {
  Board& board = workspace_.current();
  if (!lesson_ || board.mode() != BoardMode::Tour) return false;
  const Lesson& lesson = lessons[*lesson_];
  if (board.gestures.is_open() || board.frame().edit_count > 0) return false;
  if (board.navigator.is_refitting()) {
    kept_in_.reset();
    return false;
  }
  const auto rows_moved =
      lesson.glides ? static_cast<std::int64_t>(board.frame().generation.saturated() / 4) : 0;
  const std::pair place(clear, rows_moved);
  if (lesson.cells.empty() || std::exchange(kept_in_, place) == place) return false;

  // With the neighbours that are marked round them.
  const Camera& camera = board.camera();
  const CellRect cells = cells_marked(lesson, "#!?").bounds();
  const auto pixel_y = [&](std::int64_t row) { return camera.pixel_of({cells.x, row}).y; };
  const int height = pixel_y(cells.bottom() + 1) - pixel_y(cells.y - 1);
  const int lap = std::max(1, pixel_y(cells.y + camera.topology().size.height) - pixel_y(cells.y));
  const int top = static_cast<int>(floor_mod(pixel_y(cells.y - 1 + rows_moved), lap));
  if (top >= clear.y && top + height <= clear.y + clear.height) return false;
  // A glider comes round to the top, as it does at the board's own edge.
  board.navigator.pan({0, clear.y + (lesson.glides ? 0 : (clear.height - height) / 2) - top});
  return true;
}

void Tour::open_lesson(std::size_t index) {
  const Lesson& lesson = lessons[index];
  const PixelRect area = workspace_.area();
  const int cells_across = index + 1 == lessons.size() ? 64 : 16;
  const int wanted_px =
      std::clamp(std::min(area.width, area.height) / cells_across, 1, Zoom::max_pixels);
  const BoardSetup setup{.speed = lesson.speed,
                         .theme = workspace_.usual_setup().theme,
                         // One that the camera has.
                         .cell_size_px = Zoom{wanted_px}.closer().further().pixels};
  const Topology board = Topology::torus(cells_in(area, setup.cell_size_px));
  const bool is_next = workspace_.current().mode() == BoardMode::Tour;
  BoardOrder order = BoardOrder::of(
      {{.world = {.topology = board, .cells = wrapped(cells_marked(lesson, "#!"), board)},
        .facts = {.fits_window = true}},
       setup,
       BoardMode::Tour},
      is_next ? Placement::Next : Placement::Beside);
  order.done = [this, index](Board&) { begin_lesson(index); };
  due_seconds_.reset();
  workspace_.open(std::move(order));
}

void Tour::begin_lesson(std::size_t index) {
  const bool is_last = index + 1 == lessons.size();
  lesson_ = index;
  is_reading_ = true;
  kept_in_.reset();
  const auto numbered = [&](std::string_view text) {
    return text.empty() ? "" : fmt::format("{}/{}  {}", index + 1, lessons.size(), text);
  };
  due_seconds_ = program_.options.clock() + lessons[index].reading_seconds;
  program_.messages.show(
      {.kind = Message::Kind::Hint,
       .text = numbered(lessons[index].text),
       .offers = {{is_last ? "Keep this board" : "Next", "help.tour_next"},
                  {is_last ? "Back to my board" : "End the tour", "help.tour_end"}},
       .holds = [this, index] { return lesson_ == index; },
       .outlasts_board = true,
       .stays = true,
       .text_for_thumbs = numbered(lessons[index].text_for_thumbs)});
}

void Tour::update(double now_seconds) {
  if (!lesson_) return;
  Board& board = workspace_.current();
  if (board.mode() != BoardMode::Tour) return end(false);
  if (!due_seconds_ || now_seconds < *due_seconds_) return;
  if (!std::exchange(is_reading_, false)) return next();
  board.playback.set_playing(true);
  const double seconds = lessons[*lesson_].playing_seconds;
  due_seconds_ = seconds > 0 ? std::optional(now_seconds + seconds) : std::nullopt;
}

void Tour::draw(Overlay& overlay) const {
  if (!lesson_) return;
  const Camera& camera = workspace_.current().camera();
  cells_marked(lessons[*lesson_], "?!").for_each_cell([&](CellPoint cell, std::uint8_t) {
    for (const PixelRect& rect : outlines_of({cell.x - 1, cell.y - 1, 3, 3}, camera))
      overlay.selection.push_back(rect);
    for (const PixelRect& rect : outlines_of({cell.x, cell.y, 1, 1}, camera))
      overlay.stamp.push_back(rect);
  });
}

}  // namespace petri
