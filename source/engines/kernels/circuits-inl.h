// The rules as logic circuits on vectors of cells. Included once for each instruction set.
#if defined(PETRI_KERNELS_CIRCUITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNELS_CIRCUITS_INL_H
#undef PETRI_KERNELS_CIRCUITS_INL_H
#else
#define PETRI_KERNELS_CIRCUITS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <utility>

#include "life/rules/life_like.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::ScalableTag<std::uint64_t>;
using Bits = hn::Vec<Words>;
inline constexpr int vector_words = hn::MaxLanes(Words());
inline constexpr int vector_bytes = 8 * vector_words;

HWY_INLINE Bits load_bits(const std::uint8_t* bytes) {
  return hn::LoadU(Words(), reinterpret_cast<const std::uint64_t*>(bytes));
}

HWY_INLINE void store_bits(std::uint8_t* bytes, Bits bits) {
  hn::StoreU(bits, Words(), reinterpret_cast<std::uint64_t*>(bytes));
}

HWY_INLINE Bits every_byte(std::uint8_t byte) {
  return hn::Set(Words(), byte * 0x0101010101010101U);
}

// How many of three cells in a line are alive.
struct Sum {
  Bits ones, twos;
};

// The total of two neighbouring lines. The cells in both lines need it, so it is made once.
struct PairSum {
  Bits ones;
  Bits twos;        // Of the up to three twos in the total, an odd number.
  Bits one_or_two;  // One or two of them.
  Bits fours;       // Two or three of them.
};

// The 3x3 square around a cell: the pair of lines that it is in, and the line on its other side.
struct Lines {
  Bits centre;
  PairSum pair;
  Sum outer;
  bool outer_is_spent;  // Otherwise the pair is: nothing needs it after this.
};

#undef PETRI_TERNARY_LOGIC
#define PETRI_TERNARY_LOGIC (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)

#if PETRI_TERNARY_LOGIC

// Any function of three inputs in one instruction: bit 4a + 2b + c of Table. Highway has no name
// for it. The result replaces `a`, and a copy costs as much as the operation on some CPUs, so pass
// there a value that nothing else needs.
template <int Table>
HWY_INLINE Bits ternary(Bits a, Bits b, Bits c) {
  return Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, Table)};
}

// The same, replacing either `a` or `c`.
template <int Table>
HWY_INLINE Bits ternary(Bits a, Bits b, Bits c, bool a_is_spent) {
  constexpr int reversed = (Table & 0xA5) | (Table & 0x0A) << 3 | (Table & 0x50) >> 3;
  return a_is_spent ? ternary<Table>(a, b, c) : ternary<reversed>(c, b, a);
}

HWY_INLINE Sum sum_of(Bits a, Bits b, Bits c) {
  Bits ones = ternary<0x96>(a, b, c);  // If it were const, GCC would also store it on the stack.
  return {ones, ternary<0xD4>(b, c, ones)};
}

#else

// Two sums that have the same b and c share their common part.
HWY_INLINE Sum sum_of(Bits a, Bits b, Bits c) {
  return {(b ^ c) ^ a, (b & c) | ((b ^ c) & a)};
}

#endif

// A function of the first `Inputs` of `in`, whose bit of Table is found by reading them as a
// number.
template <unsigned Table, int Inputs>
HWY_INLINE Bits from_table(const Bits* in) {
  if constexpr (Inputs == 0) {
    return every_byte(Table * 255);
  } else {
    constexpr unsigned all = (1U << (1 << (Inputs - 1))) - 1;
    constexpr unsigned if_clear = Table & all;
    constexpr unsigned if_set = Table >> (1 << (Inputs - 1));
    const Bits last = in[Inputs - 1];
    if constexpr (if_clear == if_set) return from_table<if_clear, Inputs - 1>(in);
    if constexpr (if_set == 0) return hn::AndNot(last, from_table<if_clear, Inputs - 1>(in));
    if constexpr (if_set == all) return last | from_table<if_clear, Inputs - 1>(in);
    return from_table<if_clear, Inputs - 1>(in) ^
           (last & from_table<if_clear ^ if_set, Inputs - 1>(in));
  }
}

// Bit 4a + 2b + c of Table.
template <int Table>
HWY_INLINE Bits any_function(Bits a, Bits b, Bits c) {
#if PETRI_TERNARY_LOGIC
  return ternary<Table>(a, b, c);
#else
  const Bits inputs[] = {c, b, a};
  return from_table<Table, 3>(inputs);
#endif
}

HWY_INLINE PairSum pair_sum(Sum a, Sum b) {
  const Bits carry = a.ones & b.ones;
  const Bits first = carry ^ a.twos;
  const Bits second = carry ^ b.twos;
#if PETRI_TERNARY_LOGIC
  const Sum twos = sum_of(carry, a.twos, b.twos);
  return {a.ones ^ b.ones, twos.ones, first | second, twos.twos};
#else
  return {a.ones ^ b.ones, first ^ b.twos, first | second, carry ^ (first & second)};
#endif
}

// The fixed circuits are the smallest that a randomised search found, so their inner wires have no
// meaning worth a name. The tests try each on every 3x3 square.

struct LifeCircuit {
  // For each vector of cells, with the sums.
  static constexpr int operations = PETRI_TERNARY_LOGIC ? 8 : 16;

  HWY_INLINE Bits operator()(const Lines& in) const {
#if PETRI_TERNARY_LOGIC
    const Bits a = ternary<0xDA>(in.outer.ones, in.centre, in.pair.ones, in.outer_is_spent);
    const Bits b = ternary<0x90>(in.centre, in.pair.twos, in.outer.twos);
    const Bits c = ternary<0x94>(in.outer.twos, in.pair.twos, in.pair.fours, in.outer_is_spent);
    return ternary<0x18>(b, a, c);
#else
    const Bits a = in.pair.twos ^ in.outer.twos;
    const Bits b = in.pair.ones ^ in.outer.ones;
    const Bits c = in.pair.one_or_two ^ (a & in.outer.twos);
    return c & hn::AndNot((b | in.outer.ones) ^ a, b | in.centre);
#endif
  }
};

struct HighLifeCircuit {
  HWY_INLINE Bits operator()(const Lines& in) const {
    const Bits a = (in.pair.ones | in.outer.ones) ^ in.pair.twos;
    const Bits b = (in.pair.ones ^ in.outer.ones) | in.centre;
    return ((a & (in.pair.twos ^ b)) ^ in.pair.one_or_two) & (a ^ b ^ in.outer.twos);
  }
};

struct DayAndNightCircuit {
  HWY_INLINE Bits operator()(const Lines& in) const {
    const Bits a = in.pair.twos ^ in.outer.twos;
    const Bits b = in.pair.ones ^ in.outer.ones;
    const Bits c = a ^ (b | in.pair.ones);
    const Bits d = (in.pair.one_or_two ^ in.pair.twos) ^ c;
    return c ^ (hn::AndNot(hn::AndNot(a, in.pair.one_or_two), d) | (b ^ in.centre));
  }
};

// A number of live cells, in binary.
struct Count {
  Bits ones, twos, fours, eights;
};

HWY_INLINE Count count_of(Sum a, Sum b) {
  const PairSum pair = pair_sum(a, b);
  return {pair.ones, pair.twos, pair.fours, hn::Zero(Words())};
}

HWY_INLINE Count count_of(const PairSum& pair, Sum third) {
  const Sum twos = sum_of(pair.ones & third.ones, pair.twos, third.twos);
  return {pair.ones ^ third.ones, twos.ones, twos.twos ^ pair.fours, twos.twos & pair.fours};
}

// Any function of a cell and a count up to Most, as a polynomial over GF(2) in their bits. The rule
// only sets the coefficients, and each of those costs one operation, or two without ternary logic.
template <int Most>
class CountPolynomial {
 public:
  // Bit n of each is the value for a count of n.
  CountPolynomial(unsigned if_dead, unsigned if_alive) {
    unsigned table = 0;
    for (int count = 0; count <= Most; ++count) {
      table |= ((if_dead >> count & 1) | (if_alive >> count & 1) << 1) << 2 * count;
    }
    int distance = 1;
    for (const unsigned lower : {0x55555555U, 0x33333333U, 0x0F0F0F0FU, 0x00FF00FFU, 0x0000FFFFU}) {
      table ^= (table & lower) << std::exchange(distance, 2 * distance);
    }
#pragma GCC unroll 20
    for (int term = 0; term < terms; ++term)
      coefficients_[term] = hn::Set(Words(), -std::uint64_t{table >> term & 1});
  }

  HWY_INLINE Bits operator()(Bits cell, const Count& count) const {
    const Bits inputs[] = {cell, count.ones, count.twos, count.fours, count.eights};
    return part<0, 5>(inputs);
  }

 private:
  static constexpr int terms = 2 * (Most + 1);

  // The 2^Inputs terms from First, without their common factor.
  template <int First, int Inputs>
  HWY_INLINE Bits part(const Bits* inputs) const {
    if constexpr (Inputs == 0) {
      return coefficients_[First];
    } else if constexpr (constexpr int upper = First + (1 << (Inputs - 1)); upper >= terms) {
      return part<First, Inputs - 1>(inputs);
    } else {
      return part<First, Inputs - 1>(inputs) ^
             (inputs[Inputs - 1] & part<upper, Inputs - 1>(inputs));
    }
  }

  Bits coefficients_[terms];
};

// Any births and survivals, by the total of the whole square.
class TableCircuit {
 public:
  explicit TableCircuit(const Transitions& step) : fate_(step.birth, step.survival << 1) {}

  HWY_INLINE Bits operator()(const Lines& in) const {
    return fate_(in.centre, count_of(in.pair, in.outer));
  }

 private:
  CountPolynomial<9> fate_;
};

// Calls Kernel::run(circuit, arguments...) with the best circuit for a generation. `Other` is for
// the rules that have none of their own.
template <typename Kernel, typename Other = TableCircuit, typename... Arguments>
HWY_INLINE void run_with_circuit(const Transitions& step, Arguments... arguments) {
  if (step.birth == 0b1000 && step.survival == 0b1100) {
    Kernel::run(LifeCircuit(), arguments...);
  } else if (step.birth == 0b100'1000 && step.survival == 0b1100) {
    Kernel::run(HighLifeCircuit(), arguments...);
  } else if (step.birth == 0b1'1100'1000 && step.survival == 0b1'1101'1000) {
    Kernel::run(DayAndNightCircuit(), arguments...);
  } else {
    Kernel::run(Other(step), arguments...);
  }
}

}  // namespace petri::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
