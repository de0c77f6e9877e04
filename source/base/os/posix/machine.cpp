#include "base/os/machine.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <vector>

#include "base/os/posix/container.h"
#include "base/os/system.h"
#include "base/text.h"

namespace petri {

int os::this_process_id() {
  return getpid();
}

bool os::process_has_ended(int process_id) {
  return kill(process_id, 0) != 0 && errno == ESRCH;
}

std::string cpu_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name"))
      return std::string(trimmed(line.substr(line.find(':') + 1)));
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

std::optional<int> terminal_columns() {
  const char* const type = std::getenv("TERM");
  if (isatty(STDERR_FILENO) == 0 || (type != nullptr && std::string_view(type) == "dumb")) {
    return std::nullopt;
  }
  winsize size{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return known ? size.ws_col : 80;
}

bool output_is_terminal() {
  return isatty(STDOUT_FILENO) != 0;
}

void show_unseen_failure(const std::string& /*message*/) {}

std::vector<std::string> program_words(int count, char** words) {
  return {words + 1, words + count};
}

void prepare_standard_streams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);  // Takes the lowest free number.
  }
}

std::optional<int> allowed_cores() {
  const std::optional<std::uint64_t> cores = os::container_cores();
  if (!cores) return std::nullopt;
  return static_cast<int>(std::min<std::uint64_t>(*cores, INT_MAX));
}

int startable_threads(int wanted, std::size_t stack_bytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const auto wait_at = [](void* gate) -> void* {
    const std::scoped_lock pass(*static_cast<std::mutex*>(gate));
    return nullptr;
  };

  std::vector<pthread_t> threads;
  threads.reserve(wanted);
  std::mutex gate;
  gate.lock();
  for (pthread_t thread{};
       std::ssize(threads) < wanted && pthread_create(&thread, &attributes, wait_at, &gate) == 0;) {
    threads.push_back(thread);
  }
  gate.unlock();
  for (const pthread_t thread : threads) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return static_cast<int>(threads.size());
}

bool has_threads() {
  return true;
}

}  // namespace petri
