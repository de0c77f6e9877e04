#include "storage/file_names.h"

#include <cctype>

#include "base/text.h"

namespace petri {

std::string safe_file_stem(std::string_view name) {
  constexpr std::size_t max_bytes = 100;
  const auto continues_a_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (name.size() > max_bytes) {
    while (name.size() > 1 && continues_a_character(name.back())) name.remove_suffix(1);
    name.remove_suffix(1);
  }
  std::string stem;
  for (const char byte : name) {
    const bool control = static_cast<unsigned char>(byte) < ' ' || byte == '\x7F';
    const bool reserved = std::string_view(R"(/\:*?"<>|)").find(byte) != std::string_view::npos;
    stem += control || reserved ? '-' : byte;
  }
  stem.erase(0, stem.find_first_not_of(" .-"));
  stem.erase(stem.find_last_not_of(" .") + 1);
  // Windows takes these for devices.
  const std::string lower = lower_case(stem);
  const bool is_port = lower.size() == 4 &&
                       (lower.starts_with("com") || lower.starts_with("lpt")) &&
                       std::isdigit(static_cast<unsigned char>(lower[3])) != 0;
  if (is_port || lower == "con" || lower == "prn" || lower == "aux" || lower == "nul") stem += '-';
  return stem.empty() ? "pattern" : stem;
}

}  // namespace petri
