#include "game/board/files/link_copier.h"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>

#include "formats/script/viewer_script.h"
#include "game/board/files/link_view.h"
#include "game/caption.h"
#include "game/links.h"

namespace petri {
namespace {

std::string html_escaped(std::string_view text) {
  std::string escaped;
  for (const char mark : text) {
    if (mark == '&') {
      escaped += "&amp;";
    } else if (mark == '"' || mark == '\'' || mark == '<' || mark == '>') {
      escaped += fmt::format("&#{};", int{mark});
    } else {
      escaped += mark;
    }
  }
  return escaped;
}

struct MadeLink {
  std::string fragment;
  std::string_view subject;
  std::string caption;
};

std::string embed_code(const std::string& address, const MadeLink& link) {
  return fmt::format(
      R"(<iframe src="{}" title="{}" width="640" height="400" style="max-width: 100%; border: 0" )"
      R"(loading="lazy" allow="fullscreen; clipboard-write"></iframe>)",
      html_escaped(address + "?embed#" + link.fragment),
      html_escaped(link.caption.empty() ? "The Game of Life, in Petri" : link.caption));
}

Presentation presentation_of(const Board& board) {
  Presentation shown{.is_following = board.navigator.is_following(),
                     .speed = board.playback.speed_or_top(),
                     .step = board.playback.step(),
                     .theme = std::string(board.appearance.theme().name),
                     .is_paused = !board.playback.is_meant_to_play()};
  // A selection opens by itself, and fills the view.
  if (!board.selector.has_selection()) shown.view = view_for_link(board.camera());
  return shown;
}

MadeLink link_to_board(Document& document, const CellRect& selection, Presentation shown,
                       const Checkpoint& checkpoint) {
  shown.caption = caption_of(document.facts().info);
  if (!selection.empty()) {
    const World cells = world_of_selection(document, selection, checkpoint);
    return {link_to_pattern(lifted_off(cells), {}, shown, checkpoint), "the selection",
            shown.caption};
  }
  const EditLog& edit_log = document.edit_log();
  const auto drawings = edit_log.since(edit_log.beginning());
  if (const std::optional<Soup>& soup = edit_log.start().soup;
      soup && drawings && drawings->empty() && document.rule().file() == nullptr &&
      read_viewer_script(document.facts().info.comments).points.empty()) {
    return {link_to_soup(*soup, document.rule(), document.topology(), shown),
            "the start of this soup", shown.caption};
  }
  return {link_to_pattern(document.snapshot(checkpoint), document.facts().info, shown, checkpoint),
          "the board", shown.caption};
}

}  // namespace

void copy_link(LinkForm form, Board& board, Host& host, Messages& messages) {
  const auto make = [selection = board.selector.selection().area(), shown = presentation_of(board)](
                        Document& document, const Checkpoint& checkpoint) {
    return link_to_board(document, selection, shown, checkpoint);
  };
  board.runner.ask("Making a link", make, [form, &host, &messages](const MadeLink& link) {
    const std::string& address = host.traits().link_address;
    const bool is_code = form == LinkForm::EmbedCode;
    host.set_clipboard_text(is_code ? embed_code(address, link) : address + "#" + link.fragment);
    Message message{.text = fmt::format("Copied {} {}{}", is_code ? "embed code for" : "a link to",
                                        link.subject,
                                        link.caption.empty() ? "" : ", with its caption")};
    if (!host.traits().is_in_page)
      message.offers = {
          {link.caption.empty() ? "Add a caption" : "Edit the caption", "study.info"}};
    messages.show(std::move(message));
  });
}

}  // namespace petri
