#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/os/memory.h"
#include "base/text.h"
#include "commands/game.h"
#include "ui/panels/panel_view.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

class BoardPanel : public PanelView {
 public:
  explicit BoardPanel(Game& game)
      : PanelView(game),
        plan_(game.board.plan()),
        seed_(plan_.seed ? std::to_string(*plan_.seed) : "") {
    show_size(plan_.size);
  }

  Shape shape() const override { return {"Board and soup", 400, 306}; }

  void show(Widgets& ui, Box body) override {
    choose_edges(ui, form_row(ui, body, "Edges"));
    choose_size(ui, form_row(ui, body, plan_.edges == Edges::None ? "Soup size" : "Size"));
    choose_preset(ui, form_row(ui, body, "Presets"));
    choose_density(ui, form_row(ui, body, "Density"));
    seed_.show(ui, form_row(ui, body, "Seed"), {"seed", "A fresh one"});

    const std::string problem = read_fields();
    Box buttons = body.cut_bottom(measure::control, 12);
    show_memory(ui, body, problem);
    const Box keep = buttons.column(0, 2, measure::gap);
    const bool reshapes = button(ui, keep, "Keep the cells");
    const bool starts =
        button(ui, buttons.column(1, 2, measure::gap),
               plan_.density > 0 ? "Start a new soup" : "Start empty", Emphasis::Primary) ||
        ui.take_key(SDLK_RETURN);
    if (!problem.empty() || !(reshapes || starts)) return;
    close();
    if (starts) {
      game().board.start(plan_);
    } else {
      game().board.reshape(plan_);
    }
  }

 private:
  void show_size(CellSize size) {
    width_.editor().set_text(std::to_string(size.width));
    height_.editor().set_text(std::to_string(size.height));
  }

  void choose_edges(Widgets& ui, const Box& box) {
    constexpr std::array<std::string_view, 3> labels{"Wrap", "Dead", "Unbounded"};
    constexpr std::array kinds{Edges::Torus, Edges::Dead, Edges::None};
    const auto* const found = std::ranges::find(kinds, plan_.edges);
    const int chosen = found == kinds.end() ? -1 : static_cast<int>(found - kinds.begin());
    if (const auto wanted = choice(ui, "edges", box, labels, chosen)) plan_.edges = kinds[*wanted];
  }

  void choose_size(Widgets& ui, Box row) {
    const float each = (row.width - 24) / 2;
    if (width_.show(ui, row.cut_left(each), {"width", "Width"}).edited) plan_.fits_window = false;
    ui.canvas().text("×", row.cut_left(24),
                     {ui.skin().dim_text, measure::body_text, Align::Centre});
    if (height_.show(ui, row, {"height", "Height"}).edited) plan_.fits_window = false;
  }

  void choose_preset(Widgets& ui, const Box& box) {
    constexpr std::array<std::string_view, 5> labels{"Fit", "1k²", "4k²", "16k²", "64k²"};
    const auto size_of = [&](int preset) {
      const std::int64_t side = std::int64_t{256} << 2 * preset;
      return preset == 0 ? game().navigator.window_cells() : CellSize{side, side};
    };
    int chosen = plan_.fits_window ? 0 : -1;
    for (int i = 1; i < static_cast<int>(labels.size()) && chosen < 0; ++i) {
      if (size_of(i) == plan_.size) chosen = i;
    }
    if (const auto wanted = choice(ui, "presets", box, labels, chosen)) {
      plan_.fits_window = *wanted == 0;
      show_size(size_of(*wanted));
    }
  }

  void choose_density(Widgets& ui, Box row) {
    ui.canvas().text(fmt::format("{:.3g}%", 100 * plan_.density), row.cut_right(44, 4),
                     {ui.skin().text, measure::body_text, Align::Right});
    if (const auto moved = slider(ui, "density", row, static_cast<float>(plan_.density), 0.01F)) {
      plan_.density = std::round(100.0 * *moved) / 100;
    }
  }

  // Brings the typed values into the plan, or says what is wrong with them.
  std::string read_fields() {
    for (const auto& [field, side] :
         {std::pair(&width_, &plan_.size.width), std::pair(&height_, &plan_.size.height)}) {
      const BigCount cells = parse_typed_count(field->text()).value_or(0);
      if (cells.is_zero() || cells > BigCount(Topology::max_side)) {
        return "Each side is a whole number from 1 to " + format_count(Topology::max_side) + ".";
      }
      *side = static_cast<std::int64_t>(cells.saturated());
    }
    plan_.seed = parse_number<std::uint64_t>(trimmed(seed_.text()));
    if (plan_.seed || trimmed(seed_.text()).empty()) return {};
    return "The seed is a whole number. Leave it empty for a fresh one.";
  }

  void show_memory(Widgets& ui, Box area, const std::string& problem) const {
    const Skin& skin = ui.skin();
    ui.canvas().fill(area, skin.raised, measure::radius);
    area = area.centred(area.width - 24, 2 * measure::line);
    if (!problem.empty()) {
      paragraph(ui, area, problem, {skin.error, measure::small_text}, 2);
      return;
    }
    const double needed = game().board.memory_needed_bytes(plan_);
    const BigCount cells = BigCount(plan_.size.width) * BigCount(plan_.size.height);
    ui.canvas().text(short_count(cells) + " cells", area.cut_top(measure::line), {skin.text});
    ui.canvas().text(fmt::format("The soup needs {} of memory, and {} is free",
                                 format_bytes(needed), format_bytes(free_bytes_)),
                     area,
                     {needed > free_bytes_ ? skin.error : skin.dim_text, measure::small_text});
  }

  BoardPlan plan_;
  TextField width_;
  TextField height_;
  TextField seed_;
  double free_bytes_ = static_cast<double>(available_memory_bytes());
};

}  // namespace

std::unique_ptr<PanelView> make_board_panel(Game& game) {
  return std::make_unique<BoardPanel>(game);
}

}  // namespace petri
