#include "engines/gpu/gpu_engine.h"

#include <bit>
#include <cstdlib>
#include <mutex>
#include <optional>

#include "engines/catalogue.h"
#include "engines/gpu/reading.h"
#include "engines/gpu/stepper.h"
#include "engines/gpu/writing.h"
#include "engines/kernels/column_kernel.h"
#include "life/parts.h"
#include "life/pattern_ops.h"

namespace petri {
namespace gpu {
namespace {

// A driver takes up to a second to open and to compile each kernel, and undo makes engines freely,
// so all share one device. It is never closed, since drivers may be gone before static objects are.
std::shared_ptr<Device> shared_device() {
  static std::mutex mutex;
  static auto& device = *new std::shared_ptr<Device>();
  const std::scoped_lock lock(mutex);
  if (!device || device->is_lost()) {
    const char* const wanted_name = std::getenv("PETRI_GPU");
    device =
        std::make_shared<Device>(load_vulkan_library(), wanted_name != nullptr ? wanted_name : "");
  }
  return device;
}

class GpuEngine final : public Engine {
 public:
  GpuEngine(const std::shared_ptr<Device>& device, EngineSetup initial)
      : Engine(std::move(initial)),
        device_(device),
        board_(device, topology().size, setup().memory_budget_bytes),
        stepper_(board_, *rule().as<LifeLike>(), topology().is_plain_torus()) {}

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    if (generations.is_zero() || !has_cells()) return;
    std::uint64_t longest_pass = max_pass_generations;
    for (BigCount remaining = generations; !remaining.is_zero();) {
      const double left = remaining.to_double() - stepper_.generations_under_way();
      if (!checkpoint.keep_going(1 - left / generations.to_double())) return;
      const std::uint64_t length =
          std::bit_floor(std::min<std::uint64_t>(remaining.saturated(), longest_pass));
      const Stepper::Outcome outcome = stepper_.step(
          static_cast<int>(length), remaining.saturated() / length, generation().is_odd());
      if (outcome.generations > 0) survey_.reset();
      set_generation(generation() + outcome.generations);
      remaining -= outcome.generations;
      if (!outcome.dies_in_next_pass) continue;
      if (length == 1) return step_to_empty_board();
      longest_pass = 1;  // Go over it again singly, to find the very generation.
    }
  }

  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    Viewport local = viewport;
    local.corner = wrapping_difference(viewport.corner, topology().origin());
    sample_board(board_, local, texels);
  }

  Pattern copy(const CellRect& area) override {
    return copy_area(board_, on_board(area), workers()).translated(topology().origin());
  }

  std::vector<CellRect> parts() override {
    // A square is smaller than a part, so it meets none but those that its corners are in.
    constexpr int shrink = 9;
    static_assert(1 << shrink <= part_side);
    std::vector<CellPoint> corners;
    for (const CellRect& square : squares_with_cells(board_, shrink)) {
      for (const std::int64_t y : {square.y, square.bottom() - 1}) {
        for (const std::int64_t x : {square.x, square.right() - 1}) corners.push_back({x, y});
      }
    }
    std::vector<CellRect> found = parts_holding(std::move(corners), board_.layout().rect());
    for (CellRect& part : found) part = part.translated(topology().origin());
    return found;
  }

  EngineLoad load() override { return {topology().size.area(), topology().size.area()}; }

  bool has_lost_cells() const override { return device_->is_lost(); }

  EngineStats stats() override {
    return {gpu_engine.name, survey().population,
            static_cast<std::uint64_t>(board_.layout().board_bytes())};
  }

  CellRect bounds() override {
    return has_cells() ? survey().bounds.translated(topology().origin()) : CellRect{};
  }

  EnginePacing pacing() const override { return {.burst_generations = max_pass_generations}; }

  double snapshot_bytes() override {
    constexpr double bytes_per_block = 1.4 * sizeof(Block);  // With its share of the tree.
    return static_cast<double>(survey().blocks_with_cells) * bytes_per_block;
  }

  void paste(const Pattern& cells, Blend blend) override {
    const Pattern inside = cropped(cells, topology().rect());
    if (inside.empty()) return;
    note_edit();
    paste_cells(board_, inside.translated(CellPoint{} - topology().origin()), blend);
  }

  void clear(const CellRect& area) override {
    note_edit();
    fill_area(board_, on_board(area), Soup(0, 0));
  }

  void fill(const Soup& soup, const Checkpoint& checkpoint) override {
    note_edit();
    fill_area(board_, board_.layout().rect(), soup, checkpoint);
  }

  void toggle(const Tiling& tiling, const Checkpoint& checkpoint) override {
    note_edit();
    toggle_cells(board_, tiling, checkpoint);
  }

 private:
  CellRect on_board(const CellRect& area) const {
    return area.intersected(topology().rect()).translated(CellPoint{} - topology().origin());
  }

  const Survey& survey() {
    if (!survey_) survey_ = survey_board(board_);
    return *survey_;
  }

  bool has_cells() {
    if (!is_known_to_have_cells_) is_known_to_have_cells_ = survey().population > 0;
    return is_known_to_have_cells_;
  }

  void note_edit() {
    survey_.reset();
    is_known_to_have_cells_ = false;
    stepper_.drop_pass_under_way();
  }

  void step_to_empty_board() {
    board_.swap_copies();
    set_generation(generation() + 1);
    survey_ = Survey{};
    is_known_to_have_cells_ = false;
  }

  std::shared_ptr<Device> device_;
  DeviceBoard board_;
  Stepper stepper_;
  std::optional<Survey> survey_ = Survey{};
  bool is_known_to_have_cells_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_engine_on(const std::shared_ptr<Device>& device,
                                       const EngineSetup& setup) {
  return std::make_unique<GpuEngine>(device, setup);
}

}  // namespace gpu

const EngineType gpu_engine{
    .name = "gpu",
    .takes = "two-state B/S rules on a plain torus or within dead edges",
    .runs =
        [](const Rule& rule, const Topology& topology) {
          return is_plain_life_like(rule) && topology.is_bounded() &&
                 (topology.is_plain_torus() || topology.edges == Edges::Dead);
        },
    .make =
        [](const EngineSetup& setup) { return gpu::make_engine_on(gpu::shared_device(), setup); },
    // Larger buffers would save a few ghost rows, but this must not load a driver to ask.
    .filled_board_bytes =
        [](const EngineSetup& setup) {
          constexpr std::uint64_t least_buffer_limit_bytes = 128 << 20;
          return gpu::Layout(setup.topology.size, least_buffer_limit_bytes).board_bytes();
        },
    .device =
        [] {
          const std::shared_ptr<gpu::Device> device = gpu::shared_device();
          return EngineDevice{device->traits().name, device->free_bytes()};
        }};

}  // namespace petri
