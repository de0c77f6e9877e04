// The column kernels of the Life-like rules. The cells above and below a vector are the same vector
// loaded one row earlier or later, and those beside it are a shift away.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "engines/kernels/column_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/kernels/column_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"
#include "engines/kernels/square_lookup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

using namespace kernels::HWY_NAMESPACE;

constexpr std::ptrdiff_t vector_rows = vector_bytes / sizeof(std::uint32_t);
static_assert(vector_rows <= std::ptrdiff_t{Column::margin_rows});

HWY_INLINE Bits load_rows(const std::uint32_t* rows) {
  return load_bits(reinterpret_cast<const std::uint8_t*>(rows));
}

HWY_INLINE void store_rows(std::uint32_t* rows, Bits bits) {
  store_bits(reinterpret_cast<std::uint8_t*>(rows), bits);
}

// A vector of cells, and those round it. With one word a row, what a shift brings in from another
// row spoils only the outermost cells.
struct NarrowPlace {
  const std::uint32_t* words;

  static HWY_INLINE Bits moved(Bits cells, int dx) {
    if (dx == 0) return cells;
    return dx < 0 ? cells + cells : hn::ShiftRight<1>(cells);
  }
  HWY_INLINE Bits at(int dx, int dy) const { return moved(load_rows(words + dy), dx); }
  HWY_INLINE Sum column_sum(int dx) const {
    const Sum own = sum_of(at(0, -1), at(0, 1), at(0, 0));
    return {moved(own.ones, dx), moved(own.twos, dx)};
  }
};

struct WidePlace {
  const std::uint32_t* words;
  std::ptrdiff_t row_words;

  // `beside` has the words before or after.
  static HWY_INLINE Bits moved(Bits cells, Bits beside, int dx) {
    if (dx == 0) return cells;
    return dx < 0 ? (cells + cells) | hn::ShiftRight<31>(beside)
                  : hn::ShiftRight<1>(cells) | hn::ShiftLeft<31>(beside);
  }
  HWY_INLINE Bits load(int word, int dy) const { return load_rows(words + dy * row_words + word); }
  HWY_INLINE Bits at(int dx, int dy) const { return moved(load(0, dy), load(dx, dy), dx); }
  HWY_INLINE Sum column_sum(int dx) const {
    const Sum own = sum_of(load(0, -1), load(0, 1), load(0, 0));
    const Sum beside = sum_of(load(dx, -1), load(dx, 1), load(dx, 0));
    return {moved(own.ones, beside.ones, dx), moved(own.twos, beside.twos, dx)};
  }
};

// Stores make(place) for so many words.
template <typename Place, typename Make>
HWY_INLINE void for_each_place(Place from, std::uint32_t* to, std::ptrdiff_t words,
                               const Make& make) {
  for (const std::uint32_t* end = to + words; to < end;
       from.words += vector_rows, to += vector_rows)
    store_rows(to, make(from));
}

struct MooreFate {
  template <typename Circuit, typename Place>
  static HWY_INLINE void run(const Circuit& next, Place from, std::uint32_t* to,
                             std::ptrdiff_t words) {
    for_each_place(from, to, words, [&](Place place) HWY_ATTR {
      return next({place.at(0, 0), pair_sum(place.column_sum(-1), place.column_sum(0)),
                   place.column_sum(1), true});
    });
  }
};

template <Neighbourhood Shape, typename Place>
HWY_INLINE void count_fates(const Transitions& step, Place from, std::uint32_t* to,
                            std::ptrdiff_t words) {
  const CountPolynomial<std::popcount(neighbour_bits(Shape))> fate(step.birth, step.survival);
  for_each_place(from, to, words, [&](Place in) HWY_ATTR {
    if constexpr (Shape == Neighbourhood::Hexagonal) {
      return fate(in.at(0, 0), count_of(sum_of(in.at(-1, -1), in.at(0, -1), in.at(-1, 0)),
                                        sum_of(in.at(1, 0), in.at(0, 1), in.at(1, 1))));
    } else {
      return fate(in.at(0, 0), count_of(sum_of(in.at(0, -1), in.at(-1, 0), in.at(1, 0)),
                                        {in.at(0, 1), hn::Zero(Words())}));
    }
  });
}

#if HWY_TARGET == HWY_SCALAR  // Its vectors of bytes are not its vectors of words.

template <typename Place>
void look_up_fates(const ColumnStep& step, Place from, std::uint32_t* to, std::ptrdiff_t words) {
  for_each_place(from, to, words, [&](Place place) {
    std::uint64_t cells[9];
    for (int bit = 0; bit < 9; ++bit) cells[bit] = hn::GetLane(place.at(bit % 3 - 1, bit / 3 - 1));
    std::uint64_t fates = 0;
    for (int x = 0; x < 64; ++x) {
      unsigned square = 0;
      for (int bit = 0; bit < 9; ++bit) square |= (cells[bit] >> x & 1) << bit;
      fates |= std::uint64_t{step.transitions.alive_next[square]} << x;
    }
    return hn::Set(Words(), fates);
  });
}

#else

// Eight look-ups, each for the same bit of every byte.
template <typename Place>
HWY_NOINLINE void look_up_fates(const ColumnStep& step, Place from, std::uint32_t* to,
                                std::ptrdiff_t words) {
  const SquareLookup look_up(step.squares);
  const ByteTag tag;
  const Bytes seven = hn::Set(tag, 7);
  const Bytes eight = hn::Set(tag, 8);
  for_each_place(from, to, words, [&](Place place) HWY_ATTR {
    // The cells of a row from the one before `bit`, in the lowest bits of each byte.
    const auto row_from = [&](int bit, int dy) HWY_ATTR {
      if (bit == 0) return hn::BitCast(tag, place.at(-1, dy));
      if (bit == 7) return hn::BitCast(tag, hn::ShiftRight<5>(place.at(1, dy)));
      return hn::BitCast(tag, hn::ShiftRightSame(place.at(0, dy), bit - 1));
    };
    const auto is_alive = [&](int dx, int bit) HWY_ATTR {
      const Bits to_fourth = bit < 3 ? hn::ShiftLeftSame(place.at(dx, 0), 3 - bit)
                                     : hn::ShiftRightSame(place.at(dx, 0), bit - 3);
      return hn::And(hn::BitCast(tag, to_fourth), eight);
    };
    Bytes left = is_alive(-1, 0);
    Bytes centre = is_alive(0, 0);
    Bytes fates = hn::Zero(tag);
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; ++bit) {
      const Bytes right = bit < 7 ? is_alive(0, bit + 1) : is_alive(1, 7);
      const ByteMask lives = look_up((row_from(bit, -1) & seven) | left, hn::Eq(centre, eight),
                                     hn::Eq(right, eight), row_from(bit, 1) & seven);
      // The average moves the bits down, and puts this one on top.
      fates = hn::AverageRound(fates, hn::VecFromMask(tag, lives));
      left = centre;
      centre = right;
    }
    return hn::BitCast(Words(), fates);
  });
}

#endif

// Which cells would be alive next, if no other states stood in the way.
template <typename Place>
HWY_NOINLINE void find_fates(const ColumnStep& step, Place alive, std::uint32_t* fates,
                             std::ptrdiff_t words) {
  switch (step.fate) {
    case ColumnStep::Fate::Moore:
      return run_with_circuit<MooreFate>(step.transitions, alive, fates, words);
    case ColumnStep::Fate::Hexagonal:
      return count_fates<Neighbourhood::Hexagonal>(step.transitions, alive, fates, words);
    case ColumnStep::Fate::VonNeumann:
      return count_fates<Neighbourhood::VonNeumann>(step.transitions, alive, fates, words);
    case ColumnStep::Fate::AnySquare:
      return look_up_fates(step, alive, fates, words);
  }
}

// Further states take several passes, so they go by chunks that stay in the first-level cache.
struct Chunk {
  static constexpr std::ptrdiff_t most_words = 768;

  Column from;
  Column to;
  std::ptrdiff_t words;
  int row_words;

  HWY_INLINE Bits plane(int index, std::ptrdiff_t at) const {
    return load_rows(from.plane(index) + at);
  }
};

// A plane that is worked out for a chunk and the cells round it.
class DerivedPlane {
 public:
  template <typename Make>
  HWY_INLINE DerivedPlane(const Chunk& chunk, const Make& make) : row_words_(chunk.row_words) {
    const std::ptrdiff_t around = row_words_ == 1 ? 1 : row_words_ + 1;
    for (std::ptrdiff_t at = -around; at < chunk.words + around; at += vector_rows)
      store_rows(&words_[margin + at], make(at));
  }

  // Calls use(place), with the place of the chunk's first word.
  template <typename Use>
  HWY_INLINE void visit(const Use& use) const {
    if (row_words_ == 1) return use(NarrowPlace{&words_[margin]});
    use(WidePlace{&words_[margin], row_words_});
  }

 private:
  static constexpr std::ptrdiff_t margin = most_row_words + Column::margin_rows;

  int row_words_;
  HWY_ALIGN std::uint32_t words_[Chunk::most_words + 2 * margin];
};

// A Generations rule whose age, the state less one, has so many bits. A cell that does not live
// counts up, and from the last state goes to 0.
template <int AgeBits>
void step_dying(const ColumnStep& step, const Chunk chunk) {
  if constexpr (AgeBits + 1 < max_planes) {
    if (planes_for(step.state_count) > AgeBits + 1) return step_dying<AgeBits + 1>(step, chunk);
  }
  Bits age[AgeBits];
  const auto load_age = [&](std::ptrdiff_t at) HWY_ATTR {
    Bits dying = hn::Zero(Words());
#pragma GCC unroll 8
    for (int bit = 0; bit < AgeBits; ++bit) {
      age[bit] = chunk.plane(1 + bit, at);
      dying = dying | age[bit];
    }
    return dying;
  };
  const DerivedPlane alive(chunk, [&](std::ptrdiff_t at) HWY_ATTR {
    return hn::AndNot(load_age(at), chunk.plane(0, at));
  });
  alive.visit([&](auto place) HWY_ATTR { find_fates(step, place, chunk.to.rows, chunk.words); });

  Bits oldest[AgeBits];
  for (int bit = 0; bit < AgeBits; ++bit)
    oldest[bit] = every_byte(((step.state_count - 2) >> bit & 1) * 255);
  for (std::ptrdiff_t at = 0; at < chunk.words; at += vector_rows) {
    const Bits lives = hn::AndNot(load_age(at), load_rows(chunk.to.rows + at));
    Bits is_younger = hn::Zero(Words());
#pragma GCC unroll 8
    for (int bit = 0; bit < AgeBits; ++bit) is_younger = is_younger | (age[bit] ^ oldest[bit]);
    const Bits ages = hn::AndNot(lives, chunk.plane(0, at)) & is_younger;
    store_rows(chunk.to.rows + at, lives | ages);
    Bits carry = ages;
#pragma GCC unroll 8
    for (int bit = 0; bit < AgeBits; ++bit) {
      store_rows(chunk.to.plane(1 + bit) + at, (age[bit] & ages) ^ carry);
      carry = carry & age[bit];
    }
  }
}

// The planes after the first say whether a state is even, whether it is 3 or 4 (marked), and
// whether it is 5 (alive from the start) or 6 (a boundary, which kills the cells beside it).
void step_history(const ColumnStep& step, const Chunk chunk) {
  const auto is_alive = [&](std::ptrdiff_t at)
                            HWY_ATTR { return hn::AndNot(chunk.plane(1, at), chunk.plane(0, at)); };
  const auto is_boundary = [&](std::ptrdiff_t at)
                               HWY_ATTR { return chunk.plane(1, at) & chunk.plane(3, at); };
  DerivedPlane(chunk, is_alive).visit([&](auto place) HWY_ATTR {
    find_fates(step, place, chunk.to.rows, chunk.words);
  });
  const Bits falling_corners = every_byte((step.square_mask & 1) * 255);
  const Bits rising_corners = every_byte((step.square_mask >> 2 & 1) * 255);
  DerivedPlane(chunk, is_boundary).visit([&](auto first) HWY_ATTR {
    for_each_place(first, chunk.to.plane(1), chunk.words, [&](auto in) HWY_ATTR {
      return in.at(0, -1) | in.at(-1, 0) | in.at(1, 0) | in.at(0, 1) |
             ((in.at(-1, -1) | in.at(1, 1)) & falling_corners) |
             ((in.at(1, -1) | in.at(-1, 1)) & rising_corners);
    });
  });
  for (std::ptrdiff_t at = 0; at < chunk.words; at += vector_rows) {
    const Bits killed = is_boundary(at) | (is_alive(at) & load_rows(chunk.to.plane(1) + at));
    const Bits lives = hn::AndNot(killed, load_rows(chunk.to.rows + at));
    const Bits occupied = chunk.plane(0, at);
    const Bits stays = (chunk.plane(3, at) & lives) | is_boundary(at);
    const Bits marked = chunk.plane(2, at) | (chunk.plane(3, at) ^ stays);
    store_rows(chunk.to.rows + at, occupied | lives);
    store_rows(chunk.to.plane(1) + at, hn::AndNot(lives, occupied));
    store_rows(chunk.to.plane(2) + at, marked);
    store_rows(chunk.to.plane(3) + at, stays);
  }
}

void step_words(const ColumnStep& step, Column from, Column to, std::size_t count, int row_words) {
  const auto words = static_cast<std::ptrdiff_t>(count);
  if (step.states == ColumnStep::States::Two) {
    if (row_words == 1) return find_fates(step, NarrowPlace{from.rows}, to.rows, words);
    return find_fates(step, WidePlace{from.rows, row_words}, to.rows, words);
  }
  for (std::ptrdiff_t at = 0; at < words; at += Chunk::most_words) {
    const Chunk chunk{{from.rows + at, from.plane_stride},
                      {to.rows + at, to.plane_stride},
                      std::min(Chunk::most_words, words - at),
                      row_words};
    step.states == ColumnStep::States::Dying ? step_dying<1>(step, chunk)
                                             : step_history(step, chunk);
  }
}

}  // namespace
}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(step_words);

void step_life_like_words(const ColumnStep& step, Column from, Column to, std::size_t words,
                          int row_words) {
  HWY_DYNAMIC_DISPATCH(step_words)(step, from, to, words, row_words);
}

}  // namespace petri
#endif
