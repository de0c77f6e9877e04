#include "engines/packed/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/counting_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

ByteCounts count_by_byte(const std::uint8_t* first_row, int rows, std::uint8_t mask) {
  ByteCounts counts;
  for (int at = 0; at < row_bytes; at += vector_bytes) {
    Bits total = hn::Zero(Words());
    for (int y = 0; y < rows; ++y) {
      Bits v = load_bits(first_row + y * row_bytes + at) & every_byte(mask);
      v = v - (hn::ShiftRight<1>(v) & every_byte(0x55));
      v = (v & every_byte(0x33)) + (hn::ShiftRight<2>(v) & every_byte(0x33));
      total = total + ((v + hn::ShiftRight<4>(v)) & every_byte(0x0F));
    }
    store_bits(&counts[at], total);
  }
  return counts;
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::packed {

HWY_EXPORT(count_by_byte);

ByteCounts count_by_byte(const std::uint8_t* first_row, int rows, std::uint8_t mask) {
  return HWY_DYNAMIC_DISPATCH(count_by_byte)(first_row, rows, mask);
}

}  // namespace petri::packed
#endif
