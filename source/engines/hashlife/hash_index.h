#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>

#include "base/os/memory.h"

namespace petri::hashlife {

// Finds items, which are numbered from 1 and stored elsewhere, by their hash. A slot holds a number
// in its low bits and as much of the hash as fits above it, so that a search seldom looks at the
// wrong item. Probing is linear, and at most half the slots are in use. A slot is written once, so
// any number of threads may search and add without a lock.
class HashIndex {
 public:
  // Forgets everything, and makes room for the numbers below `capacity`.
  void reset(std::uint32_t capacity) {
    pages_ = {};  // First, so that the two are never held at once.
    capacity_ = 0;
    const std::size_t bytes = 2 * sizeof(std::uint32_t) * capacity;
    pages_ = Pages(bytes, bytes >= 1 << 21 ? Pages::Use::Dense : Pages::Use::Sparse);
    // A fresh page that is read first faults twice, and the second time stops every thread.
    if (bytes < 1 << 21) clear();
    capacity_ = capacity;
    number_mask_ = std::bit_ceil(capacity) - 1;
  }

  void clear() { std::fill_n(pages_.data(), pages_.size(), 0); }

  std::uint32_t capacity() const { return capacity_; }
  std::size_t memory_bytes() const { return pages_.size(); }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots()[home(hash)]); }

  // The first item that may have this hash, or 0 if there is none.
  std::uint32_t guess(std::uint64_t hash) const {
    for (std::uint32_t slot = home(hash);; slot = after(slot)) {
      const std::uint32_t entry = std::atomic_ref(slots()[slot]).load(std::memory_order_acquire);
      const std::uint32_t number = (entry ^ check_bits(hash)) & -std::uint32_t{entry != 0};
      if (number <= number_mask_) return number;
    }
  }

  // The item that `matches`. If there is none, make() stores it and gives its number, which is then
  // listed, unless another thread has listed the same item first.
  template <typename Matches, typename Make>
  std::uint32_t find_or_add(std::uint64_t hash, bool is_shared, Matches matches, Make make) {
    for (std::uint32_t slot = home(hash);; slot = after(slot)) {
      const std::atomic_ref shared(slots()[slot]);
      std::uint32_t entry = shared.load(std::memory_order_acquire);
      if (entry == 0) {
        const std::uint32_t made = make();
        if (!is_shared) {
          slots()[slot] = check_bits(hash) | made;
          return made;
        }
        if (shared.compare_exchange_strong(entry, check_bits(hash) | made,
                                           std::memory_order_acq_rel))
          return made;
      }
      const std::uint32_t number = entry ^ check_bits(hash);
      if (number <= number_mask_ && matches(number)) return number;
    }
  }

 private:
  std::uint32_t* slots() const { return reinterpret_cast<std::uint32_t*>(pages_.data()); }
  std::uint32_t home(std::uint64_t hash) const { return (hash >> 32) * capacity_ >> 31; }
  std::uint32_t after(std::uint32_t slot) const { return slot + 1 == 2 * capacity_ ? 0 : slot + 1; }
  std::uint32_t check_bits(std::uint64_t hash) const { return hash & ~number_mask_; }

  Pages pages_;
  std::uint32_t capacity_ = 0;
  std::uint32_t number_mask_ = 0;
};

}  // namespace petri::hashlife
