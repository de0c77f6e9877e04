#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/view/object_reports.h"
#include "ui/panels/panel_view.h"
#include "ui/widgets/scroll_list.h"
#include "ui/wording.h"

namespace petri {

// What identify or the census found.
class AnalysisPanel : public PanelView {
 public:
  AnalysisPanel(Host& host, const ObjectReports& reports) : PanelView(host), reports_(reports) {}

  Shape shape() const override {
    const auto rows = static_cast<float>(std::min<std::size_t>(findings().census.size(), 16));
    return rows > 0 ? Shape{"Census", 420, 26 + rows * row_height} : Shape{"What it is", 420, 84};
  }

  void show(Widgets& ui, Box body) override {
    const Skin& skin = ui.skin();
    const std::vector<CensusEntry>& census = findings().census;
    ui.canvas().text(findings().subject, body.cut_top(16, 10), {skin.dim_text});
    if (census.empty()) paragraph(ui, body, findings().verdict, {skin.accent, 15}, 3);
    const ScrollList::Look look{.name = "census",
                                .count = static_cast<int>(census.size()),
                                .item_height = row_height,
                                .picking = ScrollList::Picking::None};
    list_.show(ui, body, look, [&](int index, const Box& box) {
      const auto most = static_cast<float>(std::ranges::max(census, {}, &CensusEntry::count).count);
      Box bar = box.inset(0, 2);
      bar.width = std::max(4.0F, bar.width * static_cast<float>(census[index].count) / most);
      ui.canvas().fill(bar, skin.chosen, 5);
      Box row = box.inset(10, 0);
      ui.canvas().text(format_count(census[index].count), row.cut_right(90),
                       {skin.text, measure::body_text, Align::Right});
      ui.canvas().text(capitalised(census[index].name), row, {skin.text});
    });
  }

 private:
  static constexpr float row_height = 28;

  const Findings& findings() const {
    const std::optional<Findings>& found = reports_.findings();
    return found ? *found : none_;
  }

  const ObjectReports& reports_;
  Findings none_{.subject = "Nothing has been studied yet"};
  ScrollList list_;
};

}  // namespace petri
