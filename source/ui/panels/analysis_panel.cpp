#include "ui/panels/analysis_panel.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
    if (!census) return {"What it is", 480};
    const auto rows = static_cast<float>(std::min<std::size_t>(census->objects.size(), 16));
    return {"Census", 520, 26 + 10 + measure::control, rows, row_height};
  }

  void show(Widgets& ui, Box& body) override {
    const Findings& found = findings();
    note_row(ui, body, found.subject, {ui.skin().dim_text});
    body.cut_top(7);
    if (found.identity) show_identity(ui, body, *found.identity);
    if (found.census) show_census(ui, body, *found.census);
  }

 private:
  static constexpr float row_height = 28;

  const Findings& findings() const {
    const std::optional<Findings>& found = reports_.findings();
    return found ? *found : none_;
  }

  void show_identity(Widgets& ui, Box& body, const Identity& identity) {
    paragraph(ui, body, describe(identity), {ui.skin().accent, 15});
    body.cut_top(6);
    std::vector<Footer::Button> buttons{{"Copy", 72}};
    if (identity.apgcode) buttons.push_back({"Copy the apgcode", 140});
    // On a phone the facts fill more than the screen.
    std::optional<Footer> footer;
    if (ui.is_for_thumbs()) footer.emplace(ui, body, "", buttons);
    const std::string lines = particulars(identity);
    for (const std::string_view line : split(lines, "\n")) {
      const std::size_t colon = line.find(':');
      fact_row(ui, body, line.substr(0, colon), line.substr(colon + 2));
    }
    body.cut_top(measure::gap);
    if (!footer) footer.emplace(ui, body, "", buttons);
    const std::string_view pressed = footer->show(ui);
    if (pressed == buttons.front().label) {
      reports_.copy(findings().text(), "the result");
    } else if (identity.apgcode && !pressed.empty()) {
      reports_.copy(*identity.apgcode, "the apgcode");
    }
  }

  void show_census(Widgets& ui, Box& body, const Census& census) {
    const Skin& skin = ui.skin();
    std::string note = counted_noun(census.total(), "object");
    if (census.unsettled > 0) {
      note += ", and " + counted_noun(census.unsettled, "group") + " still changing";
    } else if (!census.objects.empty()) {
      note += ui.is_for_thumbs() ? ". A tap goes to one." : ". A click goes to one.";
    }
    const Footer footer(ui, body, note, {{"Copy the table", 120}});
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
      const std::string count = format_count(entry.count);
      ui.canvas().text(
          count, row.cut_right(ui.canvas().text_width(count, measure::body_text), measure::gap),
          {skin.text});
      const bool has_code = row.width > 260;
      ui.canvas().text(capitalised(entry.label()), has_code ? row.cut_left(170, measure::gap) : row,
                       {skin.text});
      if (has_code)
        ui.canvas().text(entry.apgcode.value_or(""), row, {skin.dim_text, measure::small_text});
    });
    if (!footer.show(ui).empty()) reports_.copy(findings().text(), "the table");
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
