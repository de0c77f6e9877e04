#include "ui/panels/script_panel.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "game/scripts/scripts.h"
#include "ui/panels/script_file_panel.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

// A text to read, with buttons and perhaps a field below it.
class ScriptPanel : public PanelView {
 public:
  ScriptPanel(Host& host, Scripts& scripts, ScriptQuestion question)
      : PanelView(host),
        scripts_(scripts),
        question_(std::move(question)),
        field_(question_.initial),
        answers_(question_.choices) {
    field_.editor().select_all();
    if (answers_.empty()) answers_.emplace_back("OK");
  }

  Shape shape() const override {
    return {question_.title, is_wide_ ? 620.0F : 440.0F, text_height() + controls_height_};
  }

  void show(Widgets& ui, Box& body) override {
    std::vector<std::string_view> labels(answers_.begin(), answers_.end());
    if (question_.can_cancel) labels.emplace_back(question_.cancel_label);
    const bool has_field = question_.kind == ScriptQuestion::Kind::Text;
    measure_all(ui, body.width, labels, has_field);

    Box text = body.cut_top(ui.is_on_page() ? text_height() : body.height - controls_height_);
    if (ui.is_on_page()) show_text(ui, text);
    if (!lines_.empty()) body.cut_top(gap_below_text);
    if (has_field) field_.show(ui, body.cut_top(control_height(ui), gap_below_text), {"answer"});
    if (!has_field && ui.event().key != SDLK_UP && ui.event().key != SDLK_DOWN)
      ui.tab_with_arrows();
    std::optional<std::size_t> pressed;
    const std::vector<Box> places = cut_button_places(ui, body, labels);
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (button(ui, places[i], labels[i], i == 0 ? Emphasis::Primary : Emphasis::Plain))
        pressed = i;
    }
    if (ui.take_key(SDLK_RETURN)) pressed = 0;
    ui.set_focusable(false);
    if (!ui.is_on_page()) show_text(ui, text);

    if (pressed == answers_.size()) {
      scripts_.answer(std::nullopt);
    } else if (pressed) {
      scripts_.answer(has_field ? field_.text() : answers_[*pressed]);
    }
  }

 private:
  static constexpr float gap_below_text = 14;
  static constexpr std::size_t most_lines_in_sight = 20;
  static constexpr std::size_t most_lines = 2000;

  float text_height() const {
    return measure::line * static_cast<float>(std::min(lines_.size(), most_lines_in_sight));
  }

  void measure_all(Widgets& ui, float width, std::span<const std::string_view> labels,
                   bool has_field) {
    if (std::exchange(wrapped_width_, width) == width) return;
    wrap(ui.canvas(), width - 14);
    Box room{0, 0, width, 1e6};
    cut_button_places(ui, room, labels);
    controls_height_ = room.y + (lines_.empty() ? 0 : gap_below_text) +
                       (has_field ? control_height(ui) + gap_below_text : 0);
    is_wide_ = is_wide_ || lines_.size() > most_lines_in_sight / 2;
    ui.redraw_at(ui.now_seconds());
  }

  // Empty lines and indents stay, as a script may have laid out a table.
  void wrap(Canvas& canvas, float width) {
    lines_.clear();
    std::string_view rest = question_.text;
    while (!rest.empty() && lines_.size() < most_lines) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      if (canvas.text_width(line, measure::body_text) <= width) {
        lines_.push_back(line);
        continue;
      }
      constexpr std::size_t most_line_bytes = 20'000;
      for (const std::string_view part :
           canvas.wrap(line.substr(0, most_line_bytes), measure::body_text, width))
        lines_.push_back(part);
      if (line.size() > most_line_bytes) lines_.emplace_back("…");
    }
    if (!rest.empty()) lines_.emplace_back("…");
  }

  void show_text(Widgets& ui, Box room) {
    const ScrollList::Look look{.name = "text",
                                .count = static_cast<int>(lines_.size()),
                                .item_height = measure::line,
                                .picking = ScrollList::Picking::None,
                                .driven = true};
    list_.show(ui, room, look, [&](int index, const Box& box) {
      ui.canvas().text(lines_[index], box, {ui.skin().text});
    });
  }

  Scripts& scripts_;
  ScriptQuestion question_;
  TextField field_;
  std::vector<std::string> answers_;
  ScrollList list_;
  std::vector<std::string_view> lines_;
  float wrapped_width_ = 0;
  float controls_height_ = measure::control;
  bool is_wide_ = false;
};

}  // namespace

std::unique_ptr<PanelView> make_script_panel(Host& host, Scripts& scripts, Messages& messages) {
  if (scripts.question() == nullptr) return nullptr;
  ScriptQuestion question = *scripts.question();
  using enum ScriptQuestion::Kind;
  // A choice's title is the question itself, which must be read to its end.
  constexpr std::size_t most_title_bytes = 36;
  if (question.kind == Choice && question.title.size() > most_title_bytes)
    question.text.insert(0,
                         std::exchange(question.title, "") + (question.text.empty() ? "" : "\n\n"));
  question.title = name_label(question.title.empty() ? scripts.name() : question.title);
  if (question.kind == FileToOpen || question.kind == Folder || question.kind == FileToSave)
    return make_script_file_panel(host, scripts, messages, std::move(question));
  return std::make_unique<ScriptPanel>(host, scripts, std::move(question));
}

}  // namespace petri
