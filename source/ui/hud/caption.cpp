#include "ui/hud/caption.h"

#include <algorithm>
#include <cmath>

#include "ui/widgets/controls.h"

namespace petri {

void Caption::show(Widgets& ui, const std::string& text, bool can_close, Box& area) {
  constexpr float margin = 12;
  constexpr float padding = 3;
  constexpr float widest = 640;
  constexpr float most_of_height = 0.36F;
  if (text.empty() || text == closed_text_) return;
  const float close_side = can_close ? ui.pressable(28) : 0;
  const float around = 2 * margin + close_side;
  const float width = std::min(ui.canvas().text_width(text, measure::body_text) + 1,
                               std::min(area.width, widest) - around);
  const float most_lines = std::max(2.0F, std::floor(most_of_height * area.height / measure::line));
  const float page_height =
      2 * ScrollPage::lead +
      std::min(paragraph_height(ui, width, text, measure::body_text), most_lines * measure::line);
  const float height = std::max(page_height + 2 * padding, close_side);
  if (height > area.height) return;
  Box card = area.cut_top(height, measure::gap).centred(width + around, height);
  ui.glass(card, 12);
  if (can_close && icon_button(ui, card.cut_right(close_side).cut_top(std::max(close_side, 33.0F)),
                               {icons::close, "Close the caption"}))
    closed_text_ = text;
  page_.show(ui, card.centred(card.width, page_height), margin,
             [&](Box& body) { paragraph(ui, body, text, {ui.skin().text}); });
}

}  // namespace petri
