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
std::optional<std::string> clipboard_rle(const World& world) {
  constexpr double max_blocks = 100'000;
  if (world.cells.block_count() > max_blocks ||
      world.cells.population() > 4 * Clipboard::max_text_bytes) {
    return std::nullopt;
  }
  std::string text = write_pattern(rle_format, world, {}).text;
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
  const auto copy = std::make_shared<const World>(world);
  copied_ = world;
  being_written_ = copy;
  // A cut must be kept, and its text is short work, so nothing cancels that.
  const auto write = [this, copy](const Checkpoint&) {
    return [this, copy, rle = clipboard_rle(*copy)] {
      if (being_written_.lock() != copy) return;
      const std::string size = size_and_count(copy->cells);
      copied_text_ = rle.value_or(
          fmt::format("Petri is holding a pattern ({}) that only it can paste.", size));
      host_.set_clipboard_text(copied_text_);
      messages_.say(fmt::format("Copied {}{}", size,
                                rle ? "" : ": too large for other programs, so save it for them"));
    };
  };
  tasks_.start("Copying", write, Tasks::OnExit::Complete);
}

void Clipboard::get(Tasks& tasks, const std::function<void(const LoadedPattern&)>& take,
                    const std::function<void(const std::string& fragment)>& take_link) {
  std::optional<std::string> given = host_.clipboard_text();
  if (!given) return;
  std::string text = std::move(*given);
  if (copied_ && (!being_written_.expired() || text == copied_text_)) {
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
