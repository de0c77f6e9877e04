#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

namespace petri::hashlife {

// A square of cells: a Node if positive, a Leaf if negative, and empty, at any size, if zero. Equal
// squares have equal ids.
using Id = std::int32_t;

// North-west, north-east, south-west, south-east.
using Quad = std::array<Id, 4>;

using QuadHalves = std::array<std::uint64_t, 2>;

// The operator != calls memcmp.
inline bool differ(const Quad& a, const Quad& b) {
  const auto first = std::bit_cast<QuadHalves>(a);
  const auto second = std::bit_cast<QuadHalves>(b);
  return ((first[0] ^ second[0]) | (first[1] ^ second[1])) != 0;
}

// What a node knows of its future, in one word, so that threads can change it all at once: nothing,
// or its middle after some step (see Recursion), or that the middle is being worked out.
class Memo {
 public:
  Memo() = default;

  // `step` is above zero.
  static Memo known(std::uint32_t step, Id result) {
    return Memo(std::uint64_t{step} << step_shift | static_cast<std::uint32_t>(result));
  }

  // `waiter` heads the list of those that want the result; see Task.
  static Memo pending(std::uint32_t waiter) { return Memo(pending_bit | waiter); }

  // Zero unless a result is known.
  std::uint32_t step() const { return word_ >> step_shift; }
  Id result() const { return is_pending() ? 0 : static_cast<Id>(word_); }
  // The same, if it cannot be pending.
  Id known_result() const { return static_cast<Id>(word_); }
  bool is_pending() const { return (word_ & pending_bit) != 0; }
  std::uint32_t waiter() const { return is_pending() ? static_cast<std::uint32_t>(word_) : 0; }

  // Whether the result has been of use since the last collection.
  bool is_reused() const { return (word_ & reused_bit) != 0; }
  Memo reused() const { return Memo(word_ | reused_bit); }

  // For a memo that other threads may be using.
  Memo load() { return Memo(std::atomic_ref(word_).load(std::memory_order_acquire)); }
  void store(Memo memo) { std::atomic_ref(word_).store(memo.word_, std::memory_order_release); }

  Memo exchange(Memo memo) {
    return Memo(std::atomic_ref(word_).exchange(memo.word_, std::memory_order_acq_rel));
  }

  bool compare_exchange(Memo& seen, Memo memo) {
    return std::atomic_ref(word_).compare_exchange_strong(seen.word_, memo.word_,
                                                          std::memory_order_acq_rel);
  }

 private:
  static constexpr std::uint64_t reused_bit = std::uint64_t{1} << 32;
  static constexpr std::uint64_t pending_bit = std::uint64_t{1} << 33;
  static constexpr int step_shift = 34;

  explicit Memo(std::uint64_t word) : word_(word) {}

  alignas(8) std::uint64_t word_ = 0;
};

// A square of 2^level cells a side, for a level above that of the leaves. Whoever holds its id
// knows the level.
struct alignas(32) Node {
  Quad children;
  Memo memo;
  // Zero until it is counted, and 2^64 - 1 for that or more.
  std::uint64_t population;
};

}  // namespace petri::hashlife
