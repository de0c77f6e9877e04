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
     ".#/..#/###", 3, 10, 8},
    {"Now draw your own: drag on the board, and it comes alive when you let go. Space pauses, for "
     "drawing cell by cell.",
     "", 0, 0, 8},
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
  constexpr double max_board_bytes = 32 << 20;
  const Frame& frame = parts_.runner.frame();
  if (!is_on()) {
    if (frame.snapshot_bytes > max_board_bytes) {
      throw Error("the tour could not bring back a board this large; save it and clear it first");
    }
    const Playback& playback = parts_.playback;
    before_ = {frame.save.board_id, playback.speed_or_top(), playback.is_meant_to_play(),
               parts_.feeding.is_chosen(), parts_.navigator.fitting_cell_size_px()};
  }
  parts_.feeding.set_on(false);
  parts_.toolbox.choose(Tool::Pencil);
  open_lesson(0);
}

void Tour::next() {
  if (lesson_ && *lesson_ + 1 < lessons.size()) {
    open_lesson(*lesson_ + 1);
  } else if (lesson_) {
    const int cell_size_px = parts_.navigator.fitting_cell_size_px();
    end();
    parts_.navigator.borrow_cell_size(cell_size_px);
  }
}

bool Tour::leave() {
  if (!is_on()) return false;
  is_leaving_ = true;
  due_seconds_.reset();
  parts_.playback.set_playing(false);
  parts_.changes.undo_back_to(before_.board_id);
  return true;
}

void Tour::end() {
  lesson_.reset();
  due_seconds_.reset();
  parts_.playback.borrow_speed(before_.speed);
  parts_.navigator.borrow_cell_size(before_.cell_size_px);
  parts_.feeding.set_chosen(before_.was_kept_alive);
}

void Tour::open_lesson(std::size_t index) {
  const Lesson& lesson = lessons[index];
  const bool is_last = index + 1 == lessons.size();
  const PixelRect area = parts_.navigator.camera().area();
  const int wanted_px =
      std::clamp(std::min(area.width, area.height) / (is_last ? 64 : 16), 1, Zoom::max_pixels);
  const int cell_px = Zoom{wanted_px}.closer().further().pixels;  // One that the camera has.
  const Topology board = Topology::torus(cells_in(area, cell_px));
  lesson_ = index;
  is_leaving_ = false;
  is_reading_ = true;
  due_seconds_ = clock_() + lesson.reading_seconds;
  parts_.playback.set_playing(false);
  parts_.playback.borrow_speed(lesson.speed);
  parts_.changes.open(
      {.world = {.topology = board, .cells = wrapped(cells_marked(lesson, "#!"), board)},
       .facts = {.fits_window = true}},
      [this, cell_px] {
        if (is_on()) parts_.navigator.borrow_cell_size(cell_px);
      });
  parts_.runner.join_boards_after(before_.board_id);
  parts_.messages.show(
      {.kind = Message::Kind::Hint,
       .text = fmt::format("{}/{}  {}", index + 1, lessons.size(), lesson.text),
       .offers = {{is_last ? "Keep this board" : "Next", "help.tour_next"},
                  {is_last ? "Back to my board" : "End the tour", "help.tour_end"}},
       .holds = [this, index] { return lesson_ == index; },
       .stays = true});
}

// If the player opens a file or a scene, or undoes the tour, it steps aside. Clearing does not end
// it.
void Tour::update() {
  if (!lesson_ || parts_.changes.is_being_replaced()) return;
  const Frame& frame = parts_.runner.frame();
  const bool was_leaving = std::exchange(is_leaving_, false);
  if (is_board_back() || (was_leaving && !frame.can_undo)) {
    end();
    parts_.playback.set_playing(before_.was_playing);
    return;
  }
  if (!frame.facts.path.empty() || !frame.facts.info.name.empty()) {
    parts_.runner.join_boards_after(before_.board_id);
    return end();
  }
  if (!due_seconds_ || clock_() < *due_seconds_) return;
  if (!std::exchange(is_reading_, false)) return next();
  parts_.playback.set_playing(true);
  const double seconds = lessons[*lesson_].playing_seconds;
  due_seconds_ = seconds > 0 ? std::optional(clock_() + seconds) : std::nullopt;
}

void Tour::draw(Overlay& overlay) const {
  if (!lesson_) return;
  const Camera& camera = parts_.navigator.camera();
  cells_marked(lessons[*lesson_], "?!").for_each_cell([&](CellPoint cell, std::uint8_t) {
    for (const PixelRect& rect : outlines_of({cell.x - 1, cell.y - 1, 3, 3}, camera))
      overlay.selection.push_back(rect);
    for (const PixelRect& rect : outlines_of({cell.x, cell.y, 1, 1}, camera))
      overlay.stamp.push_back(rect);
  });
}

}  // namespace petri
