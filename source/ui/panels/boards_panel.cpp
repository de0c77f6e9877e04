#include "ui/panels/boards_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/board/appearance.h"
#include "game/commands/command_runner.h"
#include "game/messages.h"
#include "game/unseen_folders.h"
#include "game/workspace/board_list.h"
#include "ui/panels/entry_buttons.h"
#include "ui/panels/previews.h"
#include "ui/panels/prompts.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

class BoardsPanel : public PanelView {
 public:
  BoardsPanel(Host& host, CommandRunner& commands, BoardList& boards, Messages& messages,
              const Appearance& appearance)
      : PanelView(host),
        commands_(commands),
        boards_(boards),
        messages_(messages),
        appearance_(appearance),
        previews_([&host] { host.wake(); }, Preview::Motion::Still) {
    read_boards();
  }

  Shape shape() const override {
    const auto rows = static_cast<float>(std::clamp<std::size_t>(all_.size(), 2, 7));
    return {"Your boards", 600,
            measure::control +
                (commands_.is_enabled(download_) ? measure::control : measure::line) +
                measure::gap + 10,
            rows, row_height};
  }

  void show(Widgets& ui, Box& body) override {
    previews_.begin_pass(ui);
    if (boards_.changes() != changes_read_) {
      read_boards();
      ui.redraw_at(ui.now_seconds());  // The height follows them.
    }
    std::optional<EntryAction> action = take_entry_key(ui, search_.editor());
    if (search_
            .show(ui, body.cut_top(control_height(ui), measure::gap),
                  {"search", "Search by name or date", icons::search})
            .edited) {
      find_rows();
      list_.select(0);
    }
    std::vector<Footer::Button> buttons;
    if (commands_.is_enabled(download_) && !all_.empty())
      buttons.push_back({"Download all boards", 150});
    if (!Footer(ui, body, summary_, buttons).show(ui).empty()) commands_.run(download_);
    if (found_.empty()) {
      return placeholder(ui, body,
                         all_.empty() ? "Every board that you draw on is kept here, until you "
                                        "delete it."
                                      : "No board matches that.");
    }
    const ScrollList::Look look{
        .name = "boards",
        .count = static_cast<int>(found_.size()),
        .item_height = is_narrow(body) ? 54 + control_height(ui) : row_height,
        .driven = true,
        .describe = [&](int index, const Box& row) {
          return entry_button_name(ui, buttons_in(ui, row),
                                   dotted({title_of(*found_[index]), found_[index]->date}));
        }};
    if (list_.show(ui, body, look,
                   [&](int index, const Box& box) { draw(ui, *found_[index], box); })) {
      action = picked_action(ui, buttons_in(ui, list_.selected_box()));
    }
    if (action) act(*action, *found_[list_.selected()]);
  }

 private:
  struct Row {
    KeptBoard board;
    std::string date;
  };

  static constexpr float row_height = 72;

  // Then the buttons and the badges go below the name.
  static bool is_narrow(const Box& row) { return row.width < 330; }

  static LibraryEntry file_of(const Row& row) {
    return {.shelf = Shelf::User, .path = row.board.path};
  }

  // Empty if it has none. That of a board from 1.0 or 2.0 is only in its file.
  std::string name_of(const Row& row) const {
    const Preview* const preview = row.board.name.empty() ? previews_.find(file_of(row)) : nullptr;
    return preview != nullptr ? preview->info.name : row.board.name;
  }
  std::string title_of(const Row& row) const {
    const std::string name = name_of(row);
    return name.empty() ? "Untitled" : name_label(name);
  }

  // The player never chose the file's path, and it would crowd out the cause.
  static std::string facts_of(const Preview& preview, const Row& row) {
    if (preview.problem.empty()) return preview.facts;
    if (!preview.problem.starts_with(row.board.path)) return preview.problem;
    return "Cannot be read" + preview.problem.substr(row.board.path.size());
  }

  // The selection stays with its board, or else in its place.
  void read_boards() {
    changes_read_ = boards_.changes();
    const auto place = static_cast<std::size_t>(list_.selected());
    const std::string selected = place < found_.size() ? found_[place]->board.stem : "";
    std::map<std::string, std::uint64_t> old_bytes;
    for (const Row& row : all_) old_bytes[row.board.path] = row.board.bytes;

    all_.clear();
    const std::time_t now = std::time(nullptr);
    for (KeptBoard& board : boards_.list()) {
      if (old_bytes[board.path] != board.bytes) previews_.forget(board.path);
      const std::time_t written = now - static_cast<std::time_t>(board.age.count());
      all_.push_back({std::move(board), date_label(written, now)});
    }
    summarise();
    find_rows();
    const auto moved =
        std::ranges::find_if(found_, [&](const Row* row) { return row->board.stem == selected; });
    if (const auto index = static_cast<std::size_t>(moved - found_.begin());
        moved != found_.end() && index != place)
      list_.select(static_cast<int>(index));
  }

  void summarise() {
    double bytes = 0;
    std::size_t with_work = 0;
    for (const Row& row : all_) {
      bytes += static_cast<double>(row.board.bytes);
      with_work += row.board.has_work ? 1 : 0;
    }
    summary_ = all_.empty()
                   ? ""
                   : dotted({counted_noun(all_.size(), "board"),
                             with_work > 0 ? format_count(with_work) + " with unsaved work" : "",
                             format_bytes(bytes)});
  }

  void find_rows() {
    const std::string wanted = lower_case(trimmed(search_.text()));
    found_.clear();
    for (const Row& row : all_) {
      if (lower_case(title_of(row) + ' ' + row.date).find(wanted) != std::string::npos)
        found_.push_back(&row);
    }
  }

  static Box buttons_in(const Widgets& ui, Box row) {
    const float width = entry_buttons_width(ui);
    if (is_narrow(row)) row = row.inset(0, 2).cut_bottom(width / 2);
    return row.inset(6, 0).cut_right(width).centred(width, width / 2);
  }

  static void draw_badge(Widgets& ui, Box& line, std::string_view label, Argb colour) {
    constexpr float size = 11;
    const float width = ui.canvas().text_width(label, size) + 14;
    if (width > line.width) return;
    const Box badge = line.cut_left(width, 6).centred(width, 17);
    ui.canvas().fill(badge, faded(colour, 0.16F), 8.5F);
    ui.canvas().text(label, badge, {colour, size, Align::Centre});
  }

  void draw(Widgets& ui, const Row& row, const Box& box) {
    const Skin& skin = ui.skin();
    const Box buttons = buttons_in(ui, box);
    draw_entry_buttons(ui, list_, buttons);
    Box inside = box.inset(6, 4);
    Box badges = is_narrow(box) ? inside.cut_bottom(buttons.height) : Box{};
    (is_narrow(box) ? badges : inside).cut_right(buttons.width, 4);
    const Box picture = inside.cut_left(inside.height, 12);
    const Preview* const preview =
        previews_.draw(ui, picture, file_of(row), appearance_.usual_look());
    ui.canvas().outline(picture, skin.border, measure::radius);

    inside = inside.centred(inside.width, (is_narrow(box) ? 2 : 3) * measure::line);
    ui.canvas().text(title_of(row), inside.cut_top(measure::line), {skin.text, 14});
    const std::string facts =
        preview != nullptr ? without_unseen_folders(facts_of(*preview, row), host().traits()) : "";
    const TextStyle note{skin.dim_text, measure::small_text};
    ui.canvas().text(dotted({row.date, facts}), inside.cut_top(measure::line), note);
    if (!is_narrow(box)) badges = inside;
    if (row.board.has_work) draw_badge(ui, badges, "Unsaved work", skin.accent);
    if (boards_.is_open(row.board)) draw_badge(ui, badges, "Open", skin.text);
    if (badges.width > 50)
      ui.canvas().text(format_bytes(static_cast<double>(row.board.bytes)), badges, note);
  }

  void act(EntryAction action, const Row& row) {
    if (action == EntryAction::Use) {
      close();
      boards_.open(row.board);
    } else if (action == EntryAction::Rename) {
      step_into(make_rename_prompt(
          host(), "Rename the board", "The name shows on its tab, and is saved with the pattern.",
          name_of(row), [&boards = boards_, board = row.board](const std::string& name) {
            boards.rename(board, name);
          }));
    } else {
      const auto remove = [&boards = boards_, board = row.board] { boards.remove(board); };
      messages_.ask(
          {fmt::format("Delete “{}” ({})? {}", title_of(row), row.date,
                       row.board.has_work
                           ? "It holds work that is saved nowhere else, which will be lost."
                           : "It holds no unsaved work."),
           {{"Delete", remove}}});
    }
  }

  CommandRunner& commands_;
  const Command& download_ = command_named("file.download_all");
  BoardList& boards_;
  Messages& messages_;
  const Appearance& appearance_;
  std::uint64_t changes_read_ = 0;
  std::vector<Row> all_;
  std::vector<const Row*> found_;
  std::string summary_;
  TextField search_;
  ScrollList list_;
  Previews previews_;
};

}  // namespace

std::unique_ptr<PanelView> make_boards_panel(Host& host, CommandRunner& commands, BoardList& boards,
                                             Messages& messages, const Appearance& appearance) {
  return std::make_unique<BoardsPanel>(host, commands, boards, messages, appearance);
}

}  // namespace petri
