#include "ui/widgets/widgets.h"

#include <algorithm>
#include <functional>

namespace petri {
namespace {

std::size_t control_id(std::string_view name) {
  return std::hash<std::string_view>()(name) | 1U;
}

}  // namespace

void Widgets::begin_pass(Canvas& canvas, const Skin& skin, const Box& window, WidgetEvent event,
                         double now_seconds) {
  canvas_ = &canvas;
  skin_ = skin;
  window_ = window;
  event_ = std::move(event);
  now_seconds_ = now_seconds;
  taken_ = has_scrolled_ = false;
  enabled_ = true;
  focusable_ = false;
  blocked_.clear();
  tab_order_.clear();
  targets_.clear();
  is_on_page_ = false;
  to_reveal_.reset();
  tooltip_.reset();
  text_field_.reset();
  redraw_seconds_ = never;
  if (event_.kind == WidgetEvent::Kind::Press) shows_focus_ = false;
  if (event_.kind == WidgetEvent::Kind::Key) shows_focus_ = true;
}

bool Widgets::end_pass() {
  enabled_ = true;
  move_focus();
  if (event_.kind == WidgetEvent::Kind::Release) held_ = 0;
  show_tooltip();
  return taken_;
}

void Widgets::show_tooltip() {
  constexpr double tooltip_delay_seconds = 0.35;
  constexpr double named_seconds = 2;
  constexpr double characters_read_a_second = 20;
  if (event_.kind == WidgetEvent::Kind::LongPress && tooltip_) {
    named_ = tooltip_;
    named_until_seconds_ =
        now_seconds_ + std::max(named_seconds, static_cast<double>(named_->text.size()) /
                                                   characters_read_a_second);
    taken_ = true;
  } else if (event_.kind == WidgetEvent::Kind::Press || event_.kind == WidgetEvent::Kind::Wheel ||
             now_seconds_ >= named_until_seconds_) {
    named_.reset();
  }
  if (named_) {
    draw_tooltip(*named_);
    redraw_at(named_until_seconds_);
  } else if (tooltip_ && !is_for_thumbs_) {
    tooltip_seconds_ = std::min(tooltip_seconds_, now_seconds_ + tooltip_delay_seconds);
    if (now_seconds_ >= tooltip_seconds_) {
      draw_tooltip(*tooltip_);
    } else {
      redraw_at(tooltip_seconds_);
    }
  } else if (held_ != 0 || !covers(pointer())) {
    tooltip_seconds_ = never;
  }
}

void Widgets::move_focus() {
  if (tab_order_.empty()) return;
  const auto found = std::ranges::find(tab_order_, focused_);
  std::size_t index = found == tab_order_.end() ? 0 : found - tab_order_.begin();
  has_focus_moved_ = take_key(SDLK_TAB);
  if (has_focus_moved_) index += event_.shift ? tab_order_.size() - 1 : 1;
  focused_ = tab_order_[index % tab_order_.size()];
}

void Widgets::card(const Box& box, float radius) {
  block(box);
  canvas_->shadow(box, skin_.shadow, radius, 12);
  canvas_->fill(box, skin_.surface, radius);
  canvas_->outline(box, skin_.border, radius);
}

void Widgets::glass(const Box& box, float radius) {
  block(box);
  canvas_->fill(box,
                faded(skin_.surface, box.contains(pointer()) ? 1
                                     : is_for_thumbs_        ? 0.95F
                                                             : 0.88F),
                radius);
  canvas_->outline(box, skin_.border, radius);
}

bool Widgets::covers(Spot spot) const {
  return std::ranges::any_of(blocked_, [&](const Box& box) { return box.contains(spot); });
}

Touch Widgets::touch_part(std::string_view name, const Box& box, Swipe swipe) {
  if (!enabled_) return {};
  const Id id = control_id(name);
  const Box shown = canvas_->unclipped_part(box);
  targets_.push_back({.name = std::string(name), .box = box, .shown = shown, .swipe = swipe});
  const bool over = pointer_ && shown.contains(*pointer_);
  Touch touch;
  if (over && is_pending(WidgetEvent::Kind::Press)) {
    held_ = id;
    touch.pressed = taken_ = true;
  }
  touch.hovered = over && (held_ == 0 || held_ == id);
  touch.held = held_ == id;
  if (touch.held && is_pending(WidgetEvent::Kind::Release)) {
    taken_ = true;
    touch.clicked = over;
  }
  return touch;
}

bool Widgets::is_over_item(const Touch& control, std::string_view name, const Box& item) {
  if (enabled_) targets_.push_back({std::string(name), item, canvas_->unclipped_part(item), true});
  return control.hovered && item.contains(pointer());
}

void Widgets::set_text_field(const Box& box) {
  if (const Box shown = canvas_->unclipped_part(box); !shown.is_empty()) text_field_ = shown;
}

Touch Widgets::touch(std::string_view name, const Box& box, Swipe swipe) {
  Touch touch = touch_part(name, box, swipe);
  if (enabled_ && focusable_) {
    const Id id = control_id(name);
    tab_order_.push_back(id);
    if (touch.pressed || focused_ == 0) focused_ = id;
    touch.focused = focused_ == id;
    if (touch.focused && (has_focus_moved_ || event_.kind == WidgetEvent::Kind::Text)) reveal(box);
  }
  return touch;
}

void Widgets::tab_with_arrows() {
  const bool back = event_.key == SDLK_LEFT || event_.key == SDLK_UP;
  if (!back && event_.key != SDLK_RIGHT && event_.key != SDLK_DOWN) return;
  event_.key = SDLK_TAB;
  event_.shift = back;
}

void Widgets::focus_ring(const Touch& touch, const Box& box, float radius) const {
  if (touch.focused && shows_focus_) canvas_->outline(box.inset(-3), skin_.accent, radius + 3, 2);
}

bool Widgets::take_key(SDL_Keycode key) {
  if (!is_pending(WidgetEvent::Kind::Key) || event_.key != key) return false;
  taken_ = !event_.control && !event_.alt;
  return taken_;
}

bool Widgets::take_shortcut(SDL_Keycode key) {
  if (!is_pending(WidgetEvent::Kind::Key) || event_.key != key) return false;
  taken_ = event_.control && !event_.alt;
  return taken_;
}

bool Widgets::take_activation(const Touch& touch) {
  return touch.clicked || (touch.focused && (take_key(SDLK_RETURN) || take_key(SDLK_SPACE)));
}

bool Widgets::take_middle_press(const Box& over) {
  if (!is_pending(WidgetEvent::Kind::MiddlePress) || !over.contains(pointer())) return false;
  return taken_ = true;
}

float Widgets::take_wheel(const Box& over) {
  if (!is_pending(WidgetEvent::Kind::Wheel) || !canvas_->unclipped_part(over).contains(pointer()))
    return 0;
  taken_ = true;
  return event_.wheel_notches;
}

void Widgets::scroll_by_wheel(const Box& over, float& scroll_points, float most_points) {
  const auto in_range = [&](float points) { return std::max(0.0F, std::min(points, most_points)); };
  const float before = in_range(scroll_points);
  scroll_points = in_range(before - notch_points * take_wheel(over));
  has_scrolled_ = has_scrolled_ || scroll_points != before;
}

void Widgets::tooltip(const Touch& touch, const Box& box, std::string_view text,
                      std::string_view key) {
  if (touch.hovered && !touch.held) tooltip_ = {box, std::string(text), std::string(key)};
}

void Widgets::draw_tooltip(const Tooltip& tip) const {
  constexpr float size = 12;
  constexpr float line_height = 16;
  const Box area = window_.inset(6);
  const float key_width = tip.key.empty() ? 0 : canvas_->text_width(tip.key, size) + 14;
  const float width =
      std::min({canvas_->text_width(tip.text, size) + key_width + 20, area.width, 520.0F});
  const std::vector<std::string_view> lines = canvas_->wrap(tip.text, size, width - key_width - 19);
  const float height = 10 + line_height * static_cast<float>(lines.size());
  const bool below = tip.control.centre().y < window_.centre().y;
  const float y = below ? tip.control.bottom() + 10 : tip.control.y - 10 - height;
  Box box = Box{tip.control.centre().x - width / 2, y, width, height}.kept_within(area);
  canvas_->set_opacity(1);
  canvas_->fill(box, skin_.text, 7);
  box.cut_left(10);
  if (!tip.key.empty()) {
    const Box cap = box.cut_right(key_width + 8).inset(4);
    canvas_->fill(cap, faded(skin_.surface, 0.16F), 4);
    canvas_->text(tip.key, cap, {skin_.surface, size, Align::Centre});
  }
  box.cut_top(5);
  for (const std::string_view line : lines)
    canvas_->text(line, box.cut_top(line_height), {skin_.surface, size});
}

}  // namespace petri
