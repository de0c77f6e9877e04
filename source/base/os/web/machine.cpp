// A page has no terminal, signals or other processes.

#include "base/os/machine.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <emscripten/em_asm.h>
#include <emscripten/threading.h>

#include "base/os/child_process.h"
#include "base/os/signals.h"
#include "base/os/system.h"

namespace petri {

int os::this_process_id() {
  return 1;
}

bool os::process_has_ended(int /*process_id*/) {
  return false;
}

std::string cpu_name() {
  return "WebAssembly in a browser";
}

std::optional<int> terminal_columns() {
  return std::nullopt;
}

bool output_is_terminal() {
  return false;
}

void prepare_standard_streams() {}

// The page shows the last line of standard error.
void show_unseen_failure(const std::string& /*message*/) {}

std::vector<std::string> program_words(int count, char** words) {
  return {words + 1, words + count};
}

// As many as ui/platform/web/site/threads.js starts workers for.
std::optional<int> allowed_cores() {
  return 16;
}

bool has_threads() {
  return emscripten_has_threading_support() != 0;
}

// A thread that had to wait for a new worker could never be joined by the page's own.
int startable_threads(int wanted, std::size_t /*stack_bytes*/) {
  return std::min(wanted, MAIN_THREAD_EM_ASM_INT({ return Module.readyWorkers(PThread); }));
}

struct ChildProcess::Running {};

ChildProcess::ChildProcess(const std::string& program,
                           const std::vector<std::string>& /*arguments*/) {
  throw MissingProgram("a browser cannot start " + program);
}

ChildProcess::~ChildProcess() = default;

void ChildProcess::write(std::string_view /*bytes*/, const Checkpoint& /*checkpoint*/) {}

void ChildProcess::finish(const Checkpoint& /*checkpoint*/) {}

struct StopSignals::Installed {};

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems keep it.
StopSignals::StopSignals(std::function<void()> /*wake*/) {}

StopSignals::~StopSignals() = default;

bool StopSignals::received() const {
  return false;
}

bool StopSignals::repeated() const {
  return false;
}

void survive_file_size_limit() {}

void survive_broken_pipes() {}

}  // namespace petri
