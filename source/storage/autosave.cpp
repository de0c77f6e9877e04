#include "storage/autosave.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <thread>
#include <utility>

#include "base/os/folders.h"
#include "base/text.h"
#include "formats/pattern_file.h"
#include "formats/read/lines.h"

namespace petri {
namespace {

// An autosave is gzipped macrocell, which holds any board and has a checksum. Its first comment is
//   petri-autosave VERSION [seed=N] [fits-window]
constexpr std::string_view autosave_mark = "petri-autosave";
constexpr int autosave_version = 1;
constexpr std::string_view autosave_extension = ".mc.gz";
constexpr std::string_view other_game_prefix = "game-";
constexpr std::size_t other_games_kept = 20;

void write_game(const std::string& path, SavedGame game) {
  std::string mark = fmt::format("{} {}", autosave_mark, autosave_version);
  if (game.seed) mark += fmt::format(" seed={}", *game.seed);
  if (game.fits_window) mark += " fits-window";
  game.info.comments.insert(game.info.comments.begin(), mark);
  save_pattern(path, game.world, game.info);
}

SavedGame read_game(const std::string& path) {
  LoadedPattern loaded = load_pattern(path);
  SavedGame game{.world = std::move(loaded.world), .info = std::move(loaded.info)};
  std::vector<std::string>& comments = game.info.comments;
  const auto mark = std::ranges::find_if(
      comments, [](const std::string& line) { return line.starts_with(autosave_mark); });
  if (mark == comments.end()) throw Error(path + ": it has no autosave version mark");
  std::string_view words = std::string_view(*mark).substr(autosave_mark.size());
  if (take_integer(words) != autosave_version) throw Error(path + ": it is from a newer Petri");
  while (!words.empty()) {
    std::string_view word = take_word(words);
    if (word == "fits-window") game.fits_window = true;
    if (take_prefix(word, "seed=")) game.seed = parse_number<std::uint64_t>(word);
  }
  comments.erase(mark);
  return game;
}

// With the time in UTC, so that names sort by age and games that start together differ.
std::string timed_autosave_path(const std::string& folder, std::string_view prefix) {
  using namespace std::chrono;
  const auto now = floor<microseconds>(system_clock::now());
  const year_month_day date(floor<days>(now));
  const hh_mm_ss time(now - floor<days>(now));
  return fmt::format("{}/{}{}-{:02}-{:02}-{:02}{:02}{:02}-{:06}{}", folder, prefix,
                     int{date.year()}, unsigned{date.month()}, unsigned{date.day()},
                     time.hours().count(), time.minutes().count(), time.seconds().count(),
                     time.subseconds().count(), autosave_extension);
}

}  // namespace

class Autosave::Store {
 public:
  Store(std::string folder, Slot slot) : folder_(std::move(folder)) {
    std::error_code reported_when_saving;
    std::filesystem::create_directories(folder_, reported_when_saving);
    remove_abandoned_temporaries(folder_);
    if (slot == Slot::Main) claim_.emplace(folder_ + "/autosave.lock");
    path_ = owns_main() ? main_path() : timed_autosave_path(folder_, other_game_prefix);
    if (claim_ && !owns_main()) {
      report(fmt::format("another Petri is running, so this board is autosaved to {}", path_));
    }
  }

  ~Store() {
    flush();
    if (writer_.joinable()) writer_.join();
  }

  const std::string& path() const { return path_; }

  std::optional<SavedGame> restore() {
    std::error_code failure;
    if (!std::filesystem::exists(main_path(), failure)) return std::nullopt;
    try {
      return read_game(main_path());
    } catch (const std::exception& error) {
      std::string problem = fmt::format("the last board was not restored: {}", error.what());
      if (owns_main()) {
        const std::string aside = timed_autosave_path(folder_, "unreadable-");
        std::filesystem::rename(main_path(), aside, failure);
        if (!failure) problem += fmt::format("; it is kept as {}", aside);
      }
      const std::scoped_lock lock(mutex_);
      report(std::move(problem));
      return std::nullopt;
    }
  }

  // The writer lives only while there is work.
  void save(SavedGame game) {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(game);
    if (is_writing_) return;
    if (writer_.joinable()) writer_.join();
    try {
      writer_ = std::thread([this] { write_until_idle(); });
      is_writing_ = true;
    } catch (const std::system_error& error) {
      note_outcome(error.what());
    }
  }

  bool flush() {
    std::unique_lock lock(mutex_);
    idle_.wait(lock, [&] { return !is_writing_; });
    return last_failure_.empty();
  }

  std::optional<std::string> take_problem() {
    const std::scoped_lock lock(mutex_);
    if (problems_.empty()) return std::nullopt;
    std::string problem = std::move(problems_.front());
    problems_.pop_front();
    return problem;
  }

  std::vector<std::string> other_games() const {
    std::vector<std::string> paths;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder_, failure), end; entry != end;
         entry.increment(failure)) {
      const std::string name = entry->path().filename();
      const bool is_game =
          name.starts_with(other_game_prefix) && name.ends_with(autosave_extension);
      if (is_game && entry->path() != path_) paths.push_back(entry->path());
    }
    std::ranges::sort(paths, std::greater());
    return paths;
  }

 private:
  bool owns_main() const { return claim_ && !claim_->is_held_elsewhere(); }
  std::string main_path() const {
    return fmt::format("{}/autosave{}", folder_, autosave_extension);
  }

  void write_until_idle() {
    std::unique_lock lock(mutex_);
    while (std::optional<SavedGame> game = std::exchange(waiting_, std::nullopt)) {
      lock.unlock();
      const std::string failure = write(std::move(*game));
      lock.lock();
      note_outcome(failure);
    }
    is_writing_ = false;
    idle_.notify_all();
  }

  // Returns why it failed, if it did.
  std::string write(SavedGame game) const {
    try {
      make_folders(folder_);
      write_game(path_, std::move(game));
      if (!owns_main()) remove_old_games();
      return {};
    } catch (const std::exception& error) {
      return error.what();
    }
  }

  void remove_old_games() const {
    const std::vector<std::string> games = other_games();
    std::error_code does_no_harm;
    for (std::size_t index = other_games_kept - 1; index < games.size(); ++index) {
      std::filesystem::remove(games[index], does_no_harm);
    }
  }

  void note_outcome(const std::string& failure) {
    if (!failure.empty() && failure != last_failure_) report("the autosave failed: " + failure);
    last_failure_ = failure;
  }
  void report(std::string problem) { problems_.push_back(std::move(problem)); }

  std::string folder_;
  std::string path_;
  std::optional<FileLock> claim_;

  std::mutex mutex_;  // Guards everything below.
  std::condition_variable idle_;
  std::optional<SavedGame> waiting_;
  bool is_writing_ = false;
  std::string last_failure_;
  std::deque<std::string> problems_;
  std::thread writer_;
};

Autosave::Autosave(const std::string& folder, Slot slot)
    : store_(std::make_unique<Store>(folder, slot)) {}

Autosave::~Autosave() = default;

const std::string& Autosave::path() const {
  return store_->path();
}

std::optional<SavedGame> Autosave::restore() {
  return store_->restore();
}

bool Autosave::save(SavedGame game) {
  if (!can_hold(static_cast<double>(game.world.cells.memory_bytes()))) return false;
  store_->save(std::move(game));
  return true;
}

bool Autosave::flush() {
  return store_->flush();
}

std::optional<std::string> Autosave::take_problem() {
  return store_->take_problem();
}

std::vector<std::string> Autosave::other_games() const {
  return store_->other_games();
}

}  // namespace petri
