#include "ui/panels/analysis_panel.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.h"
#include "game/study/object_reports.h"
#include "ui/widgets/scroll_list.h"
#include "ui/wording.h"

namespace petri {
namespace {

class AnalysisPanel : public PanelView {
 public:
  AnalysisPanel(Host& host, ObjectReports& reports) : PanelView(host), reports_(reports) {}

  Shape shape() const override {
    const std::optional<Census>& census = findings().census;
    if (!census) return {"What it is", 440, 176};
    const auto rows = static_cast<float>(std::min<std::size_t>(census->objects.size(), 16));
    return {"Census", 520, 26 + 10 + measure::control, rows, row_height};
  }

  void show(Widgets& ui, Box body) override {
    const Findings& found = findings();
    ui.canvas().text(found.subject, body.cut_top(16, 10), {ui.skin().dim_text});
    if (found.identity) show_identity(ui, body, *found.identity);
    if (found.census) show_census(ui, body, *found.census);
  }

 private:
  static constexpr float row_height = 28;

  const Findings& findings() const {
    const std::optional<Findings>& found = reports_.findings();
    return found ? *found : none_;
  }

  void show_identity(Widgets& ui, Box body, const Identity& identity) {
    Box footer = body.cut_bottom(measure::control, 6);
    paragraph(ui, body, describe(identity), {ui.skin().accent, 15}, 2);
    body.cut_top(6);
    const std::string lines = particulars(identity);
    for (const std::string_view line : split(lines, "\n")) {
      Box row = body.cut_top(21);
      const std::size_t colon = line.find(':');
      ui.canvas().text(line.substr(0, colon), row.cut_left(84), {ui.skin().dim_text});
      ui.canvas().text(line.substr(colon + 2), row, {ui.skin().text});
    }
    if (button(ui, footer.cut_right(72, measure::gap), "Copy"))
      reports_.copy(findings().text(), "the result");
    if (identity.apgcode && button(ui, footer.cut_right(140), "Copy the apgcode"))
      reports_.copy(*identity.apgcode, "the apgcode");
  }

  void show_census(Widgets& ui, Box body, const Census& census) {
    const Skin& skin = ui.skin();
    Box footer = body.cut_bottom(measure::control, 10);
    const ScrollList::Look look{.name = "census",
                                .count = static_cast<int>(census.objects.size()),
                                .item_height = row_height};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      const CensusEntry& entry = census.objects[index];
      Box bar = box.inset(0, 2);
      bar.width = std::max(4.0F, bar.width * static_cast<float>(entry.count) /
                                     static_cast<float>(census.objects.front().count));
      ui.canvas().fill(bar, faded(skin.text, 0.07F), 5);
      Box row = box.inset(10, 0);
      ui.canvas().text(format_count(entry.count), row.cut_right(76, measure::gap),
                       {skin.text, measure::body_text, Align::Right});
      ui.canvas().text(capitalised(entry.label()), row.cut_left(170, measure::gap), {skin.text});
      ui.canvas().text(entry.apgcode.value_or(""), row, {skin.dim_text, measure::small_text});
    });
    if (button(ui, footer.cut_right(120, measure::gap), "Copy the table"))
      reports_.copy(findings().text(), "the table");
    std::string note = counted_noun(census.total(), "object");
    if (census.unsettled > 0) {
      note += ", and " + counted_noun(census.unsettled, "group") + " still changing";
    } else if (!census.objects.empty()) {
      note += ". A click goes to one.";
    }
    ui.canvas().text(note, footer, {skin.dim_text, measure::small_text});
    if (!picked) return;
    close();
    reports_.go_to_example(census.objects[*picked]);
  }

  ObjectReports& reports_;
  Findings none_{.subject = "Nothing has been studied yet"};
  ScrollList list_;
};

}  // namespace

std::unique_ptr<PanelView> make_analysis_panel(Host& host, ObjectReports& reports) {
  return std::make_unique<AnalysisPanel>(host, reports);
}

}  // namespace petri
