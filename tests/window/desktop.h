#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/scratch_folder.h"

namespace petri {

// Polls until it holds. False if it still does not after a minute.
bool eventually(const std::function<bool()>& holds);

// A shell command, which is ended with this object or with the test's process.
class Child {
 public:
  explicit Child(const std::string& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  pid_t id() const { return id_; }
  void send(int signal) const;
  // Its exit status, or -1 if a signal ended it or it is still running after a minute.
  int wait();
  // How often any of its threads has gone to sleep or been put aside.
  std::uint64_t context_switches() const;

 private:
  pid_t id_;
  std::optional<int> status_;
};

// An X server with a window manager, and a folder for all that the programs on it write.
class Desktop {
 public:
  static constexpr int width = 1024;
  static constexpr int height = 768;

  struct Options {
    // Drawn on the CPU, which is slow. Without it, SDL falls back on its software renderer.
    bool has_opengl = false;
    // In place of openbox's usual keys and buttons: the XML of its <keybind> elements.
    std::string key_bindings;
  };

  Desktop() : Desktop(Options()) {}
  explicit Desktop(const Options& options);

  const ScratchFolder& folder() const { return folder_; }
  // A shell command that runs a program on this desktop, in folder().
  std::string command(const std::string& program) const;
  // Returns what it prints. Throws if it keeps failing.
  std::string xdotool(const std::string& arguments) const;
  void end_server() { server_.reset(); }
  // 0xFFRRGGBB.
  std::uint32_t pixel(int x, int y) const;

 private:
  ScratchFolder folder_;
  std::string display_;
  std::optional<Child> server_;
  std::optional<Child> window_manager_;
};

}  // namespace petri
