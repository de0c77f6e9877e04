#include "session/history/change.h"

namespace petri {

std::optional<Reversal> apply(Document& document, const Change& change, std::uint64_t id,
                              const Checkpoint& checkpoint) {
  if (const auto* edit = std::get_if<Edit>(&change)) return document.edit(*edit, id, checkpoint);
  if (const auto* info = std::get_if<PatternInfo>(&change)) return document.set_info(*info, id);
  if (const auto* rule = std::get_if<Rule>(&change)) {
    document.set_rule(*rule, checkpoint);
  } else if (const auto& reshape = std::get<Reshape>(change); reshape.is_refit) {
    document.refit(reshape.topology, checkpoint);
  } else {
    document.set_topology(reshape.topology, reshape.fits_window, checkpoint);
  }
  return std::nullopt;
}

double memory_bytes(const Change& change) {
  double bytes = sizeof(Change);
  if (const auto* edit = std::get_if<Edit>(&change)) bytes += edit->memory_bytes();
  if (const auto* info = std::get_if<PatternInfo>(&change)) {
    constexpr double copies = 3;  // History also keeps the comments before it, and its reversal.
    for (const std::string& line : info->comments)
      bytes += copies * static_cast<double>(sizeof(std::string) + line.size());
  }
  return bytes;
}

bool changes_nothing(const Change& change, const Document& document) {
  if (const auto* edit = std::get_if<Edit>(&change)) return edit->empty();
  if (const auto* rule = std::get_if<Rule>(&change)) return *rule == document.rule();
  if (const auto* info = std::get_if<PatternInfo>(&change)) return *info == document.facts().info;
  const auto& reshape = std::get<Reshape>(change);
  const bool fits_window = reshape.fits_window && can_fit_window(reshape.topology);
  return reshape.topology == document.topology() && fits_window == document.facts().fits_window;
}

bool is_refit(const Change& change) {
  const auto* reshape = std::get_if<Reshape>(&change);
  return reshape != nullptr && reshape->is_refit;
}

}  // namespace petri
