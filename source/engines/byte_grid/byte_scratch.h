#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/byte_grid/byte_step.h"

// For those that call step_byte_rows on cells of their own.
namespace petri {

// A rule's steps from even and from odd generations.
class ByteRulePair {
 public:
  explicit ByteRulePair(const Rule& rule) : even_(rule, false) {
    if (rule.alternates()) odd_.emplace(rule, true);
  }

  const ByteRule& from(bool odd_generation) const { return odd_generation && odd_ ? *odd_ : even_; }

 private:
  ByteRule even_;
  std::optional<ByteRule> odd_;
};

// So many bytes of `scratch`, from a multiple of max_vector_bytes. It grows by zeros if it must.
inline std::uint8_t* aligned_room(std::vector<std::uint8_t>& scratch, std::size_t bytes) {
  if (scratch.size() < bytes + max_vector_bytes) scratch.resize(bytes + max_vector_bytes);
  return scratch.data() + -reinterpret_cast<std::uintptr_t>(scratch.data()) % max_vector_bytes;
}

}  // namespace petri
