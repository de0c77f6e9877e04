#include "game/workspace/board_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/os/folders.h"
#include "base/text.h"

namespace petri {
namespace {

// A browser holds all of its files in memory.
constexpr double kept_budget_bytes = 2.0 * (1 << 30);
constexpr double browser_kept_budget_bytes = 256 << 20;
constexpr double seconds_between_prunings = 5;

std::shared_ptr<Autosave> claimed(const KeptBoard& board) {
  auto autosave = std::make_shared<Autosave>(board);
  if (autosave->is_held_elsewhere())
    throw Error("another Petri has this board open; close it there first");
  return autosave;
}

}  // namespace

BoardList::BoardList(Workspace& workspace, const ProgramParts& program)
    : workspace_(workspace),
      host_(program.host),
      messages_(program.messages),
      folder_(program.options.folders.state),
      budget_bytes_(program.options.kept_budget_bytes.value_or(
          program.host.traits().has_folders() ? kept_budget_bytes : browser_kept_budget_bytes)),
      queue_(program.host.waker(), program.options.threaded) {
  remove_abandoned_temporaries(folder_);
}

// The files of this game's own boards may be a moment behind, or missing if the disk is full.
std::vector<KeptBoard> BoardList::list() const {
  std::vector<KeptBoard> boards = kept_boards(folder_);
  for (const std::shared_ptr<Board>& live : workspace_.boards()) {
    const std::string& stem = live->autosave.stem();
    auto kept = std::ranges::find(boards, stem, &KeptBoard::stem);
    if (kept == boards.end() && live->autosave.has_work() && live->autosave.has_failed())
      kept = boards.insert(boards.begin(), {stem, stem + std::string(small_autosave_extension)});
    if (kept == boards.end()) continue;
    kept->name = board_name(live->frame().facts.info, live->frame().facts.path);
    kept->has_work = live->autosave.has_work();
  }
  std::erase_if(boards, [](const KeptBoard& board) { return board.is_blank && !board.has_work; });
  std::stable_partition(boards.begin(), boards.end(), std::mem_fn(&KeptBoard::has_work));
  return boards;
}

void BoardList::open(const KeptBoard& board) {
  if (workspace_.show_kept(board.stem)) return;
  workspace_.note_kept();
  throw Error("that board is no longer there; another Petri has removed it");
}

void BoardList::rename(const KeptBoard& board, const std::string& name) {
  const TabPointer tab = workspace_.find(board.stem);
  if (tab && tab->board) {
    PatternInfo info = tab->board->frame().facts.info;
    info.name = name;
    tab->board->changes.set_info(std::move(info));
    return tab->board->autosave.save_edits();
  }
  const std::shared_ptr<Autosave> autosave = tab ? tab->autosave : claimed(board);
  std::optional<BoardRecord> record = read_board_record(board_record_path(board.stem));
  if (!record) record = {.info = read_autosave(board.path).facts.info};
  record->info.name = name;
  record->has_work = true;
  write_board_record(board_record_path(board.stem), *record);
  if (tab) tab->kept = find_kept_board(board.stem).value_or(tab->kept);
  workspace_.note_kept();
}

void BoardList::remove(const KeptBoard& board) {
  if (const TabPointer tab = workspace_.find(board.stem)) return workspace_.discard(tab);
  claimed(board)->discard();
  workspace_.note_kept();
}

void BoardList::update(double now_seconds) {
  for (const SerialQueue::Outcome& outcome : queue_.take_outcomes()) {
    if (outcome.finish) outcome.finish();
  }
  if (!is_pruning_due() || now_seconds < next_pruning_seconds_ || queue_.is_busy()) return;
  pruned_changes_ = workspace_.kept_changes();
  next_pruning_seconds_ = now_seconds + seconds_between_prunings;
  queue_.push({"Making room", [this](const Checkpoint&) {
                 const double work_bytes =
                     prune_kept_boards(folder_, budget_bytes_, read_tab_list(folder_).stems);
                 return [this, work_bytes] {
                   ++prunings_;
                   ask_about(work_bytes);
                 };
               }});
}

std::optional<double> BoardList::due_seconds(double /*now_seconds*/) const {
  return is_pruning_due() && !queue_.is_busy() ? std::optional(next_pruning_seconds_)
                                               : std::nullopt;
}

// Once a game, and not in the way of anything else. Whatever the answer, all work is still saved.
void BoardList::ask_about(double work_bytes) {
  const Board& board = workspace_.current();
  if (work_bytes <= budget_bytes_ || has_asked_ || !board.has_work() || messages_.question() ||
      board.mode() != BoardMode::None || board.gestures.is_open())
    return;
  has_asked_ = true;
  messages_.ask({fmt::format("Your unsaved boards take {}, and Petri sets aside {} for them.",
                             format_bytes(work_bytes), format_bytes(budget_bytes_)),
                 {{"Choose some to delete", [this] { host_.set_open(Panel::Boards, true); }},
                  {"Keep them all", [] {}}}});
}

}  // namespace petri
