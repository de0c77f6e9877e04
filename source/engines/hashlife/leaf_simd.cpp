#include "engines/hashlife/leaf.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/hashlife/leaf_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::hashlife::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The 64x64 cells are eight groups of eight lanes, a row to a lane: lane l of group g is row
// 8 * l + g. A group takes one or more vectors, its parts. What lies outside the square is
// nonsense that creeps in a cell a generation, and so never reaches the middle.
using Tag = hn::CappedTag<std::uint64_t, 8>;
using Bits = hn::Vec<Tag>;
constexpr int lanes = hn::MaxLanes(Tag());
constexpr int parts = 8 / lanes;
constexpr int groups = 8;

struct Square {
  Bits at[groups][parts];
};

HWY_INLINE Bits choose(Bits condition, Bits if_set, Bits if_clear) {
  return if_clear ^ (condition & (if_set ^ if_clear));
}

// Two-bit sums of three bits. Without ternary logic, calls that share `a` and `b` share work.
struct Sum {
  Bits ones, twos;
};

HWY_INLINE Sum add(Bits a, Bits b, Bits c) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return {hn::Xor3(a, b, c), Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, 0xE8)}};
#else
  return {a ^ b ^ c, (a & b) | ((a ^ b) & c)};
#endif
}

struct Row {
  Bits west, centre, east;
  Sum sum;
};

HWY_INLINE Row row_of(Bits cells) {
  const Bits west = cells + cells;
  const Bits east = hn::ShiftRight<1>(cells);
  return {west, cells, east, add(west, east, cells)};
}

// The live cells among all nine are low.ones + 2 * (low.twos + high.ones) + 4 * high.twos.
struct Total {
  Sum low, high;
};

template <bool upper_pair_is_shared>
HWY_INLINE Total total_of(const Row& above, const Row& row, const Row& below) {
  const Sum& shared = upper_pair_is_shared ? above.sum : below.sum;
  const Sum& other = upper_pair_is_shared ? below.sum : above.sum;
  return {add(shared.ones, row.sum.ones, other.ones), add(shared.twos, row.sum.twos, other.twos)};
}

struct ConwayCircuit {
  template <bool upper_pair_is_shared>
  static HWY_INLINE Bits next(const LeafRule::Phase& /*phase*/, const Row& above, const Row& row,
                              const Row& below) {
    const auto [low, high] = total_of<upper_pair_is_shared>(above, row, below);
    const Bits fours = high.twos ^ (low.twos & high.ones);
    return (low.twos ^ high.ones ^ fours) & (low.ones ^ fours) & (low.ones | row.centre);
  }
};

struct TotalisticCircuit {
  template <bool upper_pair_is_shared>
  static HWY_INLINE Bits next(const LeafRule::Phase& phase, const Row& above, const Row& row,
                              const Row& below) {
    const auto [low, high] = total_of<upper_pair_is_shared>(above, row, below);
    const Bits twos = low.twos ^ high.ones;
    const Bits carry = low.twos & high.ones;
    const Bits under_four =
        choose(twos, pair(phase, 2, low.ones, row.centre), pair(phase, 0, low.ones, row.centre));
    const Bits under_eight =
        choose(twos, pair(phase, 6, low.ones, row.centre), pair(phase, 4, low.ones, row.centre));
    return choose(carry & high.twos, pair(phase, 8, low.ones, row.centre),
                  choose(carry ^ high.twos, under_eight, under_four));
  }

  // The outcome where the total is `even` or one more.
  static HWY_INLINE Bits pair(const LeafRule::Phase& phase, int even, Bits odd, Bits centre) {
    const auto& [dead, alive] = phase.by_total;
    return choose(odd,
                  choose(centre, hn::Set(Tag(), alive[even + 1]), hn::Set(Tag(), dead[even + 1])),
                  choose(centre, hn::Set(Tag(), alive[even]), hn::Set(Tag(), dead[even])));
  }
};

struct GeneralCircuit {
  template <bool>
  static HWY_INLINE Bits next(const LeafRule::Phase& phase, const Row& above, const Row& row,
                              const Row& below) {
    const Bits cells[9] = {above.west, above.centre, above.east,   row.west,  row.centre,
                           row.east,   below.west,   below.centre, below.east};
    Bits values[LeafRule::max_values];
    values[0] = hn::Zero(Tag());
    values[1] = hn::Not(values[0]);
    Bits* value = values + 2;
    for (const LeafRule::Gate gate : phase.gates) {
      *value++ = choose(cells[gate.cell], values[gate.if_alive], values[gate.if_dead]);
    }
    return values[phase.output];
  }
};

// The lanes from `offset` on, of `low` followed by `high`.
template <int offset>
HWY_INLINE Bits lanes_from(Bits low, Bits high) {
  const Tag tag;
  if constexpr (offset == 0) return low;
  if constexpr (offset == lanes) return high;
  const Bits order = hn::Iota(tag, offset) & hn::Set(tag, lanes - 1);
  const Bits mixed = parts == 1 ? low : hn::IfThenElse(hn::FirstN(tag, offset), high, low);
  return hn::TableLookupLanes(mixed, hn::IndicesFromVec(tag, order));
}

template <typename Circuit>
HWY_INLINE void step(const LeafRule::Phase& phase, Square& square) {
  Bits before[parts];
  Bits after[parts];
  HWY_UNROLL(8)
  for (int part = 0; part < parts; ++part) {
    const auto& last = square.at[groups - 1];
    before[part] = lanes_from<lanes - 1>(last[(part + parts - 1) % parts], last[part]);
    after[part] = lanes_from<1>(square.at[0][part], square.at[0][(part + 1) % parts]);
  }
  for (int part = 0; part < parts; ++part) {
    Row above = row_of(before[part]);
    Row first = row_of(square.at[0][part]);
    HWY_UNROLL(4)
    for (int group = 0; group < groups; group += 2) {
      const Row second = row_of(square.at[group + 1][part]);
      const Row below = row_of(group + 2 < groups ? square.at[group + 2][part] : after[part]);
      square.at[group][part] = Circuit::template next<false>(phase, above, first, second);
      square.at[group + 1][part] = Circuit::template next<true>(phase, first, second, below);
      above = second;
      first = below;
    }
  }
}

// One part of a group, from the half of the square that two leaves make.
template <typename Wide>
HWY_INLINE Bits load_half_rows(Wide tag, const Leaf& north, const Leaf& south, int group,
                               int part) {
  const hn::Rebind<std::uint32_t, Wide> narrow;
  if constexpr (hn::MaxLanes(Wide()) == 8) {
    const hn::CappedTag<std::uint32_t, hn::MaxLanes(Wide()) / 2> half;
    // Unqualified, since the one-lane target does not declare it.
    return hn::PromoteTo(tag, Combine(narrow, hn::Load(half, &south.words[group * 4]),
                                      hn::Load(half, &north.words[group * 4])));
  } else {
    const Leaf& leaf = part * lanes < 4 ? north : south;
    return hn::PromoteTo(tag, hn::Load(narrow, &leaf.words[group * 4 + part * lanes % 4]));
  }
}

HWY_INLINE void store_middle(const Square& square, Leaf& middle) {
  const hn::CappedTag<std::uint64_t, 4> wide;
  const hn::Rebind<std::uint32_t, decltype(wide)> narrow;
  HWY_UNROLL(8)
  for (int group = 0; group < groups; ++group) {
    HWY_ALIGN std::uint64_t rows[8];
    for (int part = 0; part < parts; ++part) {
      hn::Store(hn::ShiftRight<16>(square.at[group][part]), Tag(), &rows[part * lanes]);
    }
    for (int lane = 0; lane < 4; lane += lanes) {
      hn::Store(hn::TruncateTo(narrow, hn::LoadU(wide, &rows[2 + lane])), narrow,
                &middle.words[group * 4 + lane]);
    }
  }
}

template <typename Circuit>
void run(const LeafRule& rule, const LeafSquare& leaves, int generations, bool from_odd,
         Leaf& middle) {
  Square square;
  HWY_UNROLL(8)
  for (int group = 0; group < groups; ++group) {
    for (int part = 0; part < parts; ++part) {
      const Bits east = load_half_rows(Tag(), *leaves[1], *leaves[3], group, part);
      square.at[group][part] =
          load_half_rows(Tag(), *leaves[0], *leaves[2], group, part) | hn::ShiftLeft<32>(east);
    }
  }
  for (int done = 0; done < generations; ++done) {
    step<Circuit>(rule.phases[(done + (from_odd ? 1 : 0)) % 2], square);
  }
  store_middle(square, middle);
}

}  // namespace

void advance_square(const LeafRule& rule, const LeafSquare& square, int generations, bool from_odd,
                    Leaf& middle) {
  switch (rule.kind) {
    case LeafRule::Kind::Conway:
      return run<ConwayCircuit>(rule, square, generations, from_odd, middle);
    case LeafRule::Kind::Totalistic:
      return run<TotalisticCircuit>(rule, square, generations, from_odd, middle);
    case LeafRule::Kind::General:
      return run<GeneralCircuit>(rule, square, generations, from_odd, middle);
  }
}

}  // namespace petri::hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::hashlife {

HWY_EXPORT(advance_square);

void advance_leaves(const LeafRule& rule, const LeafSquare& square, int generations, bool from_odd,
                    Leaf& middle) {
  HWY_DYNAMIC_DISPATCH(advance_square)(rule, square, generations, from_odd, middle);
}

}  // namespace petri::hashlife
#endif
