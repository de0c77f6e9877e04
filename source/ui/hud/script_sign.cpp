#include "ui/hud/script_sign.h"

#include <algorithm>

#include "game/scripts/scripts.h"
#include "ui/widgets/controls.h"

namespace petri {

void show_script_sign(Widgets& ui, CommandRunner& commands, const Scripts& scripts, Box& area) {
  constexpr int most_lines = 4;
  constexpr float padding = 14;
  constexpr float dot = 8;
  if (!scripts.is_running()) return;
  Canvas& canvas = ui.canvas();
  const Skin& skin = ui.skin();
  const Command& command = command_named("window.escape");
  const std::string key = commands.key_label(command);
  const std::string way_out = key.empty() ? "Stop" : key + " stops it";
  const ScriptLine line = scripts.line();
  const std::string& text = line.text;

  // Its width is fixed, since the line may change with every frame.
  const float width = std::min(area.width, 620.0F);
  const float lines_height =
      std::min(paragraph_height(ui, width - 2 * padding, text, measure::body_text),
               most_lines * measure::line);
  const float head_height = ui.pressable(28);
  const float height = head_height + 16 + (text.empty() ? 0 : lines_height + 6);
  const Box card = area.cut_bottom(height, 6).centred(width, height);
  ui.card(card, 12);
  Box body = card.inset(padding, 8);
  Box head = body.cut_bottom(head_height);
  paragraph(ui, body, text, {line.is_error ? skin.error : skin.text}, most_lines);
  const Box stop =
      head.cut_right(canvas.text_width(way_out, measure::body_text) + 24, measure::gap);
  canvas.fill(head.cut_left(dot, 8).centred(dot, dot), skin.accent, dot / 2);
  canvas.text(scripts.name() +
                  (scripts.question() != nullptr ? " is waiting for your answer" : " is running"),
              head, {text.empty() ? skin.text : skin.dim_text});
  if (button(ui, stop, way_out)) commands.run(command);
}

}  // namespace petri
