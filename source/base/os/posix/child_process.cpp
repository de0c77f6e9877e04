#include "base/os/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "base/os/system.h"

namespace petri {

struct ChildProcess::Running {
  pid_t id = 0;  // Until it has been waited for.
  // Ours and its own. Unlike a pipe, a socket that nothing reads can fail without a signal.
  std::array<int, 2> input{-1, -1};
  int complaints = -1;  // A file in memory, which unlike a pipe never fills.

  ~Running() {
    if (id != 0 && kill(id, SIGKILL) == 0) {
      while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
      }
    }
    for (const int descriptor : {input[0], input[1], complaints}) {
      if (descriptor >= 0) close(descriptor);
    }
  }

  // Returns an errno, or 0.
  int start(const std::vector<char*>& words) {
    complaints = memfd_create("complaints", MFD_CLOEXEC);
    if (complaints < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input.data()) != 0)
      return errno;
    std::signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, no status would come.
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, complaints, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure = posix_spawnp(&id, words[0], &streams, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    close(std::exchange(input[1], -1));
    if (failure != 0) id = 0;
    return failure;
  }

  // True if it succeeded.
  bool wait(const Checkpoint& checkpoint) {
    shutdown(input[0], SHUT_WR);
    int status = -1;
    while (id != 0 && waitpid(id, &status, WNOHANG) == 0) {
      checkpoint.throw_if_stopped(1);
      poll(nullptr, 0, 5);
    }
    id = 0;
    return status == 0;
  }

  std::string first_complaints() const {
    std::string text(400, '\0');
    text.resize(std::max<ssize_t>(0, pread(complaints, text.data(), text.size(), 0)));
    return text;
  }
};

ChildProcess::ChildProcess(const std::string& program, const std::vector<std::string>& arguments)
    : program_(program), running_(std::make_unique<Running>()) {
  std::vector<std::string> copies = arguments;
  std::vector<char*> words{program_.data()};
  words.reserve(copies.size() + 2);
  for (std::string& word : copies) words.push_back(word.data());
  words.push_back(nullptr);
  errno = running_->start(words);
  // A folder on the PATH that may not be read gives the second.
  if (errno == ENOENT || errno == EACCES) {
    throw MissingProgram(fmt::format(
        "{0} is not installed; get it with 'sudo apt install {0}', or your system's equivalent",
        program));
  }
  if (errno != 0) throw os::file_error("start", program);
}

ChildProcess::~ChildProcess() = default;

void ChildProcess::write(std::string_view bytes, const Checkpoint& checkpoint) {
  pollfd input{.fd = running_->input[0], .events = POLLOUT};
  while (!bytes.empty()) {
    const ssize_t sent = send(input.fd, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno != EAGAIN && errno != EINTR) {
      running_->wait(checkpoint);
      fail(running_->first_complaints());
    } else if (poll(&input, 1, 50) <= 0) {
      checkpoint.throw_if_stopped(0);
    }
  }
}

void ChildProcess::finish(const Checkpoint& checkpoint) {
  if (!running_->wait(checkpoint)) fail(running_->first_complaints());
}

}  // namespace petri
