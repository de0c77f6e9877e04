#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scripting/script_board.h"

namespace petri {

inline constexpr const char* unnamed_layer = "untitled";

struct LayerView {
  static constexpr int least_magnification = -62;
  static constexpr int most_magnification = 5;

  CellPoint centre;
  int magnification = 0;  // A cell is 2^magnification pixels wide. It may be negative.

  // The closest view that shows all of the area, in a window of that size.
  static LayerView of(const CellRect& area, CellSize window_px);
  bool shows(const CellRect& area, CellSize window_px) const;

  friend bool operator==(const LayerView&, const LayerView&) = default;
};

// A step is base^exponent generations, or one if the exponent is negative.
struct LayerStep {
  std::optional<std::int64_t> base;  // Without one, the algorithm's usual.
  int exponent = 0;

  friend bool operator==(const LayerStep&, const LayerStep&) = default;
};

// What a script calls a layer, and the game a tab.
struct Layer {
  std::string name;
  std::optional<CellRect> selection;
  LayerView view;
  LayerStep step;

  // Its place among the layers that the script began with, unless the script added it.
  std::optional<std::size_t> origin;
  std::shared_ptr<ScriptBoard> board;  // Clones share one.
  // Scripts can set and read these, but they have no other effect.
  std::string algorithm;
  std::map<int, std::uint32_t> colours;  // 0xRRGGBB, by state.

  // How it was when the script first ran its board, for g.reset.
  struct AtStart {
    std::optional<CellRect> selection;
    LayerView view;
    LayerStep step;
  };
  std::optional<AtStart> at_start;

  // Any bytes will do.
  void rename(std::string_view text);
  std::int64_t step_base() const;
  BigCount step_generations() const;
};

struct Layers {
  std::vector<Layer> all;  // Never empty.
  std::size_t current_index = 0;

  Layer& current() { return all[current_index]; }
};

}  // namespace petri
