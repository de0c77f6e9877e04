#include "ui/panels/label_panel.h"

#include <string_view>
#include <utility>
#include <vector>

#include "game/board/labels/label_tool.h"
#include "ui/widgets/text_area.h"

namespace petri {
namespace {

class LabelPanel : public PanelView {
 public:
  LabelPanel(Host& host, LabelTool& tool)
      : PanelView(host),
        tool_(tool),
        draft_(tool.draft()),
        is_new_(!draft_.label),
        text_(draft_.label ? draft_.label->text.text : "") {
    text_.select_all();
  }

  Shape shape() const override { return {is_new_ ? "New label" : "Edit the label", 380}; }

  void show(Widgets& ui, Box& body) override {
    // A phone's keyboard has no other way to start a line.
    const bool enter_ends = !ui.is_for_thumbs() && !ui.event().shift && text_.is_focused();
    if (enter_ends && ui.take_key(SDLK_RETURN)) return finish();
    is_edited_ |= text_.show(ui, body.cut_top(12 + 3 * measure::line, 10), "label", "Text");

    std::vector<Footer::Button> buttons{{"Done", 72, Emphasis::Primary}};
    if (!is_new_) buttons.push_back({"Delete", 72});
    const Footer footer(ui, body, ui.is_for_thumbs() ? "" : "Shift+Enter starts a new line",
                        std::move(buttons));
    const std::string_view pressed = footer.show(ui);
    if (pressed == "Delete") {
      is_edited_ = false;
      tool_.write(draft_, "");
    }
    if (!pressed.empty()) return finish();
    // The key goes on to the game, which may save the board or undo.
    const WidgetEvent& event = ui.event();
    const bool is_shortcut = event.control && !event.alt && event.key < SDLK_LCTRL;
    if (ui.is_pending(WidgetEvent::Kind::Key) && is_shortcut) finish();
  }

  void commit_typing() override {
    if (std::exchange(is_edited_, false)) tool_.write(draft_, text_.text());
  }

 private:
  void finish() {
    commit_typing();
    close();
  }

  LabelTool& tool_;
  LabelDraft draft_;
  bool is_new_;
  TextArea text_;
  bool is_edited_ = false;
};

}  // namespace

std::unique_ptr<PanelView> make_label_panel(Host& host, LabelTool& tool) {
  return std::make_unique<LabelPanel>(host, tool);
}

}  // namespace petri
