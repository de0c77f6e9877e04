// Any B/S rule, for the dense kernel. Included once for each instruction set.
//
// TableCircuit spends an operation on each coefficient, since it cannot know them when it is
// compiled. But given the total's fours and eights, a rule is one function of three inputs: the
// cell, and the total's ones and twos. There are only 256 of those, so each is a case of a switch,
// which always goes the same way and serves four vectors at a time.

#if defined(PETRI_PACKED_RULE_GATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_PACKED_RULE_GATES_INL_H
#undef PETRI_PACKED_RULE_GATES_INL_H
#else
#define PETRI_PACKED_RULE_GATES_INL_H
#endif

#include <atomic>
#include <cstdint>

#include "engines/kernels/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

// Keeps the compiler from holding in a register what it could load again.
HWY_INLINE void forget_loads() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

#undef PETRI_GATES_4
#undef PETRI_GATES_16
#undef PETRI_GATES_64
// clang-format off
#define PETRI_GATES_4(first) \
  case (first): return apply<(first), High>(squares); \
  case (first) + 1: return apply<(first) + 1, High>(squares); \
  case (first) + 2: return apply<(first) + 2, High>(squares); \
  case (first) + 3: return apply<(first) + 3, High>(squares);
#define PETRI_GATES_16(first) \
  PETRI_GATES_4(first) PETRI_GATES_4((first) + 4) PETRI_GATES_4((first) + 8) PETRI_GATES_4((first) + 12)
#define PETRI_GATES_64(first) \
  PETRI_GATES_16(first) PETRI_GATES_16((first) + 16) PETRI_GATES_16((first) + 32) PETRI_GATES_16((first) + 48)
// clang-format on

class RuleGates {
 public:
  struct Square {
    Bits ones, twos, fours, next;
    const std::uint8_t* cell;  // Left in memory, since registers are short.
  };
  using Squares = Square[4];

  explicit RuleGates(const Transitions& step) {
    // A bit for each total and cell. A live cell never has a total of 0.
    unsigned fates = 0;
    for (int total = 1; total <= 9; ++total) {
      fates |= ((step.birth >> total & 1) | (step.survival >> (total - 1) & 1) << 1) << 2 * total;
    }
    low_ = fates >> 2 & 63;
    high_ = (fates ^ fates >> 8) & 255;
    const auto all_if = [](unsigned bit)
                            HWY_ATTR { return hn::Set(Words(), -std::uint64_t{bit & 1}); };
    eight_ = all_if(fates >> 16);
    eight_alive_ = all_if((fates ^ fates >> 1) >> 16);
    nine_ = all_if((fates ^ fates >> 14 ^ fates >> 16) >> 3);
  }

  // The gates take totals of 8 and 9 for 0 and 1, so `next` starts as what they will get wrong.
  HWY_INLINE Square begin(const Lines& in, const std::uint8_t* cell) const {
    const Count total = count_of(in.pair, in.outer);
    const Bits wrong = eight_ ^ (in.centre & eight_alive_) ^ (total.ones & nine_);
    return {total.ones, total.twos, total.fours, total.eights & wrong, cell};
  }

  HWY_INLINE void finish(Squares& squares) const {
    forget_loads();
    apply_by_number<true>(high_, squares);
    forget_loads();
    apply_by_number<false>(low_, squares);
#pragma GCC unroll 4
    for (Square& at : squares) at.next = at.next ^ at.twos;
  }

 private:
  // The high gate is what four more in the total changes. The low one is the rule below four, and
  // leaves its answer in place of the twos.
  template <int Number, bool High>
  static HWY_INLINE void apply(Squares& squares) {
#pragma GCC unroll 4
    for (Square& at : squares) {
      if constexpr (High) {
        at.next = at.next ^ (at.fours & any_function<Number>(at.twos, at.ones, load_bits(at.cell)));
      } else {
        at.twos = any_function<4 * Number>(at.twos, at.ones, load_bits(at.cell));
      }
    }
  }

  template <bool High>
  static HWY_INLINE void apply_by_number(unsigned number, Squares& squares) {
    // clang-format off
    if constexpr (High) {
      switch (number & 255) { PETRI_GATES_64(0) PETRI_GATES_64(64) PETRI_GATES_64(128) PETRI_GATES_64(192) }
    } else {
      switch (number & 63) { PETRI_GATES_64(0) }
    }
    // clang-format on
  }

  unsigned low_;
  unsigned high_;
  Bits eight_, eight_alive_, nine_;
};

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
