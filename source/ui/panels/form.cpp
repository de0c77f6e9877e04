#include "ui/panels/form.h"

#include <algorithm>
#include <utility>

namespace petri {
namespace {

// Writes the label beside the next row, or in a narrow panel above it. Returns what is left of
// `body` for the row.
Box labelled(Widgets& ui, Box& body, std::string_view label) {
  constexpr float least_width_beside = 330;
  if (ui.is_on_page() && body.width < least_width_beside) {
    ui.canvas().text(label, body.cut_top(measure::line, 2), {ui.skin().text});
    return body;
  }
  Box rest = body;
  ui.canvas().text(label, rest.cut_left(78, measure::gap).cut_top(control_height(ui)),
                   {ui.skin().text});
  return rest;
}

}  // namespace

Box form_row(Widgets& ui, Box& body, std::string_view label) {
  const Box row = labelled(ui, body, label).cut_top(control_height(ui));
  body.cut_top(row.height, measure::gap);
  return row;
}

std::optional<int> form_choice(Widgets& ui, Box& body, std::string_view label,
                               std::span<const std::string_view> labels, int chosen) {
  Box rest = labelled(ui, body, label);
  const std::optional<int> wanted = choice(ui, label, rest, labels, chosen);
  body.cut_top(rest.y - body.y);
  return wanted;
}

void fact_row(Widgets& ui, Box& body, std::string_view label, std::string_view value) {
  Box rest = body;
  ui.canvas().text(
      label, rest.cut_left(std::clamp(body.width * 0.4F, 76.0F, 98.0F)).cut_top(measure::line),
      {ui.skin().dim_text});
  paragraph(ui, rest, value, {ui.skin().text}, ui.is_on_page() ? 6 : 1);
  body.cut_top(std::max(rest.y - body.y, measure::line), fact_height - measure::line);
}

void note_row(Widgets& ui, Box& body, std::string_view text, const TextStyle& style) {
  if (ui.is_on_page()) return paragraph(ui, body, text, style);
  ui.canvas().text(text, body.cut_top(measure::line), style);
}

Box cut_footer(Widgets& ui, Box& body, float height, float gap) {
  return ui.is_on_page() ? body.cut_top(height, gap) : body.cut_bottom(height, gap);
}

Footer::Footer(Widgets& ui, Box& body, std::string note, std::vector<Button> buttons)
    : note_(std::move(note)), buttons_(std::move(buttons)) {
  constexpr float gap = 10;
  float beside = body.width;
  for (const Button& each : buttons_) beside -= each.width + measure::gap;
  const float height = buttons_.empty() ? measure::line : control_height(ui);
  const bool fits_row = beside >= (note_.empty() ? -measure::gap : 60) &&
                        paragraph_height(ui, beside, note_, measure::small_text) <= height;
  if (fits_row || !ui.is_on_page()) {
    note_place_ = cut_footer(ui, body, height, gap);
    for (const Button& each : buttons_)
      places_.push_back(note_place_.cut_right(each.width, measure::gap));
    return;
  }
  if (!note_.empty())
    note_place_ =
        body.cut_top(paragraph_height(ui, body.width, note_, measure::small_text), measure::gap);
  if (buttons_.empty()) return;
  std::vector<std::string_view> labels(buttons_.size());
  std::ranges::transform(buttons_, labels.begin(), &Button::label);
  places_ = cut_button_places(ui, body, labels);
  std::ranges::reverse(places_);
  body.cut_top(gap);
}

std::string_view Footer::show(Widgets& ui) const {
  wrapped_text(ui, note_place_, note_, {ui.skin().dim_text, measure::small_text});
  std::string_view pressed;
  for (std::size_t i = 0; i < buttons_.size(); ++i) {
    if (button(ui, places_[i], buttons_[i].label, buttons_[i].emphasis))
      pressed = buttons_[i].label;
  }
  return pressed;
}

}  // namespace petri
