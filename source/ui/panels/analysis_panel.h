#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class ObjectReports;

// What identify or the census found.
std::unique_ptr<PanelView> make_analysis_panel(Host& host, ObjectReports& reports);

}  // namespace petri
