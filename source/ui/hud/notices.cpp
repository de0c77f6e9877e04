#include "ui/hud/notices.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "game/commands/command.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

constexpr float offer_gap = 6;

float offer_width(Widgets& ui, CommandRunner& commands, const Message::Offer& offer) {
  const std::string key = commands.key_label(command_named(offer.command));
  return ui.pressable(ui.canvas().text_width(offer.label, measure::small_text) + 22 +
                      (key.empty() ? 0 : ui.canvas().text_width(key, 11) + 7));
}

void show_offer(Widgets& ui, CommandRunner& commands, const Message::Offer& offer, const Box& box) {
  const Skin& skin = ui.skin();
  const Touch touch = ui.touch_part(offer.label, box);
  ui.block(box);
  ui.canvas().fill(box, skin.chosen, measure::radius);
  if (touch.hovered) ui.canvas().fill(box, faded(skin.text, 0.1F), measure::radius);
  ui.canvas().text(offer.label, box.inset(10, 0), {skin.accent, measure::small_text});
  ui.canvas().text(commands.key_label(command_named(offer.command)), box.inset(10, 0),
                   {skin.dim_text, 11, Align::Right});
  if (touch.clicked) commands.run(offer.command);
}

// How a message is laid out in the room that there is.
struct MessageShape {
  std::string text;
  bool has_icon = true;
  float text_width = 0;
  int lines = 0;
  int offer_rows = 0;  // Below the text. With none they follow it.
  float offer_height = 0;
  float width = 0;
  float height = 0;
};

// On a phone a row of offers is high, so a text that wraps beside them may make the lower card. Its
// lines are made even.
void wrap_beside_offers(Widgets& ui, MessageShape& shape, float room, float offers_width) {
  constexpr float least_width = 100;
  constexpr float width_step = 8;
  const auto lines_in = [&](float width) {
    return static_cast<int>(ui.canvas().wrap(shape.text, measure::body_text, width).size());
  };
  if (room < least_width) return;
  const int lines = lines_in(room);
  const float height =
      std::max(static_cast<float>(lines) * measure::line + 16, shape.offer_height + 8);
  if (height >= shape.height) return;
  float width = ui.canvas().text_width(shape.text, measure::body_text) / static_cast<float>(lines);
  while (width < room && lines_in(width) > lines) width += width_step;
  width = std::min(width, room);
  shape.width += width + offers_width - shape.text_width;
  shape.text_width = width;
  shape.lines = lines;
  shape.offer_rows = 0;
  shape.height = height;
}

MessageShape shape_of(Widgets& ui, CommandRunner& commands, const Message& message,
                      const Box& area) {
  MessageShape shape{.text = sentence(ui.is_for_thumbs() && !message.text_for_thumbs.empty()
                                          ? message.text_for_thumbs
                                          : message.text),
                     .has_icon = area.width > 260,
                     .offer_height = ui.pressable(27)};
  const float margins = shape.has_icon ? 54 : 24;
  float offers_width = 0;
  for (const Message::Offer& offer : message.offers)
    offers_width += offer_width(ui, commands, offer) + offer_gap;
  const float widest = std::min(area.width - margins, message.stays ? 520.0F : 760.0F);
  const float unbroken = ui.canvas().text_width(shape.text, measure::body_text) + 1;
  // Offers follow a short text, and go below a long one.
  if (offers_width > 0 && unbroken + offers_width > widest)
    shape.offer_rows = offers_width - offer_gap > widest + margins - 16
                           ? static_cast<int>(message.offers.size())
                           : 1;
  shape.text_width = std::min(
      shape.offer_rows > 0 ? std::max(unbroken, offers_width) : unbroken + offers_width, widest);
  const float around = 16 + static_cast<float>(shape.offer_rows) * (shape.offer_height + 4);
  const int most_lines = std::clamp(static_cast<int>((area.height - around) / measure::line), 1,
                                    ui.is_for_thumbs() ? 9 : 5);
  shape.lines = std::min(
      static_cast<int>(ui.canvas().wrap(shape.text, measure::body_text, shape.text_width).size()),
      most_lines);
  shape.width = shape.text_width + margins;
  shape.height = std::max(static_cast<float>(shape.lines) * measure::line + around,
                          offers_width > 0 ? shape.offer_height + 8 : 0);
  if (ui.is_for_thumbs() && shape.offer_rows > 0)
    wrap_beside_offers(ui, shape, widest - offers_width, offers_width);
  return shape;
}

void show_message(Widgets& ui, CommandRunner& commands, const Message& message,
                  const MessageShape& shape, const Box& card) {
  Canvas& canvas = ui.canvas();
  const Skin& skin = ui.skin();
  const bool is_bad =
      message.kind == Message::Kind::Error || message.kind == Message::Kind::Warning;
  canvas.set_opacity(static_cast<float>(message.opacity));
  canvas.shadow(card, skin.shadow, 12, 12);
  canvas.fill(card, skin.surface, 12);
  canvas.outline(card, message.kind == Message::Kind::Error ? skin.error : skin.border, 12);
  Box body = card.inset(12, 8);
  if (shape.offer_rows == 0)
    body = body.centred(body.width, static_cast<float>(shape.lines) * measure::line);
  const Icon calm = message.kind == Message::Kind::Hint ? icons::sparkle : icons::info;
  if (shape.has_icon) {
    canvas.icon(is_bad ? icons::warning : calm, body.cut_left(18, 8).cut_top(measure::line),
                is_bad ? skin.error : skin.accent, 18);
  }
  body.width = shape.text_width;
  paragraph(ui, body, shape.text, {skin.text}, shape.lines);

  Box rows =
      shape.offer_rows > 0 ? card.inset(8) : card.centred(card.width - 8, shape.offer_height);
  Box row = rows.cut_bottom(shape.offer_height, 4);
  for (std::size_t left = message.offers.size(); left > 0; --left) {
    const Message::Offer& offer = message.offers[left - 1];
    show_offer(ui, commands, offer, row.cut_right(offer_width(ui, commands, offer), offer_gap));
    if (shape.offer_rows > 1) row = rows.cut_bottom(shape.offer_height, 4);
  }
  canvas.set_opacity(1);
}

// The lowest is the last to be left out.
int urgency_rank(const Message& message) {
  if (message.stays) return 0;
  if (message.kind == Message::Kind::Hint) return 3;
  return message.kind == Message::Kind::Info ? 2 : 1;
}

}  // namespace

Box progress_box(const Box& area) {
  constexpr float height = 58;
  return Box(area).cut_bottom(height).centred(std::min(area.width, 440.0F), height);
}

bool show_progress(Widgets& ui, const Box& box, const Progress& progress) {
  ui.card(box, 12);
  Box body = box.centred(box.width - 28, measure::control);
  const float stop_width = body.width < 240 ? 52 : 72;
  const Box cancel = body.cut_right(stop_width, 14).centred(stop_width, control_height(ui));
  progress_bar(ui, body.cut_bottom(6, 8), progress.fraction_done);
  if (progress.fraction_done > 0 && body.width > 150) {
    ui.canvas().text(std::to_string(static_cast<int>(100 * progress.fraction_done)) + "%",
                     body.cut_right(40), {ui.skin().dim_text, measure::small_text, Align::Right});
  }
  ui.canvas().text(progress.label, body, {ui.skin().text});
  return button(ui, cancel, "Stop");
}

std::vector<Box> show_messages(Widgets& ui, CommandRunner& commands, const Messages& messages,
                               Box& area, bool with_hints) {
  constexpr float card_gap = 6;
  std::vector<Message> lines = messages.visible();
  std::ranges::reverse(lines);
  std::ranges::stable_sort(lines, {}, urgency_rank);
  std::vector<std::pair<Message, MessageShape>> shown;
  Box room = area;
  for (Message& message : lines) {
    const bool is_hint = message.kind == Message::Kind::Hint;
    // A phone has too little board for a hint to add to a pile.
    if (is_hint && (!with_hints || (ui.is_for_thumbs() && !shown.empty()))) continue;
    MessageShape shape = shape_of(ui, commands, message, room);
    if (shape.height > room.height && !shown.empty()) break;
    room.cut_bottom(shape.height, card_gap);
    shown.emplace_back(std::move(message), std::move(shape));
  }
  // Those with buttons are lowest, where others that come and go do not move them.
  std::ranges::stable_sort(shown, {}, [](const auto& line) { return line.first.offers.empty(); });
  std::vector<Box> cards;
  for (const auto& [message, shape] : shown) {
    cards.push_back(area.cut_bottom(shape.height, card_gap).centred(shape.width, shape.height));
    show_message(ui, commands, message, shape, cards.back());
  }
  return cards;
}

void show_question(Widgets& ui, Messages& messages, const Theme& theme, ScrollPage& page) {
  constexpr int max_lines = 16;
  const Question& question = *messages.question();
  const Box window = ui.window();
  const Box area = window.inset(measure::gap);
  const float padding = ui.is_for_thumbs() ? 14 : 20;
  const float rim = padding - ScrollPage::lead;
  const Box card =
      area.centred(std::min(area.width, 460.0F), std::min(area.height, page.height() + 2 * rim));
  ui.block(window);
  ui.canvas().fill(window, faded(theme.off_board.pixel(), 0.6F));
  ui.card(card, 14);

  std::vector<std::string_view> labels;
  labels.reserve(question.choices.size() + 1);
  for (const Question::Choice& choice : question.choices) labels.push_back(choice.label);
  labels.emplace_back("Cancel");
  ui.set_focusable(true);
  ui.tab_with_arrows();
  std::optional<std::size_t> answer;
  page.show(ui, card.inset(0, rim), padding, [&](Box& body) {
    paragraph(ui, body, sentence(question.text), {ui.skin().text, 14}, max_lines);
    body.cut_top(18);
    const std::vector<Box> places = cut_button_places(ui, body, labels);
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (button(ui, places[i], labels[i], i == 0 ? Emphasis::Primary : Emphasis::Plain))
        answer = i;
    }
  });
  if (answer == labels.size() - 1 || ui.take_key(SDLK_ESCAPE)) {
    messages.dismiss_question();
  } else if (answer) {
    messages.answer(*answer);
  }
}

}  // namespace petri
