#include "cli/program.h"

#include <fmt/format.h>

#include <cstdlib>
#include <new>

#include "base/cpu_limit.h"
#include "base/os/files.h"
#include "base/os/memory.h"
#include "base/text.h"
#include "cli/subcommands.h"

namespace petri {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_usage = 2;
constexpr int exit_interrupted = 130;

void obey_instruction_set_variable() {
  const char* const name = std::getenv("PETRI_ISA");
  if (name == nullptr || *name == '\0' || limit_instruction_set(lower_case(name))) return;
  throw UsageError(fmt::format("PETRI_ISA: expected avx512, avx2, sse4 or scalar, not '{}'", name));
}

struct Dispatch {
  const GameCommands& game;

  void operator()(const TextToPrint& arguments) const { write_file("-", arguments.text); }

  void operator()(const PlayArguments& arguments) const {
    if (arguments.output) check_writable(*arguments.output);
    if (arguments.stats) check_writable(*arguments.stats);
    game.play(arguments);
  }

  template <typename Subcommand>
  void operator()(const Subcommand& arguments) const {
    Console console;
    try {
      if constexpr (std::is_same_v<Subcommand, RunArguments>) {
        if (arguments.seconds) return game.make_clip(arguments, console);
      }
      execute(arguments, console);
    } catch (const Cancelled&) {
      throw Interrupted("interrupted, with no result");
    }
  }
};

int failed(std::string_view message, int status) {
  print_message(message);
  if (status != exit_interrupted) show_unseen_failure(std::string(message));
  return status;
}

}  // namespace

int run_program(const std::vector<std::string>& words, const GameCommands& game) {
  try {
    prepare_standard_streams();
    survive_file_size_limit();
    spare_limited_address_space();
    obey_instruction_set_variable();
    std::visit(Dispatch{game}, parse_arguments(words));
    return 0;
  } catch (const UsageError& error) {
    return failed(error.what(), exit_bad_usage);
  } catch (const Interrupted& error) {
    return failed(error.what(), exit_interrupted);
  } catch (const Error& error) {
    return failed(text_for_terminal(error), exit_failure);
  } catch (const std::bad_alloc&) {
    return failed("out of memory; try a smaller board or pattern, or a lower --memory",
                  exit_failure);
  } catch (const std::exception& error) {
    return failed(error.what(), exit_failure);
  }
}

}  // namespace petri
