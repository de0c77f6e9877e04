#include "storage/autosave.h"

#include <filesystem>
#include <utility>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "formats/pattern_file.h"
#include "formats/snapshot/snapshot.h"

namespace petri {

// Macrocell costs about as much for a lone cell as for a full 8x8 square, so sparse cells may take
// far more memory than a soup. Either limit is about the work of a soup of 5,000 cells a side.
bool Autosave::is_small(double pattern_bytes, const BigCount& population) {
  constexpr double max_dense_bytes = 4 << 20;
  constexpr double max_sparse_bytes = 32 << 20;
  constexpr std::uint64_t max_sparse_population = 1'000'000;
  return pattern_bytes <=
         (population <= max_sparse_population ? max_sparse_bytes : max_dense_bytes);
}

Autosave::Autosave(std::string folder, Slot slot, std::function<void()> wake, double budget_bytes)
    : folder_(std::move(folder)),
      budget_bytes_(budget_bytes),
      stem_(main_autosave_stem(folder_)),
      writer_(std::move(wake)) {
  failure_of([&] { make_folders(folder_); });  // It is reported when a save fails.
  remove_abandoned_temporaries(folder_);
  if (slot == Slot::Main && !claim_.emplace(autosave_lock_path(stem_)).is_held_elsewhere()) return;
  claim_.reset();
  stem_ = fresh_autosave_stem(folder_);
  if (slot == Slot::Main)
    problems_.push_back("another Petri is running, so this board is autosaved to " + path() +
                        ", and will be under Recent");
}

Autosave::~Autosave() {
  writer_.wait();
  std::error_code does_no_harm;
  if (!owns_main()) std::filesystem::remove(as_path(autosave_lock_path(stem_)), does_no_harm);
}

std::optional<NewBoard> Autosave::restore() {
  const std::vector<AutosavedGame> games = autosaved_games(folder_);
  const auto main = std::ranges::find(games, main_autosave_stem(folder_), &AutosavedGame::stem);
  if (main == games.end()) return std::nullopt;
  restored_path_ = main->path;
  std::optional<NewBoard> board;
  if (const auto failure = failure_of([&] { board = read_autosave(restored_path_); }))
    give_up_restoring(*failure);
  return board;
}

void Autosave::give_up_restoring(const Failure& failure) {
  problems_.push_back("the last board was not restored: " + failure.text_for_player());
  if (!owns_main()) return;
  if (failure.kind == Failure::Kind::Error && failure.obstacle == Obstacle::None) {
    if (const auto aside = set_autosave_aside(restored_path_)) {
      problems_.back() += "; it is kept as " + *aside;
      return;
    }
  }
  problems_.back() += "; it is kept for the next start";
  claim_.reset();
  stem_ = fresh_autosave_stem(folder_);
}

void Autosave::write(const std::string& target, std::uint64_t ticket,
                     const std::function<void()>& write_target) {
  const std::scoped_lock lock(writing_);
  if (ticket < written_ticket_) return;
  make_folders(folder_);
  if (!claim_) claim_.emplace(autosave_lock_path(stem_));
  write_target();
  written_ticket_ = ticket;
  std::error_code does_no_harm;
  std::filesystem::remove(as_path(target == path() ? huge_path() : path()), does_no_harm);
  if (!owns_main()) remove_old_autosaves(folder_, budget_bytes_);
}

void Autosave::save(NewBoard board, std::uint64_t ticket) {
  const auto work = [this, ticket, board = std::move(board)](const Checkpoint&) {
    write(path(), ticket,
          [&] { save_pattern(path(), board.world, marked_as_autosave(board.facts)); });
    return SerialQueue::Finish();
  };
  writer_.drop_waiting();
  writer_.push({.work = work, .must_complete = true});
}

std::uint64_t Autosave::save_huge(const BoardSource& board, const BoardFacts& facts,
                                  const std::optional<Soup>& soup, std::uint64_t ticket,
                                  const Checkpoint& checkpoint) {
  std::uint64_t file_bytes = 0;
  write(huge_path(), ticket, [&] {
    SafeFile file(huge_path());
    const auto output = [&](std::string_view bytes) {
      file.write(bytes);
      file_bytes += bytes.size();
    };
    write_snapshot(board, marked_as_autosave(facts), output, checkpoint,
                   {.takes_drawings = true, .soup = soup});
    file.commit();
  });
  return file_bytes;
}

void Autosave::add_drawings(std::span<const DatedEdit> drawings) {
  if (drawings.empty()) return;
  const std::scoped_lock lock(writing_);
  DiskFile file(huge_path(), DiskFile::Mode::Append);
  file.append(snapshot_drawings(drawings));
  file.flush();
}

void Autosave::note_outcome(const std::optional<Failure>& failure) {
  const std::string message = failure.value_or(Failure()).message;
  if (std::exchange(last_failure_, message) != message && !message.empty())
    problems_.push_back("the autosave failed: " + message);
}

bool Autosave::is_writing() {
  note_outcomes();
  return writer_.is_busy();
}

bool Autosave::flush() {
  writer_.wait();
  note_outcomes();
  return last_failure_.empty();
}

std::optional<std::string> Autosave::take_problem() {
  note_outcomes();
  if (problems_.empty()) return std::nullopt;
  std::string problem = std::move(problems_.front());
  problems_.pop_front();
  return problem;
}

std::vector<AutosavedGame> Autosave::other_games() const {
  std::vector<AutosavedGame> games = autosaved_games(folder_);
  std::erase_if(games, [&](const AutosavedGame& game) { return game.stem == stem_; });
  return games;
}

void Autosave::note_outcomes() {
  for (const SerialQueue::Outcome& outcome : writer_.take_outcomes()) note_outcome(outcome.failure);
}

}  // namespace petri
