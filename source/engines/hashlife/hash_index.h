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

  // For a loop of searches, which can keep a copy in registers. It lasts until reset().
  class View {
   public:
    explicit View(const HashIndex& index)
        : slots_(index.slots()), homes_(index.homes()), number_mask_(index.number_mask_) {}

    void prefetch(std::uint64_t hash) const { __builtin_prefetch(slots_ + home(hash, homes_)); }

    // An item that may have this hash, or 0. It tries two slots, which takes no branch and finds
    // nearly all.
    std::uint32_t guess(std::uint64_t hash) const {
      const auto number_in = [&](std::uint32_t& slot) {
        return std::atomic_ref(slot).load(std::memory_order_acquire) ^
               (static_cast<std::uint32_t>(hash) & ~number_mask_);
      };
      std::uint32_t* const first = slots_ + home(hash, homes_);
      const std::uint32_t number = std::min(number_in(first[0]), number_in(first[1]));
      return number & -std::uint32_t{number <= number_mask_};
    }

   private:
    std::uint32_t* slots_;
    std::uint32_t homes_;
    std::uint32_t number_mask_;
  };

  // The item that `matches`. If there is none, make() stores it and gives its number, which is then
  // listed, unless another thread has listed the same item first.
  template <typename Matches, typename Make>
  [[gnu::always_inline]] std::uint32_t find_or_add(std::uint64_t hash, bool is_shared,
                                                   Matches matches, Make make) {
    for (std::uint32_t slot = home(hash, homes());; slot = after(slot)) {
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
  // No search starts at the last slot.
  std::uint32_t homes() const { return 2 * capacity_ - 1; }
  static std::uint32_t home(std::uint64_t hash, std::uint32_t homes) {
    return (hash >> 32) * homes >> 32;
  }
  std::uint32_t after(std::uint32_t slot) const { return slot + 1 == 2 * capacity_ ? 0 : slot + 1; }
  std::uint32_t check_bits(std::uint64_t hash) const { return hash & ~number_mask_; }

  Pages pages_;
  std::uint32_t capacity_ = 0;
  std::uint32_t number_mask_ = 0;
};

}  // namespace petri::hashlife
