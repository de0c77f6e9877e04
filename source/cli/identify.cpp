#include <fmt/format.h>

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"
#include "base/failure.h"
#include "cli/board_request.h"
#include "cli/json.h"
#include "cli/subcommands.h"
#include "formats/text_encoding.h"

namespace petri {
namespace {

Json identity_json(const std::string& file, const Identity& identity) {
  const std::optional<CellPoint>& moved = identity.displacement;
  const auto least = [](const std::optional<RuleRange>& range) {
    return range ? Json(range->least) : Json();
  };
  const auto greatest = [](const std::optional<RuleRange>& range) {
    return range ? Json(range->greatest) : Json();
  };
  return Json::object({{"kind", kind_name(identity.kind)},
                       {"period", identity.period},
                       {"dx", moved ? Json(moved->x) : Json()},
                       {"dy", moved ? Json(moved->y) : Json()},
                       {"generation", identity.generation},
                       {"apgcode", identity.apgcode},
                       {"name", identity.name},
                       {"population", identity.population},
                       {"file", file},
                       {"heat", identity.heat},
                       {"volatility", identity.volatility},
                       {"bounds", identity.bounds},
                       {"min_rule", least(identity.rules)},
                       {"max_rule", greatest(identity.rules)},
                       {"min_totalistic_rule", least(identity.totalistic_rules)},
                       {"max_totalistic_rule", greatest(identity.totalistic_rules)}});
}

std::string identity_text(const IdentifyArguments& arguments, const std::string& file,
                          const Identity& identity) {
  if (arguments.json) return identity_json(file, identity).text() + "\n";
  const std::string text = describe(identity) + "\n" + particulars(identity);
  return arguments.more_files.empty() ? text : fmt::format("{}: {}\n", one_line(file, ' '), text);
}

// Each thread takes the next file. The answers are printed in the order of the files, each as soon
// as those before it have been.
class ManyFiles {
 public:
  ManyFiles(const IdentifyArguments& arguments, Console& console)
      : arguments_(arguments), console_(console), files_(all_files(arguments)) {}

  void identify_all() {
    const EngineOptions options = arguments_.board.engine_options();
    if (const auto shortage = arguments_.board.shortage_of_threads(options))
      console_.warn(*shortage);
    console_.warn(arguments_.board.rule_warnings);
    options.workers.for_each(options.workers.threads(), [this](std::size_t, int) {
      try {
        for (std::size_t at = 0; goes_on() && (at = begun_++) < files_.size();)
          report(at, answer_for(files_[at]));
      } catch (...) {
        has_failed_ = true;
        throw;
      }
    });
    if (printed_ < files_.size())
      throw Interrupted(fmt::format("interrupted after {}", counted_noun(printed_, "file")));
    if (refused_ > 0) {
      throw Error(fmt::format("{} of {} files could not be identified", format_count(refused_),
                              format_count(files_.size())));
    }
  }

 private:
  struct Answer {
    std::string text;
    std::vector<std::string> warnings;
    std::optional<Failure> failure;
  };

  bool goes_on() const { return !has_failed_ && !console_.interrupted(); }

  Answer answer_for(const std::string& file) const {
    BoardArguments board = arguments_.board;
    board.file = file;
    board.rule_warnings.clear();
    const Checkpoint checkpoint([this](double) { return goes_on(); });
    Answer answer;
    answer.failure = failure_of([&] {
      const World world = world_to_study(board, checkpoint, answer.warnings);
      answer.text = identity_text(arguments_, file, identify(world, checkpoint));
    });
    if (answer.failure && answer.failure->message.find(board.file_name()) == std::string::npos)
      answer.failure->message.insert(0, board.file_name() + ": ");
    return answer;
  }

  void report(std::size_t index, Answer answer) {
    if (answer.failure && answer.failure->is_cancelled()) return;
    const std::scoped_lock lock(mutex_);
    waiting_[index] = std::move(answer);
    for (; waiting_.contains(printed_); waiting_.erase(printed_++)) {
      const Answer& next = waiting_[printed_];
      console_.warn(next.warnings);
      if (next.failure) {
        ++refused_;
        console_.complain(next.failure->message);
      } else {
        console_.print(next.text);
      }
    }
    progress_.keep_going(static_cast<double>(printed_ + waiting_.size()) /
                         static_cast<double>(files_.size()));
  }

  const IdentifyArguments& arguments_;
  Console& console_;
  std::vector<std::string> files_;
  std::atomic<std::size_t> begun_ = 0;
  std::atomic<bool> has_failed_ = false;

  std::mutex mutex_;  // Guards the console, and everything below.
  Checkpoint progress_ = console_.working("identifying");
  std::map<std::size_t, Answer> waiting_;
  std::size_t printed_ = 0;
  std::size_t refused_ = 0;
};

}  // namespace

void execute(const IdentifyArguments& arguments, Console& console) {
  if (!arguments.more_files.empty()) return ManyFiles(arguments, console).identify_all();
  std::vector<std::string> warnings;
  const World world = world_to_study(arguments.board, console.working("reading"), warnings);
  console.warn(warnings);
  console.print(identity_text(arguments, all_files(arguments).front(),
                              identify(world, console.working("identifying"))));
}

}  // namespace petri
