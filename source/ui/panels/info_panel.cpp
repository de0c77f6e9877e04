#include "ui/panels/info_panel.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.h"
#include "simulation/frame.h"
#include "ui/panels/folder_browser.h"
#include "ui/widgets/scroll_list.h"
#include "ui/wording.h"

namespace petri {
namespace {

class InfoPanel : public PanelView {
 public:
  InfoPanel(Host& host, const Frame& frame) : PanelView(host), frame_(frame) {}

  Shape shape() const override {
    const std::string& name = frame_.facts.info.name;
    const float lines = static_cast<float>(facts().size()) * fact_height +
                        static_cast<float>(comments_.size()) * measure::line;
    return {name.empty() ? "About this pattern" : name, 520,
            std::min(560.0F, lines + (comments_.empty() ? 0 : 20))};
  }

  void show(Widgets& ui, Box body) override {
    for (const auto& [label, value] : facts()) {
      Box row = body.cut_top(fact_height);
      ui.canvas().text(label, row.cut_left(90), {ui.skin().dim_text});
      ui.canvas().text(value, row, {ui.skin().text});
    }
    wrap_comments(ui, body.width - 12);
    if (!comments_.empty())
      ui.canvas().fill(body.cut_top(20).centred(body.width, 1), ui.skin().border);
    const ScrollList::Look look{.name = "comments",
                                .count = static_cast<int>(comments_.size()),
                                .item_height = measure::line,
                                .picking = ScrollList::Picking::None};
    list_.show(ui, body, look, [&](int index, const Box& box) {
      ui.canvas().text(comments_[index], box, {ui.skin().text});
    });
  }

 private:
  static constexpr float fact_height = 22;

  std::vector<std::pair<std::string_view, std::string>> facts() const {
    const Frame& frame = frame_;
    const std::string& path = frame.facts.path;
    const auto& seed = frame_.facts.seed;
    std::vector<std::pair<std::string_view, std::string>> facts{
        {"Author", frame.facts.info.author},
        {"File", std::string(name_in_path(path))},
        {"Folder", path.substr(0, path.rfind('/') + 1)},
        {"Rule", full_rule_name(frame.rule, frame.topology)},
        {"Board", board_label(frame.topology)},
        {"Seed", seed ? std::to_string(*seed) : ""},
        {"Generation", format_count(frame.generation)},
        {"Live cells", format_count(frame.population)},
        {"Engine", frame.engine + ", in " + format_bytes(static_cast<double>(frame.memory_bytes))}};
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
  }

  void wrap_comments(Widgets& ui, float width) {
    // Wrapping much more than this would hold up the window.
    constexpr std::size_t max_shown_bytes = 32'000;
    const std::pair layout(width, frame_.edit_count);
    if (std::exchange(wrapped_for_, layout) == layout) return;
    comments_.clear();
    std::size_t room = max_shown_bytes;
    for (const std::string_view comment : frame_.facts.info.comments) {
      const auto lines = ui.canvas().wrap(comment.substr(0, room), measure::body_text, width);
      comments_.insert(comments_.end(), lines.begin(), lines.end());
      if (lines.empty()) comments_.emplace_back();
      room -= std::min(room, comment.size() + 1);
      if (room > 0) continue;
      comments_.emplace_back("… (the rest is in the file)");
      break;
    }
    ui.redraw_at(ui.now_seconds());  // The panel's height follows the lines.
  }

  const Frame& frame_;
  std::vector<std::string> comments_;
  std::pair<float, std::uint64_t> wrapped_for_;
  ScrollList list_;
};

}  // namespace

std::unique_ptr<PanelView> make_info_panel(Host& host, const Frame& frame) {
  return std::make_unique<InfoPanel>(host, frame);
}

}  // namespace petri
