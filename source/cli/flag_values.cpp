#include "cli/flag_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <limits>
#include <optional>
#include <vector>

#include "analysis/stress/stress_plan.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/film_file.h"
#include "formats/pattern_file.h"
#include "formats/spoken_list.h"
#include "render/theme.h"

namespace petri::flag_values {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
  throw Error(fmt::format("expected {}, not '{}'", expected, text));
}

template <typename Number>
std::optional<Number> within(std::string_view text, Number least, Number most) {
  const std::optional<Number> number = parse_number<Number>(text);
  return number && *number >= least && *number <= most ? number : std::nullopt;
}

template <typename Number>
Number whole_number(std::string_view text, Number least, Number most) {
  if (const auto number = within(text, least, most)) return *number;
  refuse(text, fmt::format("a whole number from {} to {}", least, most));
}

CellSize sides(std::string_view text, std::int64_t max_side, std::int64_t min_side = 1) {
  if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const auto width = within<std::int64_t>(text.substr(0, cross), min_side, max_side);
    const auto height = within<std::int64_t>(text.substr(cross + 1), min_side, max_side);
    if (width && height) return {*width, *height};
  }
  refuse(text, fmt::format("WxH such as 800x600, with sides from {} to {}", min_side, max_side));
}

std::optional<double> above_zero(std::string_view text, double most) {
  const std::optional<double> number = within(text, 0.0, most);
  return number && *number > 0 ? number : std::nullopt;
}

double seconds_up_to(std::string_view text, double most) {
  if (const auto number = above_zero(text, most)) return *number;
  refuse(text, fmt::format("a number of seconds above 0 and up to {}, such as 30", most));
}

constexpr double day_seconds = 86400;

}  // namespace

CellSize board_size(std::string_view text) {
  return sides(text, Topology::max_side);
}

CellRect area(std::string_view text) {
  constexpr std::int64_t most = max_coordinate / 2;
  if (const std::vector<std::string_view> parts = split(text, ", "); parts.size() == 4) {
    const auto x = within(parts[0], -most, most);
    const auto y = within(parts[1], -most, most);
    const auto width = within<std::int64_t>(parts[2], 1, most);
    const auto height = within<std::int64_t>(parts[3], 1, most);
    if (x && y && width && height) return {*x, *y, *width, *height};
  }
  refuse(text, "X,Y,W,H such as -10,-10,20,20, with a width and height above 0");
}

Edges edges(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "torus") return Edges::Torus;
  if (word == "dead") return Edges::Dead;
  if (word == "none") return Edges::None;
  refuse(text, "torus, dead or none");
}

double density(std::string_view text) {
  if (const auto number = within(text, 0.0, 1.0)) return *number;
  refuse(text, "a density from 0 to 1, such as 0.37");
}

std::uint64_t seed(std::string_view text) {
  return whole_number<std::uint64_t>(text, 0, std::numeric_limits<std::uint64_t>::max());
}

std::uint64_t soups(std::string_view text) {
  constexpr std::uint64_t most = 1'000'000'000'000'000;
  const BigCount count = BigCount::parse(text).value_or(0);
  if (count.is_zero() || count > most) refuse(text, "a whole number from 1 to 1e15");
  return count.saturated();
}

SoupSymmetry symmetry(std::string_view text) {
  return SoupSymmetry::named(text);
}

CellSize soup_size(std::string_view text) {
  return sides(text, SoupStyle::max_side);
}

const EngineType* engine(std::string_view text) {
  if (const EngineType* const type = find_engine(lower_case(text))) return type;
  refuse(text, engine_names());
}

std::string engine_names() {
  std::vector<std::string> names;
  names.reserve(engine_types.size());
  for (const EngineType* const type : engine_types) names.emplace_back(type->name);
  return spoken_list(names, "or");
}

const Theme* theme(std::string_view text) {
  if (const Theme* const found = find_theme(trimmed(text))) return found;
  refuse(text, theme_names());
}

std::string theme_names() {
  std::vector<std::string> names(themes().size());
  std::ranges::transform(themes(), names.begin(), &Theme::name);
  return spoken_list(names, "or");
}

std::string name(std::string_view text) {
  if (trimmed(text).empty()) refuse(text, "a name");
  return std::string(text);
}

int threads(std::string_view text) {
  return whole_number(text, 1, 1024);
}

std::uint64_t memory_bytes(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const double number = parse_number<double>(text.substr(0, digits)).value_or(0);
  const std::string unit = lower_case(trimmed(text.substr(digits)));
  double bytes = unit.empty() || unit == "b" ? number : 0;
  int exponent = 0;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    exponent += 10;
    if (unit == prefix || unit == prefix + "b" || unit == prefix + "ib") {
      bytes = std::ldexp(number, exponent);
    }
  }
  if (bytes < 1 || bytes >= std::ldexp(1.0, 63)) refuse(text, "a size such as 256M or 4G");
  return static_cast<std::uint64_t>(bytes);
}

WindowSize window_size(std::string_view text) {
  const CellSize size = sides(text, 16384);
  return {static_cast<int>(size.width), static_cast<int>(size.height)};
}

DisplayChoice display(std::string_view text) {
  if (lower_case(text) == "all") return {.is_all = true};
  if (const auto number = within(text, 1, 1000)) return {.number = number};
  refuse(text, "a monitor's number, from 1, or all");
}

std::uint64_t window_id(std::string_view text) {
  std::string_view digits = trimmed(text);
  const bool is_hexadecimal = lower_case(digits).starts_with("0x");
  if (is_hexadecimal) digits.remove_prefix(2);
  std::uint64_t id = 0;
  const char* const end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, id, is_hexadecimal ? 16 : 10).ptr == end && id != 0)
    return id;
  refuse(text, "a window's number, such as 0x1e00007");
}

int cell_size_px(std::string_view text) {
  return whole_number(text, 1, 64);
}

double generations_per_second(std::string_view text) {
  if (lower_case(text) == "max") return std::numeric_limits<double>::infinity();
  const std::optional<BigCount> count = BigCount::parse(text);
  const double speed = count ? count->to_double() : parse_number<double>(text).value_or(0);
  if (speed > 0 && std::isfinite(speed)) return speed;
  refuse(text, "generations a second (above 0) or max");
}

double seconds(std::string_view text) {
  if (const auto number = within(text, 0.0, 1e9)) return *number;
  refuse(text, "a number of seconds, such as 2.5");
}

double clip_seconds(std::string_view text) {
  return seconds_up_to(text, day_seconds);
}

BigCount generations(std::string_view text) {
  if (const auto count = BigCount::parse(text)) return *count;
  refuse(text, fmt::format("a whole number such as 1000, 1e9 or 2^40, of at most {} digits",
                           BigCount::max_digits));
}

CellSize stress_size(std::string_view text) {
  return sides(text, Topology::max_side, StressPlan::least_side);
}

double fill_percent(std::string_view text) {
  constexpr double most = StressPlan::most_fill_percent;
  const std::string_view digits = text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0));
  if (const auto number = above_zero(digits, most)) return *number;
  refuse(text, fmt::format("a percentage above 0 and up to {}, such as 50", most));
}

double stress_seconds(std::string_view text) {
  return seconds_up_to(text, 7 * day_seconds);
}

std::string input_path(std::string_view text) {
  if (text.empty()) throw Error("expected a file, not an empty name");
  return std::string(text);
}

std::string report_path(std::string_view text) {
  if (text.empty() || text.starts_with("--")) refuse(text, "a file name");
  if (text != "-" &&
      (pattern_format_for(text) || image_format_for(text) || film_format_for(text))) {
    refuse(text, "a file of its own, which is not named like a pattern or a picture");
  }
  return std::string(text);
}

std::string output_path(std::string_view text) {
  if (pattern_format_for(text) || image_format_for(text)) return std::string(text);
  refuse(text, fmt::format("a name that ends in {} (each also with .gz), .png or .gif",
                           writable_extensions()));
}

std::string output_or_film_path(std::string_view text) {
  if (pattern_format_for(text) || image_format_for(text) || film_format_for(text))
    return std::string(text);
  refuse(text, fmt::format("a name that ends in {} (each also with .gz), .png, .gif, .mp4 or .webm",
                           writable_extensions()));
}

std::string text(std::string_view value) {
  return std::string(value);
}

std::string folder(std::string_view path) {
  std::error_code unknown;
  if (!std::filesystem::is_directory(as_path(std::string(path)), unknown))
    throw Error(fmt::format("'{}' is not a folder", path));
  return std::string(path);
}

}  // namespace petri::flag_values
