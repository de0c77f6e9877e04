#include "analysis/stress/stress_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "base/version.h"

namespace petri {

std::string spoken_rate(double per_second) {
  constexpr std::array units{"", " thousand", " million", " billion", " trillion", " quadrillion"};
  std::size_t unit = 0;
  for (; per_second >= 999.5 && unit + 1 < units.size(); ++unit) per_second /= 1000;
  const int decimals = unit == 0 || per_second >= 99.95 ? 0 : per_second >= 9.995 ? 1 : 2;
  return fmt::format("{:.{}f}{}", per_second, decimals, units.at(unit));
}

std::string spoken_duration(double seconds) {
  if (seconds > 0 && seconds < 0.95) return fmt::format("{:.1g} s", std::max(seconds, 0.001));
  const auto whole = std::llround(std::max(seconds, 0.0));
  const auto both = [](long long large, const char* unit, long long small, const char* lesser) {
    return fmt::format("{} {}", large, unit) +
           (small > 0 ? fmt::format(" {} {}", small, lesser) : "");
  };
  if (whole < 60) return fmt::format("{} s", whole);
  return whole < 3600 ? both(whole / 60, "min", whole % 60, "s")
                      : both(whole / 3600, "h", whole / 60 % 60, "min");
}

std::string stress_time_left(const StressResult& result) {
  return spoken_duration(std::ceil(result.planned_seconds - result.seconds)) + " left";
}

std::string stress_verdict(const StressResult& result) {
  if (result.failed_checks > 0) {
    return fmt::format("{} in {} of {}", counted_noun(result.wrong_cells, "wrong cell"),
                       format_count(result.failed_checks), counted_noun(result.checks, "check"));
  }
  if (!result.failure.empty()) return "It broke off after " + counted_noun(result.checks, "check");
  return result.checks == 0 ? "No checks made"
                            : "No errors in " + counted_noun(result.checks, "check");
}

std::string fault_text(const StressFault& fault) {
  return fmt::format("{} {} {},{}, found after {} in generation {}",
                     counted_noun(fault.cells, "wrong cell"), fault.cells > 1 ? "near" : "at",
                     fault.place.x, fault.place.y, spoken_duration(fault.seconds),
                     format_count(fault.generation));
}

std::vector<std::pair<std::string, std::string>> stress_facts(const StressResult& result) {
  std::vector<std::pair<std::string, std::string>> facts;
  if (!result.samples.empty()) {
    facts.emplace_back("Lowest", spoken_rate(std::ranges::min(result.samples)));
    facts.emplace_back("Highest", spoken_rate(std::ranges::max(result.samples)));
  }
  const std::string planned = spoken_duration(result.planned_seconds);
  facts.emplace_back(
      "Time", fmt::format("{}{}, {}", spoken_duration(result.seconds),
                          result.seconds < result.planned_seconds ? " of " + planned : "",
                          result.generations > 0 ? counted_noun(result.generations, "generation")
                                                 : "part of the first step"));
  facts.emplace_back("Board", fmt::format("{}x{}, {}", result.size.width, result.size.height,
                                          format_bytes(result.memory_bytes)));
  facts.emplace_back("Engine", result.device ? result.engine
                                             : fmt::format("{}, {}, {}", result.engine,
                                                           counted_noun(result.threads, "thread"),
                                                           result.instruction_set));
  if (result.device) facts.emplace_back("GPU", *result.device);
  facts.emplace_back("CPU", result.cpu);
  return facts;
}

std::string stress_title() {
  return fmt::format("Petri {} stress test", program_version());
}

std::string stress_text(const StressResult& result) {
  constexpr std::size_t most_listed = 10;
  std::string text = fmt::format("{}: {} cell updates a second\n{}\n\n", stress_title(),
                                 spoken_rate(result.updates_per_second), stress_verdict(result));
  const auto add = [&](std::string_view label, std::string_view value) {
    text += fmt::format("{:<9}{}\n", label, value);
  };
  for (const auto& [label, value] : stress_facts(result)) add(label, value);
  const std::size_t listed = std::min(result.faults.size(), most_listed);
  for (std::size_t at = 0; at < listed; ++at) add("Error", fault_text(result.faults[at]));
  if (result.failed_checks > listed)
    add("", "and " + counted_noun(result.failed_checks - listed, "more failed check"));
  if (!result.failure.empty()) add("Failure", result.failure);
  return text;
}

}  // namespace petri
