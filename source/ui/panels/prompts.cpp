#include "ui/panels/prompts.h"

#include <functional>

#include "base/text.h"
#include "game/board/files/pattern_files.h"
#include "game/board/navigator.h"
#include "game/board/playback.h"
#include "game/unseen_folders.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

// Asks for one line of text.
class Prompt : public PanelView {
 public:
  struct Request {
    std::string title;
    std::string_view placeholder;
    std::string_view note;
    std::string_view action;
    // Throws an Error to keep the panel open.
    std::function<void(const std::string& text)> accept;
    std::string first_text;
  };

  Prompt(Host& host, Request request)
      : PanelView(host), request_(std::move(request)), field_(request_.first_text) {
    field_.editor().select_all();
  }

  Shape shape() const override { return {request_.title, 380, 80}; }

  void show(Widgets& ui, Box& body) override {
    Box row = body.cut_top(control_height(ui), 10);
    const Box action = row.cut_right(std::min(80.0F, row.width * 0.38F), measure::gap);
    if (field_.show(ui, row, {"answer", request_.placeholder}).edited) problem_.clear();
    if (button(ui, action, request_.action, Emphasis::Primary) || ui.take_key(SDLK_RETURN)) {
      try {
        request_.accept(field_.text());
        close();
      } catch (const Error& error) {
        problem_ = sentence(without_unseen_folders(error.what(), host().traits()));
      }
    }
    paragraph(ui, body, problem_.empty() ? request_.note : problem_,
              {problem_.empty() ? ui.skin().dim_text : ui.skin().error, measure::small_text},
              ui.is_on_page() ? 8 : 2);
  }

 private:
  Request request_;
  TextField field_;
  std::string problem_;
};

}  // namespace

std::unique_ptr<PanelView> make_generation_prompt(Host& host, Playback& playback,
                                                  const Frame& frame) {
  const auto go = [&](const std::string& text) {
    const bool onward = trimmed(text).starts_with('+');
    const auto count = parse_typed_count(trimmed(text).substr(onward ? 1 : 0));
    if (!count) throw Error("that is not a generation; type a whole number such as 5000 or 2^40");
    playback.go_to(onward ? frame.generation + *count : *count);
  };
  return std::make_unique<Prompt>(
      host,
      Prompt::Request{"Go to generation", "5000, 1e9 or 2^40",
                      host.traits().is_for_thumbs
                          ? "Forward or back. Start with + to count on from here."
                          : "Forward or back. Start with + to count on from here. Esc stops a long "
                            "journey.",
                      "Go", go});
}

std::unique_ptr<PanelView> make_cell_prompt(Host& host, Navigator& navigator) {
  const auto jump = [&](const std::string& text) {
    const auto cell = parse_typed_cell(text);
    if (!cell) throw Error("that is not a cell; type x and y, such as 120, -45");
    const Topology& topology = navigator.camera().topology();
    if (!topology.rect().contains(*cell)) {
      throw Error("that cell is off the " + size_label(topology.size) + " board");
    }
    navigator.jump_to(*cell);
  };
  return std::make_unique<Prompt>(
      host, Prompt::Request{"Jump to a cell", "x, y",
                            "The view centres on it. 0, 0 is the middle of the board; x grows to "
                            "the right and y grows down.",
                            "Jump", jump});
}

std::unique_ptr<PanelView> make_library_name_prompt(Host& host, PatternFiles& files) {
  const auto save = [&](const std::string& text) {
    if (trimmed(text).empty()) throw Error("type a name for the pattern");
    files.save_selection_to_library(std::string(trimmed(text)));
  };
  return std::make_unique<Prompt>(
      host, Prompt::Request{"Save to my patterns", "Name",
                            "The selection joins the pattern library, ready to be used as a stamp. "
                            "Nothing there is overwritten.",
                            "Save", save});
}

std::unique_ptr<PanelView> make_rename_prompt(Host& host, std::string title, std::string_view note,
                                              std::string name,
                                              std::function<void(const std::string& name)> rename) {
  const auto accept = [rename = std::move(rename)](const std::string& text) {
    if (trimmed(text).empty()) throw Error("type a name, or close this to keep the old one");
    rename(std::string(trimmed(text)));
  };
  return std::make_unique<Prompt>(
      host, Prompt::Request{std::move(title), "Name", note, "Rename", accept, std::move(name)});
}

}  // namespace petri
