#include "commands/clipboard.h"

#include <fmt/core.h>

#include "base/text.h"

namespace petri {
namespace {

std::string size_and_count(const Pattern& cells) {
  const BigCount population = cells.population();
  return fmt::format("{}x{}, {} cell{}", cells.bounds().width, cells.bounds().height,
                     format_count(population), population == 1 ? "" : "s");
}

// Nothing if it is too long for the system clipboard.
std::optional<std::string> clipboard_rle(const World& world, const Checkpoint& checkpoint) {
  constexpr double max_blocks = 100'000;
  if (world.cells.block_count() > max_blocks ||
      world.cells.population() > 4 * Clipboard::max_text_bytes) {
    return std::nullopt;
  }
  std::string text = write_pattern(PatternFormat::Rle, world, {}, checkpoint).text;
  if (text.size() > Clipboard::max_text_bytes) return std::nullopt;
  return text;
}

}  // namespace

void Clipboard::copy() {
  copying_ = selector_.has_selection();
  selector_.copy([this](World world) { offer(std::move(world)); });
}

void Clipboard::cut() {
  copying_ = selector_.has_selection();
  selector_.cut([this](World world) { offer(std::move(world)); });
}

void Clipboard::paste() {
  if (!copying_) {
    paste_now();
    return;
  }
  // Takes the way that the copy took, so as to arrive just after it.
  runner_.query(
      "Pasting", [](Document&, const Checkpoint&) {},
      [this] {
        tasks_.start("Pasting", [this](const Checkpoint&) { return [this] { paste_now(); }; });
      });
}

void Clipboard::pick_up(const LoadedPattern& pattern) {
  const Pattern& cells = pattern.world.cells;
  messages_.warn(pattern.warnings);
  if (cells.empty()) {
    messages_.say("That pattern has no cells");
    return;
  }
  const std::string name = pattern.info.name.empty() ? "Pasted cells" : pattern.info.name;
  const auto take = [this, stamp = Stamp::centred(name, cells)] {
    toolbox_.pick_up(stamp);
    messages_.say(fmt::format("{} ({}): click to stamp", stamp.name, size_and_count(stamp.cells)));
  };
  const Question::Choice open{"Open it instead", [this, pattern] {
                                board_.open({pattern.world, {}, pattern.info});
                              }};
  const Frame& frame = runner_.frame();
  const CellRect board = frame.topology.rect();
  if (cells.bounds().width > board.width || cells.bounds().height > board.height) {
    messages_.ask(
        {fmt::format("The pattern is {}x{}, and the board is only {}x{}.", cells.bounds().width,
                     cells.bounds().height, board.width, board.height),
         {open}});
  } else if (pattern.names_rule && pattern.world.rule != frame.rule) {
    messages_.ask({fmt::format("The pattern is for the rule {}, and the board runs {}.",
                               pattern.world.rule.name(), frame.rule.name()),
                   {open, {"Paste it anyway", take}}});
  } else {
    take();
  }
}

void Clipboard::pick_up(const LibraryEntry& entry) {
  tasks_.start("Reading " + entry.name, [this, entry](const Checkpoint& checkpoint) {
    LoadedPattern pattern = entry.load(checkpoint);
    if (pattern.info.name.empty()) pattern.info.name = entry.name;
    return [this, pattern = std::move(pattern)] { pick_up(pattern); };
  });
}

void Clipboard::offer(World world) {
  if (world.cells.empty()) {
    copying_ = false;
    messages_.say("The selection has no cells to copy");
    return;
  }
  world = {world.rule, {}, 0, world.cells.moved_to({})};
  // A cut must be kept even if the work on its text is cancelled.
  copied_ = world;
  copied_text_ = fmt::format("Petri is holding a pattern ({}) that only it can paste.",
                             size_and_count(world.cells));
  host_.set_clipboard_text(copied_text_);
  tasks_.start("Copying", [this, world](const Checkpoint& checkpoint) {
    return [this, world, rle = clipboard_rle(world, checkpoint)] {
      copying_ = false;
      if (copied_ && copied_->cells.root() != world.cells.root()) return;
      if (rle) host_.set_clipboard_text(copied_text_ = *rle);
      messages_.say(fmt::format("Copied {}{}", size_and_count(world.cells),
                                rle ? "" : ": too large for other programs, so save it for them"));
    };
  });
}

void Clipboard::paste_now() {
  std::string text = host_.clipboard_text();
  if (copied_ && text == copied_text_) {
    pick_up(LoadedPattern{.world = *copied_, .names_rule = true});
  } else if (trimmed(text).empty()) {
    throw Error(
        "the clipboard has no text, or more than the 1 MB that it can hand over; "
        "save a large pattern as a file and open that");
  } else {
    tasks_.start("Pasting", [this, text = std::move(text)](const Checkpoint& checkpoint) {
      return [this, pattern = read_pattern(text, "clipboard", {.checkpoint = checkpoint})] {
        pick_up(pattern);
      };
    });
  }
}

}  // namespace petri
