#include <algorithm>
#include <vector>

#include "base/text.h"
#include "commands/game.h"
#include "life/named_rules.h"
#include "ui/panels/panel_view.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

class RulePanel : public PanelView {
 public:
  explicit RulePanel(Game& game) : PanelView(game) {
    find_offers();
    const auto current = std::ranges::find(offers_, game.frame().rule.name(), &Offer::rule);
    list_.select(current == offers_.end() ? 0 : static_cast<int>(current - offers_.begin()));
  }

  Shape shape() const override { return {"Rule", 480, 520}; }

  void show(Widgets& ui, Box body) override {
    const TextField::Look field{"rule", "Search, or type a rule such as B36/S23", icons::search};
    if (typed_.show(ui, body.cut_top(measure::control, measure::gap), field).edited) {
      find_offers();
      list_.select(0);
    }
    if (offers_.empty()) placeholder(ui, body, problem_);
    const ScrollList::Look look{.name = "rules",
                                .count = static_cast<int>(offers_.size()),
                                .item_height = 48,
                                .driven = true};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      draw(ui, offers_[index], box.inset(10, 6));
    });
    if (!picked) return;
    close();
    game().board.set_rule(RuleAndBoard::parse(offers_[*picked].rule));
  }

 private:
  struct Offer {
    std::string_view name;
    std::string rule;
    std::string_view summary;
  };

  // What was typed comes first if it is a rule, and then the well-known rules that mention it.
  void find_offers() {
    offers_.clear();
    const std::string typed(trimmed(typed_.text()));
    std::string exact;
    try {
      const RuleAndBoard parsed = RuleAndBoard::parse(typed);
      exact = full_rule_name(parsed.rule, parsed.topology);
      offers_.push_back({"Your rule", exact, "Run the board under the rule that you typed"});
    } catch (const Error& error) {
      problem_ = sentence(error.what());
    }
    for (const NamedRule& named : named_rules()) {
      Offer offer{named.name, std::string(named.rule), named.summary};
      const std::string words =
          std::string(named.name) + ' ' + offer.rule + ' ' + std::string(named.summary);
      if (offer.rule == exact) {
        offers_.front() = std::move(offer);
      } else if (lower_case(words).find(lower_case(typed)) != std::string::npos) {
        offers_.push_back(std::move(offer));
      }
    }
  }

  void draw(Widgets& ui, const Offer& offer, Box box) const {
    const Skin& skin = ui.skin();
    const bool is_current = offer.rule == game().frame().rule.name();
    Box top = box.cut_top(box.height / 2);
    ui.canvas().text(offer.name, top.cut_left(ui.canvas().text_width(offer.name, 14), 6),
                     {is_current ? skin.accent : skin.text, 14});
    if (is_current) ui.canvas().icon(icons::check, top.cut_left(16, 6), skin.accent, 16);
    ui.canvas().text(offer.rule, top, {skin.dim_text, measure::small_text, Align::Right});
    ui.canvas().text(offer.summary, box, {skin.dim_text, measure::small_text});
  }

  TextField typed_;
  ScrollList list_;
  std::vector<Offer> offers_;
  std::string problem_;
};

}  // namespace

std::unique_ptr<PanelView> make_rule_panel(Game& game) {
  return std::make_unique<RulePanel>(game);
}

}  // namespace petri
