#include "ui/panels/word_card.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engines/catalogue.h"
#include "game/workspace/workspace.h"
#include "render/picture.h"

namespace petri {
namespace {

constexpr float word_padding = 10;
constexpr float word_title_height = 24;
constexpr float example_height = 140;

// Of the example, where it is beside the text. In a narrow card it is above, and this is 0.
float example_width_beside(float card_width) {
  return card_width < 350 ? 0 : std::min(card_width * 0.36F, 260.0F);
}

}  // namespace

void WordCard::set_word(const GlossaryEntry* word) {
  if (std::exchange(word_, word) != word) engine_.reset();
}

float WordCard::height(Widgets& ui, float width) const {
  const float beside = example_width_beside(width);
  const float text_width = width - 2 * word_padding - (beside > 0 ? beside + word_padding : 0);
  const float text = word_title_height +
                     paragraph_height(ui, text_width, word_->meaning, measure::body_text) +
                     paragraph_height(ui, text_width, word_->caption, measure::small_text) +
                     measure::gap + control_height(ui);
  return 2 * word_padding +
         (beside > 0 ? std::max(text, example_height) : text + example_height + word_padding);
}

void WordCard::show(Widgets& ui, const Box& box) {
  if (word_ == nullptr) return;
  const Skin& skin = ui.skin();
  clock_.begin_pass(ui);
  if (std::exchange(must_reveal_, false)) ui.reveal(box);
  ui.canvas().outline(box, skin.border, measure::radius + 2);
  Box text = box.inset(word_padding);
  const float beside = example_width_beside(box.width);
  const Box example =
      beside > 0 ? text.cut_left(beside, word_padding) : text.cut_top(example_height, word_padding);
  if (ui.canvas().is_visible()) draw_example(ui, example);
  Box buttons = text.cut_bottom(control_height(ui), measure::gap);
  buttons.width = std::min(buttons.width, 220.0F);
  ui.canvas().text(word_->word, text.cut_top(word_title_height), {skin.accent, 15});
  paragraph(ui, text, word_->meaning, {skin.text});
  paragraph(ui, text, word_->caption, {skin.dim_text, measure::small_text});
  if (button(ui, buttons.column(0, 2, measure::gap), "Open")) open_example();
  if (workspace_.current().mode() != BoardMode::Stress &&
      button(ui, buttons.column(1, 2, measure::gap), "Stamp"))
    stamp_example();
}

// It waits at its first and last generations, and then starts again.
void WordCard::draw_example(Widgets& ui, Box box) {
  constexpr double wait_seconds = 0.8;
  Canvas& canvas = ui.canvas();
  const double now = clock_.seconds(ui);
  if (!engine_) view_ = ExampleView::of(*word_);
  if (!engine_ || now > start_seconds_ + 2 * wait_seconds + word_->generations / view_.speed) {
    engine_ = make_engine(word_->example.world(), {.workers = Workers(1)});
    start_seconds_ = now;
    zoomed_area_ = engine_->bounds().grown(8);
  }
  const double due = std::clamp(std::floor((now - start_seconds_ - wait_seconds) * view_.speed) + 1,
                                0.0, static_cast<double>(word_->generations));
  const double behind = due - engine_->generation().to_double();
  if (behind > 0) advance_fully(*engine_, BigCount::from_double(behind), {});
  clock_.redraw_at(ui, now + std::max(1.0 / 30, 0.25 / view_.speed));

  const Look look = workspace_.current().appearance.usual_look();
  canvas.text("Generation " + format_count(engine_->generation()), box.cut_bottom(16, 2),
              {ui.skin().dim_text, 11, Align::Centre});
  canvas.fill(box, look.theme->background.pixel(), measure::radius);
  const Picture picture = picture_of(*engine_,
                                     {.area = area_in_view(),
                                      .width = std::max(2, canvas.pixels(box.width - 6)),
                                      .height = std::max(2, canvas.pixels(box.height - 6)),
                                      .max_cell_pixels = canvas.pixels(16),
                                      .trim = true},
                                     look);
  canvas.image(box, picture.pixels, picture.width, Canvas::Fit::Centre);
}

// One that grows large would start as a speck, so the view draws back from it in steps.
CellRect WordCard::area_in_view() {
  constexpr std::int64_t most_steady_side = 60;
  if (std::max(view_.area.width, view_.area.height) <= most_steady_side) return view_.area;
  const CellRect cells = engine_->bounds().intersected(view_.area);
  while (zoomed_area_.united(cells) != zoomed_area_) zoomed_area_ = zoomed_area_.grown(12);
  return zoomed_area_.intersected(view_.area);
}

void WordCard::open_example() {
  panel_.close();
  workspace_.open(BoardOrder::of(example_board(*word_, workspace_.usual_setup())));
}

void WordCard::stamp_example() {
  panel_.close();
  workspace_.current().cut_and_paste.pick_up(example_pattern(*word_));
}

}  // namespace petri
