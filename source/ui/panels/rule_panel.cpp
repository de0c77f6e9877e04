#include "ui/panels/rule_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "formats/rule_search.h"
#include "game/board/appearance.h"
#include "game/board/editing/board_changes.h"
#include "game/board/editing/lively_rule.h"
#include "game/messages.h"
#include "game/unseen_folders.h"
#include "life/rules/life_like.h"
#include "life/rules/named_rules.h"
#include "simulation/frame.h"
#include "storage/library.h"
#include "ui/panels/live_boards.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

class RulePanel : public PanelView {
 public:
  RulePanel(Host& host, BoardChanges& changes, const Frame& frame, const Appearance& appearance,
            const RuleSearch& search, Messages& messages)
      : PanelView(host),
        changes_(changes),
        frame_(frame),
        appearance_(appearance),
        search_(search),
        messages_(messages) {
    find_offers();
    auto current = std::ranges::find(offers_, frame.rule.name(), &Offer::rule);
    if (current == offers_.end())
      current = offers_.insert(
          offers_.begin(),
          {"This board's", frame.rule.name(), "The rule that is running now", {frame.rule}});
    list_.select(static_cast<int>(current - offers_.begin()));
  }

  Shape shape() const override {
    return {"Rule", host().traits().is_for_thumbs ? 600.0F : 500.0F, 580};
  }

  void show(Widgets& ui, Box& body) override {
    previews_.begin_pass(ui);
    Box top = body.cut_top(control_height(ui), measure::gap);
    const Box dice = top.cut_right(is_narrow(body) ? 66 : 80, measure::gap);
    if (typed_.show(ui, top, {"rule", "Search, or type a rule such as B36/S23", icons::search})
            .edited) {
      find_offers();
      list_.select(0);
    }
    if (button(ui, dice, "Random")) type_rule(rule_for_soups(changes_.fresh_soup().seed()));
    show_counts(ui, body);
    if (offers_.empty()) placeholder(ui, body, problem_);
    const ScrollList::Look look{.name = "rules",
                                .count = static_cast<int>(offers_.size()),
                                .item_height = is_narrow(body) ? 88.0F : 68.0F,
                                .driven = true,
                                .describe = [this](int index, const Box&) {
                                  return dotted({offers_[index].rule, offers_[index].summary});
                                }};
    const auto picked = list_.show(
        ui, body, look, [&](int index, const Box& box) { draw(ui, offers_[index], box); });
    if (!picked) return;
    close();
    if (*picked == 0) messages_.warn(typed_warnings_);
    changes_.set_rule(offers_[*picked].parsed);
  }

 private:
  struct Offer {
    std::string_view name;
    std::string rule;
    std::string_view summary;
    RuleAndBoard parsed;
  };

  static bool is_narrow(const Box& box) { return box.width < 300; }

  void type_rule(const Rule& rule) {
    typed_.editor().set_text(rule.name());
    find_offers();
    list_.select(0);
  }

  // The room for nine switches. Their label goes above them if they need the width.
  static Box cut_switch_grid(Widgets& ui, Box& body, std::string_view label) {
    constexpr float label_width = 92;
    const bool is_beside = body.width >= label_width + 9 * ui.pressable(1);
    if (!is_beside) ui.canvas().text(label, body.cut_top(measure::line), {ui.skin().dim_text});
    const int columns = even_columns(9, ui.pressable(1), body.width);
    const int rows = (8 + columns) / columns;
    Box grid = body.cut_top(static_cast<float>(rows) * ui.pressable(28));
    if (is_beside) ui.canvas().text(label, grid.cut_left(label_width), {ui.skin().dim_text});
    return grid;
  }

  // The selected rule's births and survivals, as switches. They are dim for a rule that is not made
  // of such counts, and then start from Life.
  void show_counts(Widgets& ui, Box& body) {
    const auto index = static_cast<std::size_t>(list_.selected());
    Rule rule = index < offers_.size() ? offers_[index].parsed.rule : Rule();
    const bool has_counts = rule.as<LifeLike>() != nullptr &&
                            rule.as<LifeLike>()->counts_eight_neighbours() &&
                            !rule.name().starts_with("B0");
    if (!has_counts) rule = Rule();
    const Transitions& now = rule.as<LifeLike>()->transitions(false);
    std::array<unsigned, 2> counts{now.birth, now.survival};
    const std::array<unsigned, 2> before = counts;
    ui.set_focusable(false);
    for (const int half : {0, 1}) {
      const Box grid = cut_switch_grid(ui, body, half == 0 ? "Born with" : "Survives with");
      const int columns = even_columns(9, ui.pressable(1), grid.width);
      body.cut_top(half == 0 ? 2 : measure::gap);
      for (int count = 1 - half; count <= 8; ++count) {
        const std::string digit = std::to_string(count);
        const std::string tip =
            fmt::format("{} with {} live neighbour{}",
                        half == 0 ? "An empty cell is born" : "A live cell survives", count,
                        count == 1 ? "" : "s");
        const Box box = ui.is_for_thumbs() ? grid.cell(count, columns, (8 + columns) / columns)
                                           : grid.column(count, 9, 2);
        ui.canvas().fill(box.inset(1), ui.skin().raised, measure::radius);
        const bool on = has_counts && (counts[half] >> count & 1) != 0;
        if (icon_button(ui, box, {.tooltip = tip, .label = digit, .on = on, .enabled = has_counts}))
          counts[half] ^= 1U << count;
      }
    }
    ui.set_focusable(true);
    if (counts != before)
      type_rule(Rule::parse(
          fmt::format("B{}/S{}/C{}", digits_of(counts[0]), digits_of(counts[1]), rule.states())));
  }

  static std::string digits_of(unsigned counts) {
    std::string digits;
    for (int count = 0; count <= 8; ++count) {
      if ((counts >> count & 1) != 0) digits += std::to_string(count);
    }
    return digits;
  }

  // What was typed comes first if it is a rule, and then the well-known rules that mention it.
  void find_offers() {
    offers_.clear();
    typed_warnings_.clear();
    const std::string typed(trimmed(typed_.text()));
    std::string exact;
    try {
      const RuleAndBoard parsed = search_.find_with_board(typed, &typed_warnings_);
      exact = full_rule_name(parsed.rule, parsed.topology);
      offers_.push_back(
          {"Your rule", exact, "Run the board under the rule that you typed", parsed});
    } catch (const Error& error) {
      problem_ = sentence(without_unseen_folders(error.what(), host().traits()));
    }
    for (const NamedRule& named : named_rules()) {
      Offer offer{named.name, std::string(named.rule), named.summary};
      const std::string words =
          std::string(named.name) + ' ' + offer.rule + ' ' + std::string(named.summary);
      if (offer.rule == exact) {
        offer.parsed = offers_.front().parsed;
        offers_.front() = std::move(offer);
      } else if (lower_case(words).find(lower_case(typed)) != std::string::npos) {
        offer.parsed = {Rule::parse(named.rule)};
        offers_.push_back(std::move(offer));
      }
    }
    for (const Rule& met : search_.known) {
      const bool is_listed = std::ranges::count(offers_, met.name(), &Offer::rule) > 0;
      if (!is_listed && lower_case(met.name()).find(lower_case(typed)) != std::string::npos)
        offers_.push_back(
            {"From a file", met.name(), "A rule that you have opened or pasted", {met}});
    }
  }

  void draw(Widgets& ui, const Offer& offer, const Box& row) {
    Box box = row.inset(6);
    previews_.draw(
        ui, is_narrow(row) ? box.cut_left(box.width / 4, 4) : box.cut_left(88, 12), offer.rule,
        appearance_.usual_look(), 2, [&](CellSize size) {
          const CellRect middle = CellRect::centred({size.width * 2 / 3, size.height * 2 / 3});
          const bool is_wide = offer.parsed.rule.reach() > 1;
          const Pattern example = example_under(offer.rule);
          const Pattern cells =
              example.empty()
                  ? Soup(is_wide ? 0.5 : 0.48, 2)
                        .pattern(is_wide ? CellRect::centred(size) : middle)
                  : example.moved_to(CellRect::centred(example.bounds().size()).corner());
          return LiveBoards::Start{{.rule = offer.parsed.rule, .cells = cells},
                                   example.population() == 1 ? 60.0 : 10.0};
        });
    const bool is_long = ui.canvas().text_width(offer.summary, measure::small_text) > box.width - 8;
    box = box.inset(4, is_long ? 0 : 9);
    const Skin& skin = ui.skin();
    const bool is_current = offer.rule == frame_.rule.name();
    Box top = box.cut_top(measure::line);
    ui.canvas().text(offer.name,
                     top.cut_left(std::min(top.width, ui.canvas().text_width(offer.name, 14)), 6),
                     {is_current ? skin.accent : skin.text, 14});
    if (is_current && top.width >= 16)
      ui.canvas().icon(icons::check, top.cut_left(16, 6), skin.accent, 16);
    if (top.width > 40)
      ui.canvas().text(offer.rule, top, {skin.dim_text, measure::small_text, Align::Right});
    paragraph(ui, box, offer.summary, {skin.dim_text, measure::small_text}, is_narrow(row) ? 3 : 2);
  }

  BoardChanges& changes_;
  const Frame& frame_;
  const Appearance& appearance_;
  const RuleSearch& search_;
  Messages& messages_;
  LiveBoards previews_;
  TextField typed_;
  ScrollList list_;
  std::vector<Offer> offers_;
  std::vector<std::string> typed_warnings_;  // About the first offer.
  std::string problem_;
};

}  // namespace

std::unique_ptr<PanelView> make_rule_panel(Host& host, BoardChanges& changes, const Frame& frame,
                                           const Appearance& appearance, const RuleSearch& search,
                                           Messages& messages) {
  return std::make_unique<RulePanel>(host, changes, frame, appearance, search, messages);
}

}  // namespace petri
