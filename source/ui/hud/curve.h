#pragma once

#include <functional>

#include "ui/widgets/widgets.h"

namespace petri {

// A smooth line with a wash below it. Both its height and the place across go from 0 to 1.
void draw_curve(Widgets& ui, const Box& box, const std::function<double(double across)>& height_at);

}  // namespace petri
