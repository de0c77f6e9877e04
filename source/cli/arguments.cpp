#include "cli/arguments.h"

#include <fmt/core.h>

#include "cli/flags.h"
#include "cli/help.h"
#include "cli/option_scanner.h"

namespace petri {
namespace {

void refuse_usage_if(bool wrong, std::string_view message) {
  if (wrong) throw UsageError(std::string(message));
}

void take_board(BoardArguments& board, const ScannedWords& scanned) {
  if (!scanned.operands.empty()) board.file = scanned.operands.front();
  refuse_usage_if(board.file && board.density,
                  "FILE and --random both give the cells; leave one of them out");
  refuse_usage_if(board.size && board.edges == Edges::None,
                  "--size makes a fixed board and --edges none the plane; leave one of them out");
}

void finish(PlayArguments& play, const ScannedWords& scanned) {
  take_board(play.board, scanned);
  refuse_usage_if(play.output && play.output == play.stats,
                  "--output and --stats name the same place; give each its own");
}

void finish(RunArguments& run, const ScannedWords& scanned) {
  take_board(run.board, scanned);
  refuse_usage_if(!scanned.values.contains("--gens"),
                  "run needs --gens N, the number of generations to advance");
  refuse_usage_if(run.json && run.output == "-",
                  "-o - and --json both write to standard output; give -o a file name");
  refuse_usage_if(run.json && run.population_csv == "-",
                  "--population-csv - and --json both write to standard output; name a file");
  refuse_usage_if(run.output && run.output == run.population_csv,
                  "-o and --population-csv name the same place; give each its own");
}

void finish(IdentifyArguments& identify, const ScannedWords& scanned) {
  refuse_usage_if(scanned.operands.empty(), "identify needs a FILE, or - for standard input");
  identify.file = scanned.operands.front();
}

void finish(BenchArguments& bench, const ScannedWords& scanned) {
  refuse_usage_if(!scanned.operands.empty(),
                  "bench measures soups and takes no FILE; petri run FILE --json times one");
  take_board(bench.board, scanned);
}

void store_values(const std::vector<Flag>& flags, const ScannedWords& scanned) {
  for (const Flag& flag : flags) {
    const auto given = scanned.values.find(flag.name);
    if (given == scanned.values.end()) continue;
    try {
      flag.set(given->second);
    } catch (const Error& error) {
      throw UsageError(fmt::format("{}: {}", flag.name, error.what()));
    }
  }
}

template <typename Command>
Arguments parse_command(std::string_view name, const std::vector<std::string>& words) {
  Command command;
  std::vector<Flag> flags = flags_of(command);
  if constexpr (requires { command.board; }) {
    for (Flag& flag : flags_of(command.board)) flags.push_back(std::move(flag));
  }
  flags.push_back({.name = "--help", .short_name = "-h"});
  flags.push_back({.name = "--version"});

  const ScannedWords scanned = scan_options(words, flags);
  if (scanned.values.contains("--help")) return TextToPrint{help_text()};
  if (scanned.values.contains("--version")) return TextToPrint{version_text()};
  if (!scanned.unknown_options.empty()) {
    throw UsageError(fmt::format("'{}' is not an option {}; see petri --help",
                                 scanned.unknown_options.front(), name));
  }
  store_values(flags, scanned);
  if (scanned.operands.size() > 1) {
    throw UsageError(fmt::format("expected one FILE, not both '{}' and '{}'; see petri --help",
                                 scanned.operands[0], scanned.operands[1]));
  }
  refuse_usage_if(!scanned.operands.empty() && scanned.operands.front().empty(),
                  "expected a FILE, not an empty name");
  finish(command, scanned);
  return command;
}

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& words) {
  if (words.empty()) return PlayArguments{};
  const std::vector<std::string> rest(words.begin() + 1, words.end());
  if (words.front() == "run") return parse_command<RunArguments>("of run", rest);
  if (words.front() == "identify") return parse_command<IdentifyArguments>("of identify", rest);
  if (words.front() == "bench") return parse_command<BenchArguments>("of bench", rest);
  return parse_command<PlayArguments>("for playing", words);
}

}  // namespace petri
