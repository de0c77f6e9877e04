#include "game/workspace/board_download.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/text.h"
#include "storage/board_archive.h"

namespace petri {
namespace {

// Each open board answers in its own time, and holds this until it has.
class BoardDownload : public std::enable_shared_from_this<BoardDownload> {
 public:
  BoardDownload(Tasks& tasks, const ProgramParts& program) : tasks_(tasks), program_(program) {}

  void start(const std::vector<KeptBoard>& kept, const Workspace& workspace) {
    contents_.kept = kept;
    for (const std::shared_ptr<Board>& board : workspace.boards()) {
      const std::string& stem = board->autosave.stem();
      const bool is_listed = std::ranges::count(kept, stem, &KeptBoard::stem) > 0;
      const bool is_in_use = workspace.is_in_tab(stem) && !board->frame().population.is_zero();
      if (is_listed || is_in_use || board->has_work()) ask(*board);
    }
    write_if_complete();
  }

 private:
  // If it cannot answer, its autosave stands in for it.
  void ask(Board& board) {
    const auto take_files = [has_work = board.has_work()](Document& document,
                                                          const Checkpoint& checkpoint) {
      const BoardFacts& facts = document.facts();
      ArchivedBoard files{facts,
                          board_file_of(BoardSource(document.engine()), facts.info, checkpoint)};
      if (const World* const last_edit = document.at_last_edit(); last_edit != nullptr && has_work)
        files.last_edit = board_file_of(*last_edit, facts.info, checkpoint);
      return files;
    };
    const auto self = shared_from_this();
    const auto answered = [self, stem = board.autosave.stem()](ArchivedBoard files) {
      std::erase_if(self->contents_.kept, [&](const KeptBoard& kept) { return kept.stem == stem; });
      self->contents_.open.push_back(std::move(files));
      --self->awaited_;
      self->write_if_complete();
    };
    const auto failed = [self](const Failure& failure) {
      if (failure.is_cancelled()) return self->program_.messages.report(failure);
      self->warnings_.push_back("an open board is in the download only as it was last kept: " +
                                failure.text_for_player());
      --self->awaited_;
      self->write_if_complete();
    };
    ++awaited_;
    board.runner.ask(label, take_files, answered, failed);
  }

  void write_if_complete() {
    if (awaited_ > 0) return;
    contents_.folders = program_.options.folders;
    const auto write = [self = shared_from_this(),
                        path = program_.host.traits().download_folder +
                               "/petri-boards.zip"](const Checkpoint& checkpoint) {
      return [self, path, outcome = write_board_archive(path, self->contents_, checkpoint)] {
        Messages& messages = self->program_.messages;
        messages.say(fmt::format(
            "Saved {}, with {}, {} and {}", path, counted_noun(outcome.boards, "board"),
            counted_noun(outcome.patterns, "pattern"), counted_noun(outcome.rules, "rule")));
        messages.warn(self->warnings_);
        messages.warn(outcome.warnings);
      };
    };
    tasks_.start_aside(label, write);
  }

  static constexpr const char* label = "Packing your boards";

  Tasks& tasks_;
  ProgramParts program_;
  ArchiveContents contents_;
  std::vector<std::string> warnings_;
  int awaited_ = 0;
};

}  // namespace

void download_all_boards(const BoardList& list, Workspace& workspace, Tasks& tasks,
                         const ProgramParts& program) {
  workspace.current().end_gesture();
  std::make_shared<BoardDownload>(tasks, program)->start(list.list(), workspace);
}

}  // namespace petri
