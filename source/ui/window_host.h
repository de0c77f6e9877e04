#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "game/host.h"
#include "ui/platform/system.h"
#include "ui/platform/window.h"

namespace petri {

// The game's hold on the window. It only notes which panels are wanted, since a command may ask in
// the middle of a pass; the Interface makes their views between passes.
class WindowHost : public Host {
 public:
  WindowHost(Window& window, HostTraits traits) : window_(window), traits_(std::move(traits)) {}

  const HostTraits& traits() const override { return traits_; }
  std::optional<std::string> clipboard_text() override;
  void set_clipboard_text(const std::string& text) override;
  void expect_clipboard_text() override { this_system().expect_clipboard_text(); }

  double pixels_per_point() const override { return window_.natural_scale(); }
  bool is_fullscreen() const override { return window_.is_fullscreen(); }
  void set_fullscreen(bool fullscreen) override { window_.set_fullscreen(fullscreen); }
  bool is_interface_hidden() const override { return interface_hidden_; }
  void set_interface_hidden(bool hidden) override { interface_hidden_ = hidden; }

  bool is_open(Panel panel) const override { return front_ == panel || beside_.contains(panel); }
  void set_open(Panel panel, bool open) override;
  bool close_front_panel() override;

  void copy_performance_figures() override { wants_figures_copied_ = true; }
  bool take_wish_for_figures() { return std::exchange(wants_figures_copied_, false); }

  std::unique_ptr<FilmWriter> make_recorder(const std::string& path) override {
    return this_system().make_recorder(path);
  }

  void open_address(const std::string& address) override { this_system().open_address(address); }

  void quit() override { has_quit_ = true; }
  void wake() override { wake_event_loop(); }

  std::optional<Panel> front_panel() const { return front_; }
  // Rises whenever the front panel opens, closes or is replaced.
  std::uint64_t front_changes() const { return front_changes_; }
  bool has_quit() const { return has_quit_; }

 private:
  Window& window_;
  HostTraits traits_;
  bool interface_hidden_ = false;
  std::optional<Panel> front_;
  std::uint64_t front_changes_ = 0;
  std::set<Panel> beside_{Panel::Minimap};
  bool wants_figures_copied_ = false;
  bool has_quit_ = false;
};

}  // namespace petri
