#include "game/board/files/link_copier.h"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>

#include "game/links.h"

namespace petri {

void copy_link(Host& host, Runner& runner, const Selector& selector, Messages& messages,
               bool is_paused) {
  const auto make_link = [area = selector.selection().area()](Document& document,
                                                              const Checkpoint& checkpoint) {
    if (!area.empty()) {
      const World cells = world_of_selection(document, area, checkpoint);
      return std::pair(link_to_pattern(lifted_off(cells), {}, checkpoint), "the selection");
    }
    const EditLog& edit_log = document.edit_log();
    const auto drawings = edit_log.since(edit_log.beginning());
    if (const std::optional<Soup>& soup = edit_log.start().soup;
        soup && drawings && drawings->empty() && document.rule().file() == nullptr) {
      return std::pair(link_to_soup(*soup, document.rule(), document.topology()),
                       "the start of this soup");
    }
    return std::pair(
        link_to_pattern(document.snapshot(checkpoint), document.facts().info, checkpoint),
        "the board");
  };
  runner.ask("Making a link", make_link, [&host, &messages, is_paused](const auto& link) {
    host.set_clipboard_text(host.traits().link_address + "#" +
                            (is_paused ? paused_link(link.first) : link.first));
    messages.say(fmt::format("Copied a link to {}", link.second));
  });
}

}  // namespace petri
