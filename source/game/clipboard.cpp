#include "game/clipboard.h"

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "base/text.h"
#include "game/pasted_link.h"

namespace petri {
namespace {

// Nothing if it is too long for the system clipboard.
std::optional<std::string> clipboard_rle(const World& world, const Checkpoint& checkpoint) {
  constexpr double max_blocks = 100'000;
  if (world.cells.block_count() > max_blocks ||
      world.cells.population() > 4 * Clipboard::max_text_bytes) {
    return std::nullopt;
  }
  std::string text = write_pattern(rle_format, world, {}, checkpoint).text;
  if (text.size() > Clipboard::max_text_bytes) return std::nullopt;
  return text;
}

}  // namespace

std::string size_and_count(const Pattern& cells) {
  return fmt::format("{}x{}, {}", cells.bounds().width, cells.bounds().height,
                     counted_noun(cells.population(), "cell"));
}

void Clipboard::put(const World& world) {
  if (world.cells.empty()) {
    messages_.say("The selection has no cells to copy");
    return;
  }
  // A cut must be kept even if the work on its text is cancelled.
  copied_ = world;
  copied_text_ = fmt::format("Petri is holding a pattern ({}) that only it can paste.",
                             size_and_count(world.cells));
  host_.set_clipboard_text(copied_text_);
  tasks_.start("Copying", [this, world](const Checkpoint& checkpoint) {
    return [this, world, rle = clipboard_rle(world, checkpoint)] {
      if (copied_ && copied_->cells.root() != world.cells.root()) return;
      if (rle) host_.set_clipboard_text(copied_text_ = *rle);
      messages_.say(fmt::format("Copied {}{}", size_and_count(world.cells),
                                rle ? "" : ": too large for other programs, so save it for them"));
    };
  });
}

void Clipboard::get(Tasks& tasks, const std::function<void(const LoadedPattern&)>& take,
                    const std::function<void(const std::string& fragment)>& take_link) {
  std::optional<std::string> given = host_.clipboard_text();
  if (!given) return;
  std::string text = std::move(*given);
  if (copied_ && text == copied_text_) {
    take({.world = *copied_, .names_rule = true});
  } else if (trimmed(text).empty()) {
    throw Error(
        "the clipboard has no text, or more than the 1 MB that it can hand over; "
        "save a large pattern as a file and open that");
  } else if (const std::optional<std::string> fragment = link_in_text(text)) {
    take_link(*fragment);
  } else {
    tasks.start(
        "Pasting", [take, rules = rules_, text = std::move(text)](const Checkpoint& checkpoint) {
          return [take, pattern = read_pattern(text, "clipboard",
                                               {.checkpoint = checkpoint, .rules = rules})] {
            take(pattern);
          };
        });
  }
}

}  // namespace petri
