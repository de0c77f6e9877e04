#include "ui/panels/board_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/failure.h"
#include "base/text.h"
#include "game/board/editing/board_changes.h"
#include "game/board/navigator.h"
#include "ui/panels/soup_choices.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

class BoardPanel : public PanelView {
 public:
  BoardPanel(Host& host, BoardChanges& changes, Navigator& navigator)
      : PanelView(host),
        changes_(changes),
        navigator_(navigator),
        plan_(changes.plan()),
        no_seed_(plan_.seed ? fmt::format("A fresh one (this board's is {})", *plan_.seed)
                            : "A fresh one") {
    size_.show_size(plan_.size);
    find_free_memory();
  }

  Shape shape() const override { return {"Board and soup", 440}; }

  void show(Widgets& ui, Box& body) override {
    choose_edges(ui, body);
    if (size_.show(ui, form_row(ui, body, plan_.edges == Edges::None ? "Soup size" : "Size")))
      plan_.fits_window = false;
    choose_preset(ui, body);
    if (plan_.edges != Edges::None) choose_patch(ui, body);
    choose_density(ui, body, plan_.density);
    choose_symmetry(ui, body, plan_.shape.symmetry);
    seed_.show(ui, form_row(ui, body, "Seed"), {"seed", no_seed_});
    if (offers_device_) choose_device(ui, form_row(ui, body, "Engine"));

    const std::string problem = read_fields();
    show_memory(ui, body, problem);
    const std::array<std::string_view, 2> labels{
        "Keep the cells", plan_.density > 0 ? "Start a new soup" : "Start empty"};
    const std::vector<Box> places = cut_button_places(ui, body, labels);
    const bool reshapes = button(ui, places[0], labels[0]);
    const bool starts =
        button(ui, places[1], labels[1], Emphasis::Primary) || ui.take_key(SDLK_RETURN);
    if (!problem.empty() || !(reshapes || starts)) return;
    close();
    if (starts) {
      changes_.start(plan_);
    } else {
      changes_.reshape(plan_);
    }
  }

 private:
  void choose_edges(Widgets& ui, Box& body) {
    constexpr std::array<std::string_view, 3> labels{"Wrap", "Dead", "Unbounded"};
    constexpr std::array kinds{Edges::Torus, Edges::Dead, Edges::None};
    const auto found = std::ranges::find(kinds, plan_.edges);
    const int chosen = found == kinds.end() ? -1 : static_cast<int>(found - kinds.begin());
    if (const auto wanted = form_choice(ui, body, "Edges", labels, chosen))
      plan_.edges = kinds[*wanted];
  }

  void choose_preset(Widgets& ui, Box& body) {
    const std::int64_t largest = changes_.largest_side(plan_, free_bytes_);
    std::vector<std::string> names{"Fit"};
    std::vector<CellSize> sizes{navigator_.window_cells()};
    for (const std::int64_t thousands : {1, 4, 16, 32, 64}) {
      if (1024 * thousands >= largest) break;
      names.push_back(fmt::format("{}k²", thousands));
      sizes.push_back({1024 * thousands, 1024 * thousands});
    }
    names.emplace_back("Max");
    sizes.push_back({largest, largest});
    const std::vector<std::string_view> labels(names.begin(), names.end());
    int chosen = plan_.fits_window ? 0 : -1;
    for (int i = 1; i < static_cast<int>(labels.size()) && chosen < 0; ++i) {
      if (sizes[i] == plan_.size) chosen = i;
    }
    if (const auto wanted = form_choice(ui, body, "Presets", labels, chosen)) {
      plan_.fits_window = *wanted == 0;
      size_.show_size(sizes[*wanted]);
    }
  }

  void choose_patch(Widgets& ui, Box& body) {
    constexpr std::array<std::string_view, 5> labels{"All", "16²", "32²", "64²", "256²"};
    constexpr std::array<std::int64_t, 5> sides{0, 16, 32, 64, 256};
    const auto chosen =
        static_cast<int>(std::ranges::find(sides, plan_.shape.patch_side) - sides.begin());
    if (const auto wanted = form_choice(ui, body, "Soup fills", labels, chosen))
      plan_.shape.patch_side = sides[*wanted];
  }

  void choose_device(Widgets& ui, const Box& box) {
    if (!toggle(ui, box, "Run on the GPU", plan_.is_on_device)) return;
    plan_.is_on_device = !plan_.is_on_device;
    find_free_memory();
  }

  void find_free_memory() {
    device_failure_ = failure_of([this] { free_bytes_ = changes_.free_bytes(plan_); });
  }

  // Brings the typed values into the plan, or says what is wrong with them.
  std::string read_fields() {
    const CellSize size = size_.read(Topology::max_side).value_or(CellSize());
    if (size == CellSize()) {
      return "Each side is a whole number from 1 to " + format_count(Topology::max_side) +
             ", or one is 0 for an endless tube.";
    }
    plan_.size = size;
    if (device_failure_) return "There is no GPU to use: " + device_failure_->message;
    if (!changes_.can_run(plan_))
      return "The GPU runs only two-state B/S rules, on a board with wrapped or dead edges.";
    plan_.seed = parse_number<std::uint64_t>(trimmed(seed_.text()));
    if (plan_.seed || trimmed(seed_.text()).empty()) return {};
    return "The seed is a whole number. Leave it empty for a fresh one.";
  }

  void show_memory(Widgets& ui, Box& body, const std::string& problem) const {
    const Skin& skin = ui.skin();
    std::string heading;
    std::string text = problem;
    Argb colour = skin.error;
    if (problem.empty()) {
      const double needed = changes_.memory_needed_bytes(plan_);
      const CellSize size = changes_.soup_size(plan_);
      heading = short_count(BigCount(size.width) * BigCount(size.height)) + " cells";
      text = fmt::format("The soup needs {} of memory, and {} is free", format_bytes(needed),
                         format_bytes(free_bytes_));
      if (needed <= free_bytes_) colour = skin.dim_text;
    }
    const float width = body.width - 24;
    const float height = paragraph_height(ui, width, heading, measure::body_text) +
                         paragraph_height(ui, width, text, measure::small_text);
    const Box card = body.cut_top(std::max(height, 2 * measure::line) + 24, 12);
    ui.canvas().fill(card, skin.raised, measure::radius);
    Box area = card.centred(width, height);
    paragraph(ui, area, heading, {skin.text});
    paragraph(ui, area, text, {colour, measure::small_text});
  }

  BoardChanges& changes_;
  Navigator& navigator_;
  BoardPlan plan_;
  std::string no_seed_;  // What the empty field says.
  SizeFields size_;
  TextField seed_;
  bool offers_device_ = engine_on_device() != nullptr;
  std::optional<Failure> device_failure_;
  double free_bytes_ = 0;
};

}  // namespace

std::unique_ptr<PanelView> make_board_panel(Host& host, BoardChanges& changes,
                                            Navigator& navigator) {
  return std::make_unique<BoardPanel>(host, changes, navigator);
}

}  // namespace petri
