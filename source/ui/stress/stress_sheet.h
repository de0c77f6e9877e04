#pragma once

#include "formats/image_file.h"
#include "game/study/stress_job.h"
#include "ui/widgets/widgets.h"

namespace petri {

// A narrower sheet has one column, and so has the page that holds it.
inline constexpr float least_wide_sheet = 700;

// A stress test's figures, graph and cells, cut off the top of `body`. The graph takes any height
// to spare.
void show_stress_sheet(Widgets& ui, Box& body, const StressScene& scene, const Look& look,
                       float spare_height = 0);

// The same with a title, at one size whatever the window's. Throws an Error.
Picture stress_picture(const StressScene& scene, const Look& look);

}  // namespace petri
