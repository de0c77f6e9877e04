#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "base/os/memory.h"

namespace petri::hashlife {

// Finds items, which are numbered from 1 and stored elsewhere, by their hash. A slot holds a number
// in its low bits and as much of the hash as fits above it, so that a search seldom looks at the
// wrong item. Probing is linear, and at most half the slots are in use.
class HashIndex {
 public:
  // Forgets everything, and makes room for the numbers below `capacity`.
  void reset(std::uint32_t capacity) {
    pages_ = {};  // First, so that the two are never held at once.
    capacity_ = 0;
    listed_ = 1;
    const std::size_t bytes = 2 * sizeof(std::uint32_t) * capacity;
    pages_ = Pages(bytes, bytes >= 1 << 21 ? Pages::Use::Dense : Pages::Use::Sparse);
    capacity_ = capacity;
    number_mask_ = std::bit_ceil(capacity) - 1;
  }

  void clear() {
    std::fill_n(pages_.data(), pages_.size(), 0);
    listed_ = 1;
  }

  std::uint32_t capacity() const { return capacity_; }
  std::size_t memory_bytes() const { return pages_.size(); }
  // The first number that is not listed yet.
  std::uint32_t listed() const { return listed_; }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots()[home(hash)]); }
  // The number of the item in the first slot of a search, or 0 if that cannot be the one.
  std::uint32_t guess(std::uint64_t hash) const {
    const std::uint32_t number = slots()[home(hash)] ^ check_bits(hash);
    return number & -static_cast<std::uint32_t>(number <= number_mask_);
  }

  // The number of the item that `matches`, or 0 and the slot in which to list it.
  struct Found {
    std::uint32_t number;
    std::uint32_t slot;
  };
  template <typename Matches>
  Found find(std::uint64_t hash, Matches matches) const {
    for (std::uint32_t slot = home(hash);; slot = slot + 1 == 2 * capacity_ ? 0 : slot + 1) {
      if (slots()[slot] == 0) return {0, slot};
      const std::uint32_t number = slots()[slot] ^ check_bits(hash);
      if (number <= number_mask_ && matches(number)) return {number, slot};
    }
  }

  void list_next(std::uint32_t slot, std::uint64_t hash) {
    slots()[slot] = check_bits(hash) | listed_++;
  }

  // Lists the numbers from listed() up to `end`.
  template <typename HashOf>
  void list_up_to(std::uint32_t end, HashOf hash_of) {
    std::array<std::uint64_t, 64> hashes;
    while (listed_ < end) {
      const auto count = std::min<std::uint32_t>(hashes.size(), end - listed_);
      for (std::uint32_t at = 0; at < count; ++at) prefetch(hashes[at] = hash_of(listed_ + at));
      for (std::uint32_t at = 0; at < count; ++at) {
        list_next(find(hashes[at], [](std::uint32_t) { return false; }).slot, hashes[at]);
      }
    }
  }

 private:
  std::uint32_t* slots() const { return reinterpret_cast<std::uint32_t*>(pages_.data()); }
  std::uint32_t home(std::uint64_t hash) const { return (hash >> 32) * capacity_ >> 31; }
  std::uint32_t check_bits(std::uint64_t hash) const { return hash & ~number_mask_; }

  Pages pages_;
  std::uint32_t capacity_ = 0;
  std::uint32_t number_mask_ = 0;
  std::uint32_t listed_ = 1;
};

}  // namespace petri::hashlife
