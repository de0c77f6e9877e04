#include "ui/panels/info_panel.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/board/editing/board_changes.h"
#include "ui/panels/folder_browser.h"
#include "ui/panels/info_form.h"
#include "ui/wording.h"

namespace petri {
namespace {

class InfoPanel : public PanelView {
 public:
  InfoPanel(Host& host, BoardChanges& changes, const Frame& frame)
      : PanelView(host), changes_(changes), frame_(frame), form_(frame.facts.info) {}

  Shape shape() const override {
    const std::size_t rows = form_.wanted_rows();
    return {"About this pattern", 520,
            form_.height(rows) + facts_gap + static_cast<float>(facts().size()) * fact_height};
  }

  void show(Widgets& ui, Box& body) override {
    // An undo may change them while the panel is open.
    if (due_seconds_ == Widgets::never && !changes_.is_changing() &&
        frame_.facts.info != form_.info())
      form_ = InfoForm(frame_.facts.info);

    const bool is_pointer_inside = ui.canvas().unclipped_part(body).contains(ui.pointer());
    const bool is_on_page = ui.is_on_page();
    Box facts_room = is_on_page ? Box{} : cut_facts_room(body);
    const std::size_t rows = form_.comment_rows();
    if (form_.show(ui, body)) due_seconds_ = ui.now_seconds() + typing_rest_seconds;
    if (is_on_page) body.cut_top(facts_gap);
    show_facts(ui, is_on_page ? body : facts_room);
    if (form_.comment_rows() != rows) ui.redraw_at(ui.now_seconds());  // The height follows them.
    if (ui.take_key(SDLK_RETURN)) close();

    if (ui.now_seconds() >= due_seconds_ || ends_typing(ui, is_pointer_inside)) commit_typing();
    ui.redraw_at(due_seconds_);
  }

  // Each change is a step to undo, so what is typed in one go is sent as one.
  void commit_typing() override {
    if (std::exchange(due_seconds_, Widgets::never) != Widgets::never)
      changes_.set_info(form_.info());
  }

 private:
  static constexpr float facts_gap = 12;
  static constexpr double typing_rest_seconds = 2;

  // Whether the event goes on to the game, which may then save, undo or close the board.
  static bool ends_typing(const Widgets& ui, bool is_pointer_inside) {
    using enum WidgetEvent::Kind;
    const WidgetEvent& event = ui.event();
    if (event.kind == Press || event.kind == MiddlePress) return !is_pointer_inside;
    const bool is_modifier = event.key >= SDLK_LCTRL && event.key <= SDLK_RGUI;
    const bool moves_focus = event.key == SDLK_TAB && !event.control && !event.alt;
    return ui.is_pending(Key) && !is_modifier && !moves_focus;
  }

  std::vector<std::pair<std::string_view, std::string>> facts() const {
    const Frame& frame = frame_;
    const std::string& path = frame.facts.path;
    const auto& seed = frame_.facts.seed;
    std::vector<std::pair<std::string_view, std::string>> facts{
        {"File", std::string(name_in_path(path))},
        {"Folder", host().traits().has_folders() ? path.substr(0, path.rfind('/') + 1) : ""},
        {"Rule", full_rule_name(frame.rule, frame.topology)},
        {"Board", board_label(frame.topology)},
        {"Seed", seed ? std::to_string(*seed) : ""},
        {"Generation", format_count(frame.generation)},
        {"Live cells", format_count(frame.population)},
        {"Engine", frame.engine + ", in " + format_bytes(static_cast<double>(frame.memory_bytes))}};
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
  }

  // In a low window the last ones give way to the fields.
  Box cut_facts_room(Box& body) const {
    const float room = std::max(0.0F, body.height - form_.height(3) - facts_gap);
    const std::size_t count =
        std::min(facts().size(), static_cast<std::size_t>(room / fact_height));
    return body.cut_bottom(static_cast<float>(count) * fact_height, facts_gap);
  }

  void show_facts(Widgets& ui, Box& room) const {
    for (const auto& [label, value] : facts()) {
      if (room.height > measure::line) fact_row(ui, room, label, value);
    }
  }

  BoardChanges& changes_;
  const Frame& frame_;
  InfoForm form_;
  double due_seconds_ = Widgets::never;  // When what has been typed goes to the board.
};

}  // namespace

std::unique_ptr<PanelView> make_info_panel(Host& host, BoardChanges& changes, const Frame& frame) {
  return std::make_unique<InfoPanel>(host, changes, frame);
}

}  // namespace petri
