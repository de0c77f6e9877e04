#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <cstring>
#include <new>

#include "engines/byte_grid/byte_rows.h"

namespace petri {

// Bytes that start on a vector, and hold nothing in particular.
using ScratchBytes = hwy::AlignedFreeUniquePtr<std::uint8_t[]>;
static_assert(HWY_ALIGNMENT >= max_vector_bytes);

inline ScratchBytes scratch_bytes(std::int64_t count) {
  ScratchBytes bytes = hwy::AllocateAligned<std::uint8_t>(count);
  if (!bytes) throw std::bad_alloc();
  return bytes;
}

// Such rows, with `reach` cells all round and a readable vector before and after those.
class ScratchRows {
 public:
  ScratchRows(CellSize size, int reach)
      : rows_{nullptr, in_whole_vectors(size.width + 2 * reach)},
        count_(in_whole_vectors(reach) + (size.height + 2 * reach) * rows_.stride +
               2 * max_vector_bytes),
        bytes_(scratch_bytes(count_)) {
    rows_.origin = bytes_.get() + max_vector_bytes + in_whole_vectors(reach) + reach * rows_.stride;
  }

  void clear() const { std::memset(bytes_.get(), 0, count_); }
  ByteRows from(CellPoint corner) const { return rows_.from(corner); }

 private:
  ByteRows rows_;
  std::int64_t count_;
  ScratchBytes bytes_;
};

}  // namespace petri
