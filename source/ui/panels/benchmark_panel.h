#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Benchmark;
class Messages;

// The table of the last benchmark.
std::unique_ptr<PanelView> make_benchmark_panel(Host& host, const Benchmark& benchmark,
                                                Messages& messages);

}  // namespace petri
