#include "formats/script/viewer_script.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace petri {
namespace {

std::int64_t moved_in_range(std::int64_t from, std::int64_t by) {
  __extension__ using Wide = __int128;
  return static_cast<std::int64_t>(
      std::clamp<Wide>(Wide{from} + by, -max_coordinate, max_coordinate));
}

// "2", "-0.5" or "1/4".
std::optional<double> script_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::size_t slash = text.find('/');
  const std::optional<double> above = parse_number<double>(text.substr(0, slash));
  const std::optional<double> below =
      slash == std::string_view::npos ? 1 : parse_number<double>(text.substr(slash + 1));
  if (!above || !below || *below == 0 || !std::isfinite(*above / *below)) return std::nullopt;
  return *above / *below;
}

class ScriptReader {
 public:
  explicit ScriptReader(const std::vector<std::string>& comments)
      : words_(script_words(comments)), line_count_(comments.size()) {}

  ViewerScript read() {
    std::optional<std::size_t> free_line;
    while (next_ < words_.size()) {
      const ScriptWord& word = words_[next_++];
      if (!word.is_quoted && (word.text == "]]" || (word.text == "LABEL" && read_label(word))))
        continue;
      if (!free_line) free_line = word.free_line;
      if (!word.is_quoted) read_command(word.text);
    }
    script_.free_line = free_line.value_or(line_count_);
    take_offset_out();
    return std::move(script_);
  }

 private:
  bool take_word(std::string_view text) {
    const bool is_next =
        next_ < words_.size() && !words_[next_].is_quoted && words_[next_].text == text;
    next_ += is_next ? 1 : 0;
    return is_next;
  }

  std::optional<double> take_number() {
    if (next_ == words_.size() || words_[next_].is_quoted) return std::nullopt;
    const std::optional<double> number = script_number(words_[next_].text);
    next_ += number ? 1 : 0;
    return number;
  }

  std::optional<double> take_positive() {
    const std::optional<double> number = take_number();
    return number && *number > 0 ? number : std::nullopt;
  }

  // -4 is four cells a point.
  std::optional<double> take_zoom() {
    const double zoom = take_number().value_or(0);
    return zoom == 0 ? std::nullopt : std::optional(zoom < 0 ? -1 / zoom : zoom);
  }

  std::optional<ViewerScript::WrittenPoint> take_point() {
    const std::optional<double> x = take_number();
    const std::optional<double> y = take_number();
    if (!x || !y) return std::nullopt;
    const ScriptWord& x_word = words_[next_ - 2];
    const ScriptWord& y_word = words_[next_ - 1];
    // A double would round a whole number that is very large.
    const auto whole_x = parse_number<std::int64_t>(x_word.text);
    const auto whole_y = parse_number<std::int64_t>(y_word.text);
    const ScriptPoint point = ScriptPoint()
                                  .moved({whole_x.value_or(0), whole_y.value_or(0)})
                                  .moved(whole_x ? 0 : *x, whole_y ? 0 : *y);
    return {{point, {x_word.span.start, y_word.span.end}}};
  }

  bool read_label(const ScriptWord& command) {
    const auto at = take_point();
    const std::optional<double> zoom = take_zoom();
    take_word("FIXED");
    if (!at || !zoom || next_ == words_.size() || !words_[next_].is_quoted) return false;
    const ScriptWord& text = words_[next_++];
    script_.labels.push_back({at->point, *zoom, LabelText::of_script(text.text), label_style_});
    script_.label_words.push_back({{command.span.start, text.span.end}, at->words, text.span});
    script_.points.push_back(*at);
    return true;
  }

  void read_arrow() {
    const auto tail = take_point();
    const auto tip = take_point();
    const std::optional<double> zoom = take_zoom();
    if (!tail || !tip || !zoom) return;
    script_.arrows.push_back({tail->point, tip->point, *zoom, arrow_style_});
    script_.points.insert(script_.points.end(), {*tail, *tip});
  }

  // `name` follows LABEL or ARROW. With a word such as OFF for its numbers, it ends their effect.
  void read_style(std::string_view name, AnnotationStyle& style) {
    using Range = AnnotationStyle::Range;
    if (name == "SIZE") {
      style.size_points = take_positive().value_or(style.size_points);
      style.head_share = std::clamp(take_number().value_or(style.head_share), 0.0, 1.0);
      style.keeps_size = take_word("FIXED");
    } else if (name == "ALPHA") {
      style.opacity = std::clamp(take_number().value_or(1), 0.0, 1.0);
    } else if (name == "T") {
      style.generations.least = take_number().value_or(Range().least);
      style.generations.most = take_number().value_or(Range().most);
    } else if (name == "TRACK") {
      style.x_speed = take_number().value_or(0);
      style.y_speed = take_number().value_or(0);
    } else if (name == "ZOOMRANGE") {
      const std::optional<double> least = take_zoom();
      const std::optional<double> most = take_zoom();
      style.zooms = least && most ? std::optional(Range{*least, *most}) : std::nullopt;
    }
  }

  void read_start(std::string_view name) {
    ScriptStart& start = script_.start;
    const auto set = [](std::optional<double>& setting, std::optional<double> value) {
      if (value) setting = value;
    };
    if (name == "X") set(start.x, take_number());
    if (name == "Y") set(start.y, take_number());
    if (name == "ZOOM" || name == "Z") set(start.zoom, take_zoom());
    if (name == "GPS") set(start.steps_per_second, take_positive());
    if (name == "STEP") set(start.step, take_positive());
    if (name == "AUTOFIT") start.follows_pattern = !take_word("OFF");
    is_at_start_ = name != "PAUSE" && name != "POI" && (name != "T" || !take_positive());
  }

  void read_command(std::string_view name) {
    if (name == "COLOR" || name == "COLOUR") {
      for (const std::string_view coloured : {"LABEL", "ARROW", "PASTE"}) {
        if (take_word(coloured)) break;
      }
    } else if (name == "ARROW") {
      read_arrow();
    } else if (name.starts_with("LABEL") || name.starts_with("ARROW")) {
      read_style(name.substr(5), name.starts_with("LABEL") ? label_style_ : arrow_style_);
    } else if (name == "PASTE" || name == "RANDOMIZE" || name == "RANDOMIZE2") {
      if (script_.cell_command.empty()) script_.cell_command = name;
    } else if (name == "XOFFSET" || name == "YOFFSET") {
      (name == "XOFFSET" ? script_.offset.x : script_.offset.y) =
          ScriptPoint().moved(take_number().value_or(0), 0).cell.x;
    } else if (is_at_start_) {
      read_start(name);
    }
  }

  // An offset moves the cells from under everything else, wherever in the script it stands.
  void take_offset_out() {
    const CellPoint back = CellPoint{} - script_.offset;
    for (Label& label : script_.labels) label.at = label.at.moved(back);
    for (Arrow& arrow : script_.arrows) {
      arrow.tail = arrow.tail.moved(back);
      arrow.tip = arrow.tip.moved(back);
    }
    for (auto& written : script_.points) written.point = written.point.moved(back);
    if (script_.start.x) *script_.start.x += static_cast<double>(back.x);
    if (script_.start.y) *script_.start.y += static_cast<double>(back.y);
  }

  std::vector<ScriptWord> words_;
  std::size_t line_count_;
  std::size_t next_ = 0;
  ViewerScript script_;
  AnnotationStyle label_style_;
  AnnotationStyle arrow_style_{.size_points = 2};
  bool is_at_start_ = true;
};

}  // namespace

ScriptPoint ScriptPoint::moved(CellPoint by) const {
  return {{moved_in_range(cell.x, by.x), moved_in_range(cell.y, by.y)}, x_fraction, y_fraction};
}

ScriptPoint ScriptPoint::moved(double across, double down) const {
  const auto parts_of = [](double cells) {
    constexpr double furthest = 0x1p62;
    cells = std::isnan(cells) ? 0 : std::clamp(cells, -furthest, furthest);
    const double whole = std::floor(cells + 0.5);
    return std::pair(static_cast<std::int64_t>(whole), cells - whole);
  };
  const auto [whole_x, rest_x] = parts_of(x_fraction + across);
  const auto [whole_y, rest_y] = parts_of(y_fraction + down);
  return ScriptPoint{cell, rest_x, rest_y}.moved({whole_x, whole_y});
}

ViewerScript read_viewer_script(const std::vector<std::string>& comments) {
  return ScriptReader(comments).read();
}

}  // namespace petri
