#include "ui/hud/notices.h"

#include <algorithm>

#include "game/commands/command.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

constexpr float offer_height = 27;

float offer_width(Canvas& canvas, CommandRunner& commands, const Message::Offer& offer) {
  const std::string key = commands.key_label(command_named(offer.command));
  return canvas.text_width(offer.label, measure::small_text) + 22 +
         (key.empty() ? 0 : canvas.text_width(key, 11) + 7);
}

// They end `row`.
void show_offers(Widgets& ui, CommandRunner& commands, const Message& message, Box row) {
  const Skin& skin = ui.skin();
  for (std::size_t left = message.offers.size(); left > 0; --left) {
    const Message::Offer& offer = message.offers[left - 1];
    const Box box = row.cut_right(offer_width(ui.canvas(), commands, offer), 6);
    const Touch touch = ui.touch_part(offer.label, box);
    ui.block(box);
    ui.canvas().fill(box, skin.chosen, measure::radius);
    if (touch.hovered) ui.canvas().fill(box, faded(skin.text, 0.1F), measure::radius);
    ui.canvas().text(offer.label, box.inset(10, 0), {skin.accent, measure::small_text});
    ui.canvas().text(commands.key_label(command_named(offer.command)), box.inset(10, 0),
                     {skin.dim_text, 11, Align::Right});
    if (touch.clicked) commands.run(offer.command);
  }
}

void show_message(Widgets& ui, CommandRunner& commands, const Message& message, Box& area) {
  constexpr int max_lines = 5;
  constexpr float margins = 54;
  Canvas& canvas = ui.canvas();
  const Skin& skin = ui.skin();
  const std::string text = sentence(message.text);
  float offers_width = 0;
  for (const Message::Offer& offer : message.offers)
    offers_width += offer_width(canvas, commands, offer) + 6;
  const float widest = std::min(area.width - margins, message.stays ? 520.0F : 760.0F);
  const float unbroken = canvas.text_width(text, measure::body_text) + 1;
  // Offers follow a short text, and go below a long one.
  const bool is_stacked = offers_width > 0 && unbroken + offers_width > widest;
  const float width =
      std::min(is_stacked ? std::max(unbroken, offers_width) : unbroken + offers_width, widest);
  const auto lines =
      std::min<std::size_t>(canvas.wrap(text, measure::body_text, width).size(), max_lines);
  const float height =
      static_cast<float>(lines) * measure::line + 16 + (is_stacked ? offer_height + 4 : 0);
  const Box card = area.cut_bottom(height, 6).centred(width + margins, height);
  const bool is_bad =
      message.kind == Message::Kind::Error || message.kind == Message::Kind::Warning;

  canvas.set_opacity(static_cast<float>(message.opacity));
  canvas.shadow(card, skin.shadow, 12, 12);
  canvas.fill(card, skin.surface, 12);
  canvas.outline(card, message.kind == Message::Kind::Error ? skin.error : skin.border, 12);
  Box body = card.inset(12, 8);
  const Icon calm = message.kind == Message::Kind::Hint ? icons::sparkle : icons::info;
  canvas.icon(is_bad ? icons::warning : calm, body.cut_left(18, 8).cut_top(measure::line),
              is_bad ? skin.error : skin.accent, 18);
  paragraph(ui, body, text, {skin.text}, max_lines);
  show_offers(ui, commands, message, card.inset(is_stacked ? 8 : 4).cut_bottom(offer_height));
  canvas.set_opacity(1);
}

}  // namespace

Box progress_box(const Box& area) {
  constexpr float height = 58;
  return Box(area).cut_bottom(height).centred(std::min(area.width, 440.0F), height);
}

bool show_progress(Widgets& ui, const Box& box, const Progress& progress) {
  ui.card(box, 12);
  Box body = box.centred(box.width - 28, measure::control);
  const Box cancel = body.cut_right(72, 14);
  progress_bar(ui, body.cut_bottom(6, 8), progress.fraction_done);
  if (progress.fraction_done > 0) {
    ui.canvas().text(std::to_string(static_cast<int>(100 * progress.fraction_done)) + "%",
                     body.cut_right(40), {ui.skin().dim_text, measure::small_text, Align::Right});
  }
  ui.canvas().text(progress.label, body, {ui.skin().text});
  return button(ui, cancel, "Stop");
}

void show_messages(Widgets& ui, CommandRunner& commands, const Messages& messages, Box area,
                   bool with_hints) {
  std::vector<Message> lines = messages.visible();
  // Those with buttons are lowest, where others that come and go do not move them.
  std::ranges::reverse(lines);
  std::ranges::stable_sort(lines, {}, [](const Message& line) { return line.offers.empty(); });
  for (const Message& message : lines) {
    if (with_hints || message.kind != Message::Kind::Hint)
      show_message(ui, commands, message, area);
  }
}

void show_question(Widgets& ui, Messages& messages, const Theme& theme, const Box& window) {
  constexpr int max_lines = 8;
  constexpr float size = 14;
  const Question& question = *messages.question();
  const std::string text = sentence(question.text);
  const float width = std::min(window.width - 56, 420.0F);
  const auto lines = std::min<std::size_t>(ui.canvas().wrap(text, size, width).size(), max_lines);

  // Buttons stand one above the other when they do not fit in a row.
  std::vector<std::string_view> labels;
  labels.reserve(question.choices.size() + 1);
  for (const Question::Choice& choice : question.choices) labels.push_back(choice.label);
  labels.emplace_back("Cancel");
  const int count = static_cast<int>(labels.size());
  const bool stacked = std::ranges::any_of(labels, [&](std::string_view label) {
    return ui.canvas().text_width(label, measure::body_text) + 20 >
           width / static_cast<float>(count);
  });
  const float rows = stacked ? static_cast<float>(count) : 1;
  Box body = window.centred(width, static_cast<float>(lines) * measure::line + 10 +
                                       rows * (measure::control + measure::gap));
  ui.block(window);
  ui.canvas().fill(window, faded(theme.off_board.pixel(), 0.6F));
  ui.card(body.inset(-20), 14);
  paragraph(ui, body, text, {ui.skin().text, size}, max_lines);
  body.cut_top(18);

  ui.set_focusable(true);
  ui.tab_with_arrows();
  int answer = -1;
  for (int i = 0; i < count; ++i) {
    const Box box = stacked ? body.cut_top(measure::control, measure::gap)
                            : body.column(i, count, measure::gap);
    if (button(ui, box, labels[i], i == 0 ? Emphasis::Primary : Emphasis::Plain)) answer = i;
  }
  if (answer == count - 1 || ui.take_key(SDLK_ESCAPE)) {
    messages.dismiss_question();
  } else if (answer >= 0) {
    messages.answer(answer);
  }
}

}  // namespace petri
