#include <fmt/format.h>

#include <filesystem>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/paths.h"
#include "cli/board_request.h"
#include "cli/pictures.h"
#include "cli/run_result.h"
#include "cli/subcommands.h"
#include "cli/terminal_host.h"
#include "formats/pattern_file.h"
#include "scripting/script_run.h"
#include "scripting/shipped_scripts.h"
#include "storage/user_folders.h"

namespace petri {
namespace {

// A bare name that is no file here may be one of the player's scripts, or of Petri's own.
void find_script(ScriptRequest& request, const UserFolders& folders) {
  const auto exists = [](const std::string& path) {
    std::error_code unknown;
    return std::filesystem::exists(as_path(path), unknown);
  };
  if (exists(request.path) || as_path(request.path).has_parent_path()) return;
  if (const std::string own = folders.scripts() + "/" + request.path; exists(own)) {
    request.path = own;
    return;
  }
  for (const ShippedScript& shipped : shipped_scripts()) {
    if (shipped.name == request.path) request.text = shipped.text;
  }
}

ScriptRequest request_for(const ScriptArguments& arguments, const NewBoard& board) {
  const UserFolders folders = UserFolders::from_environment();
  ScriptRequest request{.path = *arguments.script,
                        .engine = arguments.board.engine_options(),
                        .rules = arguments.board.rule_search(),
                        .data_folder = folders.data,
                        .allowed_folders = arguments.allowed_folders};
  find_script(request, folders);
  if (arguments.selection && !board.world.topology.rect().contains(*arguments.selection))
    throw Error("--select reaches outside the board, whose middle is at 0,0");
  const std::string& path = board.facts.path;
  request.layers.all.push_back(
      {.name = path.empty() ? unnamed_layer : as_path(path).filename().string(),
       .selection = arguments.selection,
       .view = LayerView::of(board.bounds(), request.view_px)});
  return request;
}

void save_script_board(const std::string& path, ScriptBoard& board, Console& console) {
  if (image_format_for(path)) return save_png_of(path, board.engine(), Look());
  BoardSource source(board.engine());
  source.set_generation(board.generation());
  console.warn(
      save_pattern_or_snapshot(path, source, board.facts().info, console.finishing("saving")));
}

}  // namespace

// The console is the script's until that has ended. A failed script saves nothing, since its board
// may be half made; one that is stopped saves what it has.
void execute(const ScriptArguments& arguments, Console& console) {
  if (arguments.output) check_writable(*arguments.output);
  if (arguments.output == "-") console.yield_to_output();
  const BoardRequest wanted(arguments.board, console.working("reading"));
  const NewBoard first = wanted.without_window();
  console.warn(wanted.warnings());
  console.warn(wanted.flag_warnings());
  ScriptRequest request = request_for(arguments, first);

  RunResult result;
  std::optional<Failure> failure;
  const auto finish = [&, threads = request.engine.workers.threads()](ScriptBoard& board,
                                                                      const ScriptEnding& ending) {
    failure = failure_of([&] {
      if (ending.kind == ScriptEnding::Kind::Failed) throw Error(ending.error);
      result = RunResult::of(board.engine());
      result.generation = board.generation();
      result.seed = board.facts().seed;
      result.threads = threads;
      result.step_seconds = board.step_seconds();
      if (arguments.output) save_script_board(*arguments.output, board, console);
    });
  };
  using enum TerminalHost::Echo;
  const auto host = std::make_shared<TerminalHost>(first, arguments.answers, console,
                                                   arguments.json            ? Nowhere
                                                   : arguments.output == "-" ? StandardError
                                                                             : Output,
                                                   finish);
  ScriptRun run(std::move(request), host);
  while (!run.has_ended(0.02)) {
    if (console.interrupted()) run.stop();
    if (run.is_stuck()) throw Cancelled();
  }

  if (failure && arguments.json && !host->messages().empty())
    console.complain(host->messages().back());
  if (failure) failure->raise();
  if (!host->unused_answers().empty() && !console.interrupted())
    console.warn(
        fmt::format("the script had no use for --answer '{}'", host->unused_answers().front()));
  result.messages.emplace(host->messages().begin(), host->messages().end());
  if (arguments.output != "-") console.print(arguments.json ? result.json() : result.text());
  if (console.interrupted())
    throw Interrupted(fmt::format("interrupted at generation {}", result.generation.to_string()));
}

}  // namespace petri
