#include "ui/panels/hunt_choices.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/text.h"
#include "game/study/hunt.h"
#include "ui/panels/soup_choices.h"
#include "ui/widgets/scroll_list.h"
#include "ui/wording.h"

namespace petri {
namespace {

class HuntSoupsView : public PanelView {
 public:
  HuntSoupsView(Host& host, Hunt& hunt) : PanelView(host), hunt_(hunt) {
    if (const std::optional<HuntResults>& results = hunt.results()) style_ = results->style;
    size_.show_size(style_.size);
  }

  Shape shape() const override { return {"Soups to hunt through", 440}; }

  void show(Widgets& ui, Box& body) override {
    const SoupSymmetry before = style_.symmetry;
    choose_symmetry(ui, body, style_.symmetry);
    if (style_.symmetry != before && style_.size == before.usual_size())
      size_.show_size(style_.symmetry.usual_size());
    size_.show(ui, form_row(ui, body, "Size"));
    choose_density(ui, body, style_.density);

    const std::string problem = read_size();
    paragraph(ui, body,
              problem.empty() ? "Other soups make another hunt. The finds so far are kept, under "
                                "“All hunts”."
                              : problem,
              {problem.empty() ? ui.skin().dim_text : ui.skin().error, measure::small_text});
    body.cut_top(measure::gap);
    const bool starts = !Footer(ui, body, "", {{"Hunt", 84, Emphasis::Primary}}).show(ui).empty() ||
                        ui.take_key(SDLK_RETURN);
    if (!starts || !problem.empty()) return;
    close();
    hunt_.start(style_);
  }

 private:
  std::string read_size() {
    const std::optional<CellSize> size = size_.read(SoupStyle::max_side);
    if (!size || style_.symmetry.fitted(*size).area() == 0) {
      return fmt::format("Each side is a whole number from {} to {}.",
                         style_.symmetry.fitted({1, 1}).area() > 0 ? 1 : 2, SoupStyle::max_side);
    }
    style_.size = *size;
    return style_.density > 0 ? "" : "A soup needs a density above 0.";
  }

  Hunt& hunt_;
  SoupStyle style_;
  SizeFields size_;
};

class KeptHuntsView : public PanelView {
 public:
  KeptHuntsView(Host& host, Hunt& hunt) : PanelView(host), hunt_(hunt), hunts_(hunt.kept()) {}

  Shape shape() const override {
    const auto rows = static_cast<float>(std::clamp<std::size_t>(hunts_.size(), 2, 9));
    return {"All hunts", 460, 0, rows, row_height};
  }

  void show(Widgets& ui, Box& body) override {
    if (hunts_.empty()) return placeholder(ui, body, "No hunt has been kept yet.");
    const auto summary = [this](int index, const Box& = {}) {
      const KeptHunt& hunt = hunts_[index];
      return dotted(
          {counted_noun(hunt.kinds, "find"), counted_noun(hunt.soups, "soup"), hunt.style.text()});
    };
    const ScrollList::Look look{.name = "hunts",
                                .count = static_cast<int>(hunts_.size()),
                                .item_height = row_height,
                                .describe = summary};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      Box row = box.inset(10, 5);
      ui.canvas().text(name_label(hunts_[index].rule.name()), row.cut_top(measure::line),
                       {ui.skin().text});
      ui.canvas().text(summary(index), row, {ui.skin().dim_text, measure::small_text});
    });
    if (!picked) return;
    close();
    hunt_.bring_back(hunts_[*picked]);
  }

 private:
  static constexpr float row_height = 48;

  Hunt& hunt_;
  std::vector<KeptHunt> hunts_;
  ScrollList list_;
};

}  // namespace

std::unique_ptr<PanelView> make_hunt_soups_view(Host& host, Hunt& hunt) {
  return std::make_unique<HuntSoupsView>(host, hunt);
}

std::unique_ptr<PanelView> make_kept_hunts_view(Host& host, Hunt& hunt) {
  return std::make_unique<KeptHuntsView>(host, hunt);
}

}  // namespace petri
