#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "ui/panels/panel_view.h"

namespace petri {

struct Frame;
class Navigator;
class PatternFiles;
class Playback;

// Panels that ask for one line of text.
std::unique_ptr<PanelView> make_generation_prompt(Host& host, Playback& playback,
                                                  const Frame& frame);
std::unique_ptr<PanelView> make_cell_prompt(Host& host, Navigator& navigator);
std::unique_ptr<PanelView> make_library_name_prompt(Host& host, PatternFiles& files);
// `rename` throws an Error to refuse a name.
std::unique_ptr<PanelView> make_rename_prompt(Host& host, std::string title, std::string_view note,
                                              std::string name,
                                              std::function<void(const std::string& name)> rename);

}  // namespace petri
