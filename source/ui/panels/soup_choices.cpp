#include "ui/panels/soup_choices.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <vector>

#include "ui/wording.h"

namespace petri {

void choose_symmetry(Widgets& ui, Box& body, SoupSymmetry& symmetry) {
  constexpr std::array<std::string_view, 6> kinds{"None", "C2", "C4", "D2", "D4", "D8"};
  const auto kind_of = [&](const SoupSymmetry& any) {
    const auto kind = std::ranges::find(kinds, any.name.substr(0, 2));
    return kind == kinds.end() ? 0 : static_cast<int>(kind - kinds.begin());
  };
  if (const auto wanted = form_choice(ui, body, "Symmetry", kinds, kind_of(symmetry)))
    symmetry = *std::ranges::find(SoupSymmetry::all(), *wanted, kind_of);
  if (symmetry.is_none()) return;

  std::vector<std::string_view> names;
  for (const SoupSymmetry& other : SoupSymmetry::all()) {
    if (kind_of(other) == kind_of(symmetry)) names.push_back(other.name);
  }
  const auto chosen = static_cast<int>(std::ranges::find(names, symmetry.name) - names.begin());
  if (const auto wanted = form_choice(ui, body, "Centre", names, chosen))
    symmetry = SoupSymmetry::named(names[*wanted]);
  note_row(ui, body, capitalised(symmetry.description()),
           {ui.skin().dim_text, measure::small_text, Align::Right});
  body.cut_top(measure::gap);
}

void choose_density(Widgets& ui, Box& body, double& density) {
  Box row = form_row(ui, body, "Density");
  ui.canvas().text(fmt::format("{:.3g}%", 100 * density), row.cut_right(44, 4),
                   {ui.skin().text, measure::body_text, Align::Right});
  if (const auto moved = slider(ui, "density", row, static_cast<float>(density), 0.01F))
    density = std::round(100.0 * *moved) / 100;
}

void SizeFields::show_size(CellSize size) {
  width_.editor().set_text(std::to_string(size.width));
  height_.editor().set_text(std::to_string(size.height));
}

bool SizeFields::show(Widgets& ui, Box row) {
  const float each = (row.width - 24) / 2;
  const bool has_new_width = width_.show(ui, row.cut_left(each), {"width", "Width"}).edited;
  ui.canvas().text("×", row.cut_left(24), {ui.skin().dim_text, measure::body_text, Align::Centre});
  return height_.show(ui, row, {"height", "Height"}).edited || has_new_width;
}

std::optional<CellSize> SizeFields::read(std::int64_t max_side) const {
  const auto side = [&](const TextField& field) {
    const BigCount too_many = max_side + 1;
    return static_cast<std::int64_t>(
        std::min(parse_typed_count(field.text()).value_or(too_many), too_many).saturated());
  };
  const CellSize size{side(width_), side(height_)};
  return std::max(size.width, size.height) <= max_side ? std::optional(size) : std::nullopt;
}

}  // namespace petri
