#include <cstdint>

#include "engines/hashlife/leaf.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/hashlife/leaf_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::hashlife::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
namespace circuits = kernels::HWY_NAMESPACE;
using circuits::Bits;

// The 64x64 cells are eight groups of eight lanes, a row to a lane: lane l of group g is row
// 8 * l + g. A group takes one or more vectors, its parts. What lies outside the square is
// nonsense that creeps in a cell a generation, and so never reaches the middle.
using Tag = circuits::Words;
constexpr int lanes = circuits::vector_words;
constexpr int parts = 8 / lanes;
constexpr int groups = 8;

struct Square {
  Bits at[groups][parts];
};

struct Row {
  Bits west, centre, east;
  circuits::Sum sum;
};

HWY_INLINE Row row_of(Bits cells) {
  const Bits west = cells + cells;
  const Bits east = hn::ShiftRight<1>(cells);
  return {west, cells, east, circuits::sum_of(west, east, cells)};
}

// Each kind of logic takes four rows, and gives the next generation of the inner two.
template <typename Circuit>
struct CountingLogic {
  const Circuit& circuit;

  HWY_INLINE void operator()(const Row (&rows)[4], Bits& upper, Bits& lower) const {
    const circuits::PairSum pair = circuits::pair_sum(rows[1].sum, rows[2].sum);
    upper = circuit({rows[1].centre, pair, rows[0].sum, true});
    lower = circuit({rows[2].centre, pair, rows[3].sum, false});
  }
};

struct DiagramLogic {
  const LeafRule::Diagram& diagram;

  HWY_INLINE void operator()(const Row (&rows)[4], Bits& upper, Bits& lower) const {
    Bits cells[12];
    for (int row = 0; row < 4; ++row) {
      cells[3 * row] = rows[row].west;
      cells[3 * row + 1] = rows[row].centre;
      cells[3 * row + 2] = rows[row].east;
    }
    Bits values[LeafRule::max_values][2];
    values[0][0] = values[0][1] = hn::Zero(Tag());
    values[1][0] = values[1][1] = hn::Not(values[0][0]);
    int next = 2;
    for (const LeafRule::Gate gate : diagram.gates) {
      for (int row = 0; row < 2; ++row) {
        const Bits if_dead = values[gate.if_dead][row];
        values[next][row] =
            if_dead ^ (cells[gate.cell + 3 * row] & (values[gate.if_alive][row] ^ if_dead));
      }
      ++next;
    }
    upper = values[diagram.output][0];
    lower = values[diagram.output][1];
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

template <typename Logic>
HWY_INLINE void step(const Logic& logic, Square& square) {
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
      logic({above, first, second, below}, square.at[group][part], square.at[group + 1][part]);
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

HWY_INLINE void load_square(const LeafSquare& leaves, Square& square) {
  HWY_UNROLL(8)
  for (int group = 0; group < groups; ++group) {
    for (int part = 0; part < parts; ++part) {
      const Bits east = load_half_rows(Tag(), *leaves[1], *leaves[3], group, part);
      square.at[group][part] =
          load_half_rows(Tag(), *leaves[0], *leaves[2], group, part) | hn::ShiftLeft<32>(east);
    }
  }
}

struct CountingKernel {
  template <typename Circuit>
  static HWY_NOINLINE void run(const Circuit& circuit, const LeafSquare* leaves, int generations,
                               Leaf* middle) {
    Square square;
    load_square(*leaves, square);
    for (int done = 0; done < generations; ++done) step(CountingLogic<Circuit>{circuit}, square);
    store_middle(square, *middle);
  }
};

}  // namespace

void advance_square(const LeafRule& rule, const LeafSquare& leaves, int generations, bool from_odd,
                    Leaf& middle) {
  if (rule.counts) {
    return circuits::run_with_circuit<CountingKernel>(*rule.counts, &leaves, generations, &middle);
  }
  Square square;
  load_square(leaves, square);
  for (int done = 0; done < generations; ++done) {
    step(DiagramLogic{rule.diagrams[(done + (from_odd ? 1 : 0)) % 2]}, square);
  }
  store_middle(square, middle);
}

}  // namespace petri::hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::hashlife {

HWY_EXPORT(advance_square);

void advance_bit_leaves(const LeafRule& rule, const LeafSquare& square, int generations,
                        bool from_odd, Leaf& middle) {
  HWY_DYNAMIC_DISPATCH(advance_square)(rule, square, generations, from_odd, middle);
}

}  // namespace petri::hashlife
#endif
