#include "window/desktop.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "base/clock.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/text.h"

namespace petri {

bool eventually(const std::function<bool()>& holds) {
  for (const Stopwatch waited; waited.seconds() < 60;) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

Child::Child(const std::string& command) : id_(fork()) {
  if (id_ < 0) throw std::runtime_error("cannot start " + command);
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  _exit(127);
}

Child::~Child() {
  send(SIGTERM);
  wait();
  send(SIGKILL);
  wait();
}

void Child::send(int signal) const {
  if (!status_) kill(id_, signal);
}

int Child::wait() {
  eventually([&] {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return status_.has_value();
  });
  return status_.value_or(-1);
}

std::uint64_t Child::context_switches() const {
  std::uint64_t total = 0;
  for (const auto& task : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", id_))) {
    std::ifstream status(task.path() / "status");
    for (std::string line; std::getline(status, line);) {
      if (line.find("ctxt_switches") != std::string::npos) {
        total += std::stoull(line.substr(line.find(':') + 1));
      }
    }
  }
  return total;
}

Desktop::Desktop(const Options& options) {
  const std::string number = folder_ / "display";
  write_file(number, "");
  server_.emplace(fmt::format(
      "exec Xvfb -displayfd 3 -nolisten tcp -noreset -nocursor {}extension GLX -screen 0 {}x{}x24 "
      "-fbdir '{}' 3>'{}' 2>/dev/null",
      options.has_opengl ? '+' : '-', width, height, folder_.path(), number));
  if (!eventually([&] { return read_file(number, 16).ends_with('\n'); })) {
    throw std::runtime_error("Xvfb did not start");
  }
  display_ = trimmed(read_file(number, 16));
  if (!options.key_bindings.empty()) {
    make_folders(folder_ / "config/openbox");
    write_file(folder_ / "config/openbox/rc.xml",
               fmt::format("<openbox_config><keyboard>{}</keyboard></openbox_config>",
                           options.key_bindings));
  }
  window_manager_.emplace(
      command("openbox --sm-disable --startup 'touch managed' >/dev/null 2>&1"));
  if (!eventually([&] { return std::filesystem::exists(folder_ / "managed"); })) {
    throw std::runtime_error("openbox did not start");
  }
}

// The X and D-Bus libraries leak a little when SDL unloads them. Newer SDLs would draw with
// lavapipe, which the gpu tests install, and which crashes on this X server.
std::string Desktop::command(const std::string& program) const {
  return fmt::format(
      "cd '{0}' && exec env -u SDL_VIDEODRIVER -u WAYLAND_DISPLAY DISPLAY=:{1} HOME='{0}' "
      "XDG_CONFIG_HOME='{0}/config' XDG_STATE_HOME='{0}/state' XDG_DATA_HOME='{0}/data' "
      "XDG_CACHE_HOME='{0}/cache' SDL_FRAMEBUFFER_ACCELERATION=0 LSAN_OPTIONS=detect_leaks=0 "
      "VK_ICD_FILENAMES=none {2}",
      folder_.path(), display_, program);
}

std::string Desktop::xdotool(const std::string& arguments) const {
  // It fails if a window goes away, or the focus moves, just as it looks.
  if (!eventually(
          [&] { return Child(command("xdotool " + arguments + " >printed")).wait() == 0; })) {
    throw std::runtime_error("failed: xdotool " + arguments);
  }
  return std::string(trimmed(read_file(folder_ / "printed", 4096)));
}

// Xvfb keeps the screen in an XWD file: a header of big-endian words, a colour map, then the rows.
std::uint32_t Desktop::pixel(int x, int y) const {
  std::ifstream file(folder_ / "Xvfb_screen0", std::ios::binary);
  std::array<std::uint32_t, 20> header{};
  file.read(reinterpret_cast<char*>(header.data()), sizeof header);
  const std::streamoff first_row = ntohl(header[0]) + 12 * ntohl(header[19]);
  std::uint32_t colour = 0;
  file.seekg(first_row + std::streamoff{ntohl(header[12])} * y + 4 * x);
  file.read(reinterpret_cast<char*>(&colour), sizeof colour);
  return colour | 0xFF000000U;
}

}  // namespace petri
