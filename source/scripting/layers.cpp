#include "scripting/layers.h"

#include <cmath>

#include "formats/text_encoding.h"
#include "scripting/algorithms.h"

namespace petri {

LayerView LayerView::of(const CellRect& area, CellSize window_px) {
  LayerView view{area.centre(), most_magnification};
  while (view.magnification > least_magnification && !view.shows(area, window_px))
    --view.magnification;
  return view;
}

bool LayerView::shows(const CellRect& area, CellSize window_px) const {
  const auto fits = [&](std::int64_t from, std::int64_t to, std::int64_t middle,
                        std::int64_t side_px) {
    const double reach = std::ldexp(static_cast<double>(side_px) / 2, -magnification);
    return static_cast<double>(middle - from) <= reach && static_cast<double>(to - middle) <= reach;
  };
  return fits(area.x, area.right(), centre.x, window_px.width) &&
         fits(area.y, area.bottom(), centre.y, window_px.height);
}

void Layer::rename(std::string_view text) {
  constexpr std::size_t most_bytes = 200;
  name = one_line(text.substr(0, most_bytes), ' ');
}

std::int64_t Layer::step_base() const {
  return step.base ? *step.base : algorithm_for(board->rule(), algorithm).usual_step_base;
}

BigCount Layer::step_generations() const {
  BigCount generations = 1;
  if (step.exponent <= 0) return generations;
  const BigCount base = static_cast<std::uint64_t>(step_base());
  for (int power = 0; power < step.exponent; ++power) generations = generations * base;
  return generations;
}

}  // namespace petri
