#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include "formats/image_file.h"
#include "ui/interface.h"
#include "ui/unseen_window.h"

namespace petri {

// A window whose controls and text can be found and measured. A pixel is a point at a text size of
// 100%. If PETRI_SCREENSHOTS names a folder, each screen that is checked is left there.
class SurveyedWindow : public UnseenWindow {
 protected:
  const Widgets& widgets() const { return window_->shown_interface().widgets(); }
  float scale() const { return widgets().canvas().pixels_per_point(); }
  PixelPoint pixel_of(Spot spot) const {
    return {widgets().canvas().pixels(spot.x), widgets().canvas().pixels(spot.y)};
  }

  // An icon button's name starts with its height in the window, which scrolling changes.
  static std::string name_of(const Target& target) {
    const std::size_t dot = target.name.find('.');
    const bool has_height = dot != std::string::npos && dot + 7 < target.name.size() &&
                            target.name.find_first_not_of("-0123456789.") >= dot + 7;
    return has_height ? target.name.substr(dot + 7) : target.name;
  }

  std::optional<Box> place_of(std::string_view name) const {
    for (const Target& target : widgets().targets()) {
      if (name_of(target) == name && !target.shown.is_empty()) return target.shown;
    }
    return std::nullopt;
  }

  void tap_on(std::string_view name) {
    const std::optional<Box> place = place_of(name);
    ASSERT_TRUE(place) << name;
    tap(pixel_of(place.value_or(Box{}).centre()));
  }

  // Those of the next picture.
  std::vector<Canvas::Writing> writings() {
    std::vector<Canvas::Writing> all;
    widgets().canvas().set_reader([&](Canvas::Writing writing) {
      if (!writing.box.is_empty()) all.push_back(std::move(writing));
    });
    window_->make_frame_now();
    widgets().canvas().set_reader({});
    return all;
  }

  std::string all_text() {
    settle();
    std::string text;
    for (const Canvas::Writing& writing : writings()) text += writing.text + ' ';
    return text;
  }

  // Scrolls to the end, checking all that comes by. Each control must show whole at some time, or
  // if it is a high one, as much of it as a thumb needs.
  void expect_usable(const std::string& screen_name) {
    SCOPED_TRACE(screen_name);
    settle();
    std::map<std::string, bool> is_reached;
    std::string before;
    std::optional<Spot> on_page;
    const float strip_bottom = game_->workspace.tabs().size() > 1 ? widgets().pressable(28) + 6 : 0;
    for (int step = 0;; ++step) {
      expect_readable();
      expect_pressable();
      if (step == 0) leave_screenshot(screen_name);
      std::string places;
      float top = widgets().window().height;
      float bottom = 0;
      for (const Target& target : widgets().targets()) {
        is_reached[name_of(target)] |=
            target.shown.height > std::min(target.box.height, widgets().unscaled(44)) - 0.1F;
        places += fmt::format("{} {} ", target.name, target.box.y);
        if (target.shown.is_empty() || target.shown.bottom() <= strip_bottom) continue;
        const bool is_in_title = on_page && name_of(target) == "Close";
        if (target.name != "comments" && !is_in_title && target.shown.height > 4)
          on_page = target.shown.centre();
        top = name_of(target) == "Close" ? target.box.bottom() : std::min(top, target.shown.y);
        bottom = std::max(bottom, target.shown.bottom());
      }
      if (!on_page || std::exchange(before, places) == places) {
        if (step > 1) leave_screenshot(screen_name + " end");
        break;
      }
      const PixelPoint at = pixel_of(*on_page);
      send({.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
      const float stride = std::max(20.0F, bottom - top - widgets().unscaled(48));
      send({.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -stride / Widgets::notch_points}});
    }
    for (const auto& [name, reached] : is_reached)
      EXPECT_TRUE(reached) << name << " is out of reach";
  }

  void leave_screenshot(const std::string& name) const {
    const char* const folder = std::getenv("PETRI_SCREENSHOTS");
    if (folder == nullptr) return;
    const PixelRect area = window_->area();
    save_png(
        fmt::format("{}/{}x{} {} {}.png", folder, area.width, area.height, 100 * scale(), name),
        {area.width, area.height, screen()});
  }

  void expect_readable() {
    const std::vector<Canvas::Writing> all = writings();
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Canvas::Writing& writing = all[i];
      EXPECT_GE(writing.size * scale(), 11) << writing.text << " is too small";
      EXPECT_TRUE(is_in_window(writing.box)) << writing.text << " leaves the window";
      EXPECT_FALSE(writing.is_cut_short && place_of(writing.text))
          << writing.text << " is cut short";
      for (std::size_t j = 0; j < i; ++j)
        EXPECT_FALSE(collide(writing.box, all[j].box))
            << writing.text << " is over " << all[j].text;
    }
  }

  void expect_pressable() const {
    const std::vector<Target>& all = widgets().targets();
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Target& target = all[i];
      if (target.shown.is_empty() || target.name == "scroll bar") continue;
      EXPECT_GT(std::min(target.box.width, target.box.height) * scale(),
                traits_.is_for_thumbs ? 43.9F : 23.9F)
          << target.name << " is too small";
      EXPECT_TRUE(is_in_window(target.shown) && target.shown.width > target.box.width - 0.5F)
          << target.name << " leaves its room";
      for (std::size_t j = 0; j < i; ++j) {
        EXPECT_FALSE(target.is_item == all[j].is_item && !all[j].shown.is_empty() &&
                     collide(target.shown, all[j].shown))
            << target.name << " is over " << all[j].name;
      }
    }
  }

 private:
  static bool collide(const Box& one, const Box& other) {
    return one.inset(0.3F).overlaps(other.inset(0.3F));
  }
  bool is_in_window(const Box& box) const {
    const Box shown = box.shared_with(widgets().window());
    return shown.width > box.width - 0.5F && shown.height > box.height - 0.5F;
  }
};

}  // namespace petri
