#include "ui/panels/picture_choices.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "ui/panels/form.h"

namespace petri {

void choose_picture(Widgets& ui, Box& body, PictureChoices& choices, const Theme& usual_theme,
                    bool is_film) {
  using Labels = std::array<std::string_view, 5>;
  const auto choose_number = [&](std::string_view name, const Labels& labels,
                                 const std::array<int, 5>& numbers, int& number) {
    const auto chosen = static_cast<int>(std::ranges::find(numbers, number) - numbers.begin());
    if (const auto wanted = form_choice(ui, body, name, labels, chosen)) number = numbers[*wanted];
  };
  choose_number("Size", {"Auto", "320", "640", "1280", "2560"}, {0, 320, 640, 1280, 2560},
                choices.side_px);
  if (is_film)
    choose_number("Frames", {"Loop", "30", "100", "300", "1000"}, {0, 30, 100, 300, 1000},
                  choices.frames);

  std::vector<std::string_view> titles(themes().size());
  std::ranges::transform(themes(), titles.begin(), &Theme::title);
  const Theme* const theme = choices.theme != nullptr ? choices.theme : &usual_theme;
  const auto chosen = static_cast<int>(theme - themes().data());
  if (const auto wanted = form_choice(ui, body, "Theme", titles, chosen))
    choices.theme = &themes()[*wanted];
}

}  // namespace petri
