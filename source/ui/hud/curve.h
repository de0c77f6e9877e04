#pragma once

#include <functional>
#include <span>

#include "ui/widgets/widgets.h"

namespace petri {

// A smooth line with a wash below it. Both its height and the place across go from 0 to 1.
void draw_curve(Widgets& ui, const Box& box, const std::function<double(double across)>& height_at);
// The same through values that are evenly spread across, from 0 up to `top`. There must be one.
void draw_curve(Widgets& ui, const Box& box, std::span<const double> values, double top);

}  // namespace petri
