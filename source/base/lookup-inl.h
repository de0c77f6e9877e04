// Included once for each instruction set.
#if defined(PETRI_BASE_LOOKUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_BASE_LOOKUP_INL_H
#undef PETRI_BASE_LOOKUP_INL_H
#else
#define PETRI_BASE_LOOKUP_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, 64>;
using Bytes = hn::Vec<ByteTag>;

#if HWY_TARGET != HWY_SCALAR
// Each index is below 16. For WebAssembly, Highway 1.0.3 would go a byte at a time.
HWY_INLINE Bytes shuffle_bytes(Bytes table, Bytes indexes) {
#if HWY_TARGET == HWY_WASM
  return Bytes{wasm_i8x16_swizzle(table.raw, indexes.raw)};
#else
  return hn::TableLookupBytes(table, indexes);
#endif
}
#endif

// A table of 16 bytes, in which every lane of a vector is looked up at once.
class Lookup {
 public:
  using Table = std::array<std::uint8_t, 16>;

#if HWY_TARGET == HWY_SCALAR  // Its one-byte vectors cannot hold a table.
  explicit Lookup(const Table& table) : table_(table) {}
  Bytes operator()(Bytes index) const {
    return hn::Set(ByteTag(), table_[hn::GetLane(index)]);
  }

 private:
  Table table_;
#else
  explicit Lookup(const Table& table) : table_(hn::LoadDup128(ByteTag(), table.data())) {}
  HWY_INLINE Bytes operator()(Bytes index) const {
    return shuffle_bytes(table_, index);
  }

 private:
  Bytes table_;
#endif
};

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
