#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "formats/script/label_text.h"
#include "formats/script/script_words.h"

// What Petri takes from the scripts that LifeViewer reads between [[ and ]] in a pattern's
// comments. The comments are the only copy: labels are saved, linked and undone because they are.
//
// LifeViewer counts labels and arrows from the cell that `#CXRLE Pos` counts from, or from the
// middle of a bounded board. So does Petri count cells, and labels need no change when the
// pattern's corner moves. A zoom is in points a cell.
namespace petri {

inline constexpr double furthest_script_zoom = 1.0 / 32;
inline constexpr double closest_script_zoom = 64;

// The middle of `cell`, and then so much of a cell further.
struct ScriptPoint {
  CellPoint cell;
  double x_fraction = 0;
  double y_fraction = 0;

  friend bool operator==(const ScriptPoint&, const ScriptPoint&) = default;

  // Both stop at the end of the coordinates.
  ScriptPoint moved(CellPoint by) const;
  ScriptPoint moved(double across, double down) const;
};

// What the commands before a label or an arrow have set.
struct AnnotationStyle {
  struct Range {
    double least = 0;
    double most = std::numeric_limits<double>::infinity();

    friend bool operator==(const Range&, const Range&) = default;
    bool contains(double value) const { return value >= least && value <= most; }
  };

  double size_points = 18;  // Of the letters, or across an arrow, at its own zoom.
  bool keeps_size = false;
  double head_share = 0.2;  // Of an arrow's length.
  double opacity = 1;
  Range generations;
  std::optional<Range> zooms;
  // In cells a generation, from the first of `generations`.
  double x_speed = 0;
  double y_speed = 0;

  friend bool operator==(const AnnotationStyle&, const AnnotationStyle&) = default;
};

struct Label {
  ScriptPoint at;
  double zoom = 1;  // That it was made for.
  LabelText text;
  AnnotationStyle style;

  friend bool operator==(const Label&, const Label&) = default;
};

struct Arrow {
  ScriptPoint tail;
  ScriptPoint tip;
  double zoom = 1;
  AnnotationStyle style;
};

// What holds before the first waypoint.
struct ScriptStart {
  // The middle of the view. On the plane it is moved by half the pattern's size.
  std::optional<double> x;
  std::optional<double> y;
  std::optional<double> zoom;
  std::optional<double> steps_per_second;
  std::optional<double> step;
  bool follows_pattern = false;
};

struct ViewerScript {
  // Where the parts of a LABEL command are.
  struct LabelWords {
    CommentSpan all;
    CommentSpan point;
    CommentSpan text;
  };
  struct WrittenPoint {
    ScriptPoint point;
    CommentSpan words;
  };

  std::vector<Label> labels;
  std::vector<Arrow> arrows;
  ScriptStart start;
  std::string cell_command;  // The first that would add cells, if any.

  // For changing it.
  std::vector<LabelWords> label_words;  // One for each label.
  std::vector<WrittenPoint> points;     // Of labels and arrows, in the order of the comments.
  CellPoint offset;                     // What the script calls the cell at 0,0.
  // A line that is put in here is a script of its own, which no command of the others affects.
  std::size_t free_line = 0;
};

// A command that is unknown or malformed is passed over.
ViewerScript read_viewer_script(const std::vector<std::string>& comments);

}  // namespace petri
