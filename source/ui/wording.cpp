#include "ui/wording.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/text.h"
#include "formats/text_encoding.h"
#include "ui/graphics/utf8.h"

namespace petri {
namespace {

std::optional<std::int64_t> parse_coordinate(std::string_view text) {
  text = trimmed(text);
  const bool negative = text.starts_with('-');
  const auto count = BigCount::parse(text.substr(negative ? 1 : 0));
  if (!count || *count > BigCount(max_coordinate)) return std::nullopt;
  const auto distance = static_cast<std::int64_t>(count->saturated());
  return negative ? -distance : distance;
}

}  // namespace

std::string short_rate(double per_second) {
  if (per_second >= 1e15) return short_count(BigCount::from_double(per_second));
  if (per_second >= 1e12) return fmt::format("{:.1f}T", per_second / 1e12);
  if (per_second >= 1e9) return fmt::format("{:.1f}G", per_second / 1e9);
  if (per_second >= 1e6) return fmt::format("{:.1f}M", per_second / 1e6);
  if (per_second >= 1e4) return fmt::format("{:.1f}k", per_second / 1e3);
  if (per_second > 0 && per_second < 0.95) return fmt::format("{:.1f}", per_second);
  return format_count(BigCount::from_double(std::round(per_second)));
}

std::string size_label(CellSize size) {
  return fmt::format("{}×{}", size.width, size.height);
}

std::string board_label(const Topology& topology) {
  if (topology.is_tube()) {
    return fmt::format("{} {} {}", topology.edges == Edges::Torus ? "Tube" : "Strip",
                       topology.size.width + topology.size.height,
                       topology.size.width == 0 ? "high" : "wide");
  }
  const std::string size = size_label(topology.size);
  switch (topology.edges) {
    case Edges::None:
      break;
    case Edges::Dead:
      return size + ", dead edges";
    case Edges::Torus:
      return size + (topology.is_plain_torus() ? " torus" : " shifted torus");
    case Edges::KleinBottle:
      return size + " Klein bottle";
    case Edges::CrossSurface:
      return size + " cross-surface";
    case Edges::Sphere:
      return size + " sphere";
  }
  return "Unbounded plane";
}

std::string date_label(std::time_t when, std::time_t now) {
  constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                              "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  const auto local = [](std::time_t time) {
    const std::tm* const fields = std::localtime(&time);
    return fields != nullptr ? *fields : std::tm{};
  };
  const std::tm then = local(when);
  const std::tm today = local(now);
  const std::string day =
      then.tm_year == today.tm_year && then.tm_yday == today.tm_yday
          ? "Today"
          : fmt::format("{} {} {}", then.tm_mday, months.at(then.tm_mon), 1900 + then.tm_year);
  return fmt::format("{}, {:02}:{:02}", day, then.tm_hour, then.tm_min);
}

std::string name_label(std::string_view name) {
  constexpr std::size_t max_bytes = 400;
  if (name.size() > max_bytes) name = name.substr(0, previous_character(name, max_bytes + 1));
  return one_line(name, ' ');
}

std::string dotted(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) {
    if (!part.empty()) text.append(text.empty() ? "" : "  ·  ").append(part);
  }
  return text;
}

std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') result[0] += 'A' - 'a';
  return result;
}

std::string sentence(std::string_view message) {
  const std::size_t word_end = message.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  const bool starts_with_word = word_end != std::string_view::npos && message[word_end] == ' ';
  return starts_with_word ? capitalised(message) : std::string(message);
}

std::optional<BigCount> parse_typed_count(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char mark) { return mark == ',' || mark == ' ' || mark == '_'; });
  return BigCount::parse(digits);
}

std::optional<CellPoint> parse_typed_cell(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('(') && text.ends_with(')')) text = trimmed(text.substr(1, text.size() - 2));
  const std::size_t split = text.find(text.find(',') == std::string_view::npos ? ' ' : ',');
  if (split == std::string_view::npos) return std::nullopt;
  const auto x = parse_coordinate(text.substr(0, split));
  const auto y = parse_coordinate(text.substr(split + 1));
  if (!x || !y) return std::nullopt;
  return CellPoint{*x, *y};
}

}  // namespace petri
