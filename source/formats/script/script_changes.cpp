#include "formats/script/script_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace petri {
namespace {

auto comment_at(PatternInfo& info, std::size_t line) {
  return info.comments.begin() + static_cast<std::ptrdiff_t>(line);
}

// A span over several lines leaves one.
void replace_span(PatternInfo& info, const CommentSpan& span, std::string_view text) {
  std::string& first = info.comments[span.start.line];
  const std::string rest = info.comments[span.end.line].substr(span.end.byte);
  first.erase(span.start.byte).append(text).append(rest);
  info.comments.erase(comment_at(info, span.start.line + 1), comment_at(info, span.end.line + 1));
}

std::string written_point(const ScriptPoint& point, const ViewerScript& script) {
  const auto written = [](std::int64_t cell, double fraction) {
    return fraction == 0 ? std::to_string(cell)
                         : fmt::format("{:.12g}", static_cast<double>(cell) + fraction);
  };
  const ScriptPoint own = point.moved(script.offset);
  return written(own.cell.x, own.x_fraction) + ' ' + written(own.cell.y, own.y_fraction);
}

}  // namespace

std::size_t add_label(PatternInfo& info, CellPoint cell, double zoom, const LabelText& text) {
  const ViewerScript script = read_viewer_script(info.comments);
  zoom = std::clamp(zoom, furthest_script_zoom, closest_script_zoom);
  info.comments.insert(comment_at(info, script.free_line),
                       fmt::format("[[ LABEL {} {:.3g} {} ]]", written_point({cell}, script),
                                   zoom < 1 ? -1 / zoom : zoom, text.for_script()));
  return std::ranges::count_if(script.label_words, [&](const ViewerScript::LabelWords& words) {
    return words.all.start.line < script.free_line;
  });
}

void set_label_text(PatternInfo& info, std::size_t index, const LabelText& text) {
  replace_span(info, read_viewer_script(info.comments).label_words.at(index).text,
               text.for_script());
}

void move_label(PatternInfo& info, std::size_t index, CellPoint by) {
  const ViewerScript script = read_viewer_script(info.comments);
  replace_span(info, script.label_words.at(index).point,
               written_point(script.labels.at(index).at.moved(by), script));
}

void remove_label(PatternInfo& info, std::size_t index) {
  CommentSpan span = read_viewer_script(info.comments).label_words.at(index).all;
  const std::string& last = info.comments[span.end.line];
  span.end.byte = std::min(last.find_first_not_of(' ', span.end.byte), last.size());
  replace_span(info, span, "");
  const std::string_view left = trimmed(info.comments[span.start.line]);
  if (left.empty() || left == "[[ ]]") info.comments.erase(comment_at(info, span.start.line));
}

void move_annotations(PatternInfo& info, CellPoint by) {
  if (by == CellPoint{}) return;
  const ViewerScript script = read_viewer_script(info.comments);
  // From the last, so that the places of the others still hold.
  for (auto written = script.points.rbegin(); written != script.points.rend(); ++written)
    replace_span(info, written->words, written_point(written->point.moved(by), script));
}

}  // namespace petri
