#include "ui/panels/rule_panel.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/board/appearance.h"
#include "game/board/editing/board_changes.h"
#include "game/board/editing/lively_rule.h"
#include "game/messages.h"
#include "game/rule_mutation.h"
#include "simulation/frame.h"
#include "storage/library.h"
#include "ui/panels/live_boards.h"
#include "ui/panels/rule_offers.h"
#include "ui/panels/rule_switches.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

// The field holds the draft: the first offer for its text is the rule that the switches and buttons
// change, and they type their result back. The board has none of it until an offer is picked.
class RulePanel : public PanelView {
 public:
  RulePanel(Host& host, BoardChanges& changes, const Frame& frame, const Appearance& appearance,
            const KnownRules& known, Messages& messages)
      : PanelView(host),
        changes_(changes),
        frame_(frame),
        appearance_(appearance),
        messages_(messages),
        rules_(known, host.traits()) {}

  Shape shape() const override {
    return {"Rule", host().traits().is_for_thumbs ? 600.0F : 500.0F, 580};
  }

  void show(Widgets& ui, Box& body) override {
    previews_.begin_pass(ui);
    follow_board();
    if (!earlier_texts_.empty() && ui.take_shortcut(SDLK_z)) take_back();
    Box top = body.cut_top(control_height(ui), measure::gap);
    const Box back = top.cut_right(top.height, 4);
    if (typed_.show(ui, top, {"rule", "Search, or type a rule such as B36/S23", icons::search})
            .edited)
      find_offers(false);
    show_buttons(ui, body);
    if (!shows_letters_) {
      show_list(ui, body);
    } else if (ui.is_on_page()) {
      show_letters(ui, body, 0);
    } else {
      constexpr float margin = 14;

      letters_page_.show(ui, body.inset(-margin, 0), margin, [&](Box& page) {
        show_letters(ui, page, body.height - 2 * ScrollPage::lead);
      });
    }
    ui.set_focusable(false);  // The keyboard has Ctrl+Z.
    if (icon_button(ui, back,
                    {.icon = icons::undo,
                     .tooltip = "Take back the last change",
                     .enabled = !earlier_texts_.empty()}) &&
        !earlier_texts_.empty())
      take_back();
  }

 private:
  static bool is_narrow(const Box& box) { return box.width < 300; }

  void find_offers(bool keeps_all) {
    offers_ = rules_.matching(typed_.text(), keeps_all);
    draft_ = offers_.empty() ? std::nullopt : rules_.read(offers_.front().rule).parsed;
    terms_ = draft_ ? RuleTerms::of(draft_->rule) : std::nullopt;
    list_.select(0);
  }

  // It is left selected, so that typing starts a search.
  void set_text(const std::string& text) {
    typed_.editor().set_text(text);
    typed_.editor().select_all();
    find_offers(true);
  }

  // An undo or a mutation may reach the board while the panel is open. A draft stays as it is.
  void follow_board() {
    if (rules_.present() == frame_.rule.name()) return;
    const bool is_untouched = typed_.text() == rules_.present();
    rules_.set_present(frame_.rule);
    if (is_untouched) set_text(rules_.present());
  }

  void change_to(const Rule& rule) {
    earlier_texts_.push_back(typed_.text());
    set_text(full_rule_name(rule, draft_ ? draft_->topology : Topology()));
  }

  void take_back() {
    set_text(earlier_texts_.back());
    earlier_texts_.pop_back();
  }

  void mutate() {
    if (!draft_ || !terms_) return messages_.say(std::string(why_no_mutation));
    const Mutation mutation = mutated(draft_->rule, changes_.fresh_soup().seed());
    change_to(mutation.rule);
    offers_.front().summary = "Mutated: now " + mutation.change();
    switches_.turn_to(mutation.term.neighbours);
  }

  void pick(const RuleOffer& offer) {
    const RuleOffers::Reading& reading = rules_.read(offer.rule);
    if (!reading.parsed) return messages_.say(reading.problem, Message::Kind::Error);
    close();
    messages_.warn(reading.warnings);
    changes_.set_rule(*reading.parsed);
  }

  std::string problem() {
    return rules_.read(offers_.empty() ? std::string(trimmed(typed_.text())) : offers_.front().rule)
        .problem;
  }

  void show_buttons(Widgets& ui, Box& body) {
    const int columns = body.width < 240 ? 2 : 3;
    const Box row = body.cut_top(control_height(ui), measure::gap);
    if (button(ui, row.column(0, columns, measure::gap), "Random"))
      change_to(rule_for_soups(changes_.fresh_soup().seed()));
    if (button(ui, row.column(1, columns, measure::gap), "Mutate")) mutate();
    const Box last =
        columns == 3 ? row.column(2, 3, measure::gap) : body.cut_top(row.height, measure::gap);
    // It keeps its name, and so the focus, whichever way it leads.
    ui.canvas().fill(last, ui.skin().raised, measure::radius);
    ui.canvas().text(shows_letters_ ? "List of rules" : "Edit the rule", last,
                     {ui.skin().text, measure::body_text, Align::Centre});
    if (icon_button(ui, last, {.tooltip = "Switch between the list and the editor"})) {
      shows_letters_ = !shows_letters_;
      if (terms_) switches_.turn_to_letters_of(*terms_);
    }
  }

  // On an upright phone the digits would push the list out of sight, and the editor has them too.
  void show_list(Widgets& ui, Box& body) {
    if (terms_ && RuleSwitches::fits_counts_in_two_rows(ui, body.width)) {
      if (const auto term = switches_.show_counts(ui, body, *terms_))
        change_to(terms_->switched(*term));
    }
    if (offers_.empty()) placeholder(ui, body, problem());
    const ScrollList::Look look{.name = "rules",
                                .count = static_cast<int>(offers_.size()),
                                .item_height = is_narrow(body) ? 88.0F : 68.0F,
                                .driven = true,
                                .describe = [this](int index, const Box&) {
                                  return dotted({offers_[index].rule, offers_[index].summary});
                                }};
    const auto picked = list_.show(
        ui, body, look, [&](int index, const Box& box) { draw(ui, offers_[index], box); });
    if (picked) pick(offers_[*picked]);
  }

  // The preview takes what the rest leaves of `height`.
  void show_letters(Widgets& ui, Box& body, float height) {
    const float bottom = body.y + height;
    if (!draft_) return placeholder(ui, body, problem());
    std::optional<RuleTerm> flipped;
    if (terms_ && terms_->can_have_letters()) {
      flipped = switches_.show_letters(ui, body, *terms_);
    } else {
      placeholder(ui, body,
                  terms_
                      ? "This rule has no letters to edit, since those need all eight neighbours."
                      : "This rule has no letters to edit. Only rules of births and survivals, "
                        "such as B3/S23, have them.");
      if (terms_) flipped = switches_.show_counts(ui, body, *terms_);
    }
    const float preview_height =
        std::max(84.0F, bottom - body.y - measure::gap - control_height(ui));
    draw_preview(ui, body.cut_top(preview_height, measure::gap), offers_.front(), 3);
    if (button(ui, body.cut_top(control_height(ui)), "Use this rule", Emphasis::Primary) ||
        ui.take_key(SDLK_RETURN))
      pick(offers_.front());
    if (flipped && terms_) change_to(terms_->switched(*flipped));
  }

  void draw_preview(Widgets& ui, const Box& box, const RuleOffer& offer, float cell_points) {
    const std::optional<RuleAndBoard>& parsed = rules_.read(offer.rule).parsed;
    if (!parsed) return ui.canvas().icon(icons::warning, box, ui.skin().error, 24);
    previews_.draw(ui, box, offer.rule, appearance_.usual_look(), cell_points, [&](CellSize size) {
      const CellRect middle = CellRect::centred({size.width * 2 / 3, size.height * 2 / 3});
      const bool is_wide = parsed->rule.reach() > 1;
      const Pattern example = example_under(offer.rule);
      const Pattern cells =
          example.empty()
              ? Soup(is_wide ? 0.5 : 0.48, 2).pattern(is_wide ? CellRect::centred(size) : middle)
              : example.moved_to(CellRect::centred(example.bounds().size()).corner());
      return LiveBoards::Start{{.rule = parsed->rule, .cells = cells},
                               example.population() == 1 ? 60.0 : 5.0 * cell_points};
    });
  }

  void draw(Widgets& ui, const RuleOffer& offer, const Box& row) {
    Box box = row.inset(6);
    draw_preview(ui, is_narrow(row) ? box.cut_left(box.width / 4, 4) : box.cut_left(88, 12), offer,
                 2);
    const RuleOffers::Reading& reading = rules_.read(offer.rule);
    const std::string& summary = reading.parsed ? offer.summary : reading.problem;
    const bool is_long = ui.canvas().text_width(summary, measure::small_text) > box.width - 8;
    box = box.inset(4, is_long ? 0 : 9);
    const Skin& skin = ui.skin();
    const bool is_current = offer.rule == frame_.rule.name();
    Box top = box.cut_top(measure::line);
    ui.canvas().text(offer.name,
                     top.cut_left(std::min(top.width, ui.canvas().text_width(offer.name, 14)), 6),
                     {is_current ? skin.accent : skin.text, 14});
    if (is_current && top.width >= 16)
      ui.canvas().icon(icons::check, top.cut_left(16, 6), skin.accent, 16);
    if (top.width > 40 && offer.rule != offer.name)
      ui.canvas().text(offer.rule, top, {skin.dim_text, measure::small_text, Align::Right});
    paragraph(ui, box, summary, {skin.dim_text, measure::small_text}, is_narrow(row) ? 3 : 2);
  }

  BoardChanges& changes_;
  const Frame& frame_;
  const Appearance& appearance_;
  Messages& messages_;
  RuleOffers rules_;
  std::vector<RuleOffer> offers_;
  std::optional<RuleAndBoard> draft_;
  std::optional<RuleTerms> terms_;          // The draft's.
  std::vector<std::string> earlier_texts_;  // From before each switch or button.
  bool shows_letters_ = false;
  LiveBoards previews_;
  TextField typed_;
  RuleSwitches switches_;
  ScrollList list_;
  ScrollPage letters_page_;
};

}  // namespace

std::unique_ptr<PanelView> make_rule_panel(Host& host, BoardChanges& changes, const Frame& frame,
                                           const Appearance& appearance, const KnownRules& known,
                                           Messages& messages) {
  return std::make_unique<RulePanel>(host, changes, frame, appearance, known, messages);
}

}  // namespace petri
