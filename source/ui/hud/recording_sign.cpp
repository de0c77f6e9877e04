#include "ui/hud/recording_sign.h"

#include <fmt/format.h>

#include "game/film/recorder.h"
#include "ui/widgets/controls.h"

namespace petri {

Box show_recording_sign(Widgets& ui, CommandRunner& commands, const Recorder& recorder, Box area) {
  constexpr Argb recording_red = 0xFFF0453A;
  const float height = control_height(ui);
  constexpr float dot = 10;
  if (!recorder.is_on() && !recorder.is_finishing()) return {};
  Canvas& canvas = ui.canvas();
  const Skin& skin = ui.skin();
  const Command& command = command_named("file.record");
  const auto seconds = static_cast<int>(recorder.seconds_recorded());
  const std::string key = commands.key_label(command);
  const std::string way_out = !recorder.is_on() ? "" : key.empty() ? "Stop" : key + " stops";
  const std::string text =
      recorder.is_on() ? fmt::format("{}:{:02}", seconds / 60, seconds % 60) : "Saving the film";
  // Digits differ in width, and the sign must not twitch.
  const float text_width = recorder.is_on() ? 9 * static_cast<float>(text.size()) + 4
                                            : canvas.text_width(text, measure::body_text) + 2;
  const Box sign = area.cut_top(height).cut_right(24 + dot + 8 + text_width +
                                                  canvas.text_width(way_out, measure::small_text));

  ui.card(sign, height / 2);
  const Touch touch = ui.touch_part("recording", sign);
  if (touch.hovered && recorder.is_on()) canvas.fill(sign, faded(skin.text, 0.1F), height / 2);
  Box body = sign.inset(12, 0);
  canvas.fill(body.cut_left(dot, 8).centred(dot, dot),
              recorder.is_on() ? recording_red : skin.dim_text, dot / 2);
  canvas.text(text, body, {skin.text});
  canvas.text(way_out, body, {skin.dim_text, measure::small_text, Align::Right});
  if (touch.clicked && recorder.is_on()) commands.run(command);
  return sign;
}

}  // namespace petri
