#include "ui/panels/benchmark_panel.h"

#include <string>
#include <vector>

#include "game/messages.h"
#include "game/study/benchmark.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scroll_list.h"

namespace petri {
namespace {

class BenchmarkPanel : public PanelView {
 public:
  BenchmarkPanel(Host& host, const Benchmark& benchmark, Messages& messages)
      : PanelView(host), table_(benchmark.table()), messages_(messages) {}

  Shape shape() const override {
    return {"Benchmark", 600,
            2 * measure::line + 10 + static_cast<float>(table_.rows.size()) * row_height + 44};
  }

  void show(Widgets& ui, Box& body) override {
    const Skin& skin = ui.skin();
    for (const std::string& note : table_.notes)
      note_row(ui, body, note, {skin.dim_text, measure::small_text});
    body.cut_top(10);
    if (!Footer(ui, body, "", {{"Copy the table", 130, Emphasis::Primary}}).show(ui).empty() ||
        ui.take_shortcut(SDLK_c)) {
      host().set_clipboard_text(table_.text);
      messages_.say("Copied the table");
    }
    const int lines = body.width < 300 ? 2 : 1;
    const ScrollList::Look look{.name = "benchmark",
                                .count = static_cast<int>(table_.rows.size()),
                                .item_height = lines == 1 ? row_height : 2 * measure::line + 2,
                                .picking = ScrollList::Picking::None};
    list_.show(ui, body, look, [&](int index, const Box& box) {
      if (index % 2 != 0) ui.canvas().fill(box, skin.raised, 5);
      // The checksum is only in the copy, and a narrow window has room for the speed alone.
      const int columns = box.width > 500 ? 7 : 4;
      for (int column = 0; column < columns; ++column) {
        ui.canvas().text(table_.rows[index].at(column),
                         box.inset(8, 0).cell(column, columns / lines, lines),
                         {index == 0 ? skin.dim_text : skin.text, measure::small_text,
                          column % (columns / lines) == 0 ? Align::Left : Align::Right});
      }
    });
  }

 private:
  static constexpr float row_height = 24;

  const BenchmarkTable& table_;
  Messages& messages_;
  ScrollList list_;
};

}  // namespace

std::unique_ptr<PanelView> make_benchmark_panel(Host& host, const Benchmark& benchmark,
                                                Messages& messages) {
  return std::make_unique<BenchmarkPanel>(host, benchmark, messages);
}

}  // namespace petri
