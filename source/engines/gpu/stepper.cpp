#include "engines/gpu/stepper.h"

#include <algorithm>

namespace petri::gpu {
namespace {

constexpr double submission_seconds = 0.008;
// On a tiny board, passes take time by their number and not their cells.
constexpr std::uint64_t max_passes_at_once = 64;

// What the slowest device of a kind takes through a pass in the time of one submission.
double least_quick_cells_on(const DeviceTraits& device) {
  if (device.is_software) return 1 << 22;
  return device.uses_main_memory ? 1 << 26 : 1 << 29;
}

// A march repeats 2 * generations rows of its neighbours' work, so long ones waste less. But there
// must be enough of them to fill the device, and best a whole number of times.
std::int64_t march_rows_for(CellSize strips, int generations, const DeviceTraits& device) {
  constexpr std::int64_t shortest_rows = 16;
  constexpr std::int64_t longest_rows = 400;
  // The largest GPUs have the registers for about 2^15 marches of eight generations.
  const std::int64_t at_once = (device.is_software ? 1 << 12 : 1 << 18) / generations;
  const std::int64_t rounds = ceil_div(strips.width * strips.height, at_once * longest_rows);
  const std::int64_t marches_down = std::max<std::int64_t>(1, rounds * at_once / strips.width);
  return std::max(shortest_rows, 4 * ceil_div(strips.height, 4 * marches_down));
}

}  // namespace

Stepper::Stepper(DeviceBoard& board, const LifeLike& rule, bool is_torus)
    : board_(board),
      rule_(rule),
      is_torus_(is_torus),
      least_quick_cells_(least_quick_cells_on(board.workspace().traits())) {
  quick_cells_.fill(least_quick_cells_);
}

Stepper::Outcome Stepper::step(int pass_generations, std::uint64_t max_passes,
                               bool from_odd_generation) {
  if (under_way_.generations != pass_generations) under_way_ = {pass_generations};
  const CellRect whole = board_.layout().rect();
  double& quick_cells = quick_cells_[pass_generations];
  const auto quick_rows =
      std::max<std::int64_t>(2 * ghost_rows, static_cast<std::int64_t>(quick_cells) / whole.width);
  // What is left of the pass goes in equal shares, so that none is too small to fill the device.
  const std::int64_t rows_left = whole.height - under_way_.rows_done;
  const CellRect rows{0, under_way_.rows_done, whole.width,
                      ceil_div(rows_left, ceil_div(rows_left, quick_rows))};
  const int passes = rows != whole ? 1
                                   : static_cast<int>(std::min<std::uint64_t>(
                                         {max_passes, max_passes_at_once,
                                          static_cast<std::uint64_t>(quick_rows / whole.height)}));

  // See `pass` in step.comp.
  const std::span<std::uint32_t> has_cells = board_.workspace().exchange().first(passes + 1);
  std::ranges::fill(has_cells, 0);
  has_cells[0] = 1;
  const double seconds = board_.workspace().submit([&](Commands& commands) {
    commands.send_scratch(has_cells.size());
    for (int pass = 0; pass < passes; ++pass) {
      const bool is_odd = from_odd_generation != (pass * pass_generations % 2 != 0);
      if (pass > 0) commands.barrier();
      record_pass(commands, pass, is_odd, rows);
    }
    commands.fetch_scratch(has_cells.size());
  });
  learn_speed(quick_cells, passes * rows.size().area(), seconds);

  if (under_way_.has_cells) has_cells[1] = 1;
  if (rows.bottom() < whole.height) {
    under_way_ = {pass_generations, rows.bottom(), has_cells[1] != 0};
    return {};
  }
  drop_pass_under_way();
  const std::int64_t living_passes = std::ranges::count(has_cells.subspan(1), 1U);
  if (living_passes % 2 != 0) board_.swap_copies();
  return {living_passes * pass_generations, living_passes < passes};
}

double Stepper::generations_under_way() const {
  return static_cast<double>(under_way_.generations * under_way_.rows_done) /
         static_cast<double>(board_.layout().rect().height);
}

Kernel Stepper::step_kernel(int generations, bool from_odd_generation) const {
  const DeviceTraits& device = board_.workspace().traits();
  const Transitions& first = rule_.transitions(from_odd_generation);
  const Transitions& second = rule_.transitions(!from_odd_generation);
  // Other rules need more registers, and a software driver would only take longer to compile it.
  const bool unrolls = rule_.equals(*Rule().as<LifeLike>()) && !device.is_software;
  return {
      Shader::Step,
      {static_cast<std::uint32_t>(generations), is_torus_ ? 0U : 1U, first.birth, first.survival,
       second.birth, second.survival, device.has_ternary_logic ? 1U : 0U, unrolls ? 2U : 1U}};
}

void Stepper::fill_ghost_columns(Commands& commands, bool of_back) const {
  for (int band = 0; band < board_.layout().bands(); ++band) {
    const CellRect rows = board_.layout().band_rect(band);
    board_.run_across(commands, {Shader::Seam}, of_back, rows, {}, rows.height);
  }
}

void Stepper::fill_ghost_rows(Commands& commands, bool of_back) const {
  const Layout& layout = board_.layout();
  const std::int64_t height = layout.rect().height;
  // The rows come from more than one place if the board, or its last band, is very short.
  const auto fill = [&](int band, std::int64_t from, std::int64_t to) {
    for (std::int64_t y = from; y < to;) {
      const std::int64_t source_y = floor_mod(y, height);
      const int source = layout.band_of(source_y);
      const std::int64_t rows = std::min(to - y, layout.band_rect(source).bottom() - source_y);
      if (is_torus_ || source_y == y) {
        commands.copy(board_.buffer(source, of_back), board_.buffer(band, of_back),
                      {layout.first_byte(source, source_y), layout.first_byte(band, y),
                       rows * layout.row_bytes()});
      }
      y += rows;
    }
  };
  for (int band = 0; band < layout.bands(); ++band) {
    const CellRect rows = layout.band_rect(band);
    fill(band, rows.y - ghost_rows, rows.y);
    fill(band, rows.bottom(), rows.bottom() + ghost_rows);
  }
}

void Stepper::record_pass(Commands& commands, int pass, bool from_odd_generation,
                          const CellRect& rows) const {
  const Layout& layout = board_.layout();
  const bool from_back = pass % 2 != 0;
  if (rows.y == 0 && is_torus_) {
    fill_ghost_columns(commands, from_back);
    commands.barrier();
  }
  if (rows.y == 0 && (is_torus_ || layout.bands() > 1)) {
    fill_ghost_rows(commands, from_back);
    commands.barrier();
  }
  const Kernel kernel = step_kernel(under_way_.generations, from_odd_generation);
  const std::int64_t march_rows = march_rows_for(
      {layout.strips(), rows.height}, under_way_.generations, board_.workspace().traits());
  for (int band = layout.band_of(rows.y); band <= layout.band_of(rows.bottom() - 1); ++band) {
    const CellRect piece = rows.intersected(layout.band_rect(band));
    board_.run_across(commands, kernel, from_back, piece, {march_rows, pass, ~0},
                      layout.strips() * ceil_div(piece.height, march_rows));
  }
}

void Stepper::learn_speed(double& quick_cells, double cells, double seconds) const {
  // One that was cut short says nothing new, unless even that was slow.
  if (cells < quick_cells / 4 && seconds < submission_seconds) return;
  constexpr double max_growth = 4;
  quick_cells =
      std::max(least_quick_cells_,
               cells * submission_seconds / std::max(seconds, submission_seconds / max_growth));
}

}  // namespace petri::gpu
