// Included once for each instruction set.
#if defined(PETRI_KERNELS_SQUARE_LOOKUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNELS_SQUARE_LOOKUP_INL_H
#undef PETRI_KERNELS_SQUARE_LOOKUP_INL_H
#else
#define PETRI_KERNELS_SQUARE_LOOKUP_INL_H
#endif

#include <hwy/highway.h>

#include "base/lookup-inl.h"
#include "engines/kernels/square_table.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {

using ByteMask = hn::Mask<ByteTag>;

// Looks up a 3x3 square in each lane of a vector of bytes.
class SquareLookup {
 public:
  explicit SquareLookup(const SquareTable& table)
      : neither_(table[0]), centre_only_(table[1]), east_only_(table[2]), both_(table[3]) {}

  // Whether the centre is alive next. `first_four` and `below` are bits of the square, as numbers.
  HWY_INLINE ByteMask operator()(Bytes first_four, ByteMask centre, ByteMask east,
                                 Bytes below) const {
    const Bytes fates =
        hn::IfThenElse(east, hn::IfThenElse(centre, both_(first_four), east_only_(first_four)),
                       hn::IfThenElse(centre, centre_only_(first_four), neither_(first_four)));
    return hn::TestBit(fates, bit_(below));
  }

 private:
  Lookup neither_, centre_only_, east_only_, both_;
  Lookup bit_{{1, 2, 4, 8, 16, 32, 64, 128}};
};

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
