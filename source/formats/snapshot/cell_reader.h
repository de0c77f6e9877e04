#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/workers.h"
#include "formats/snapshot/records.h"
#include "life/new_board.h"

namespace petri::snapshot {

// The bytes of a file at any place, or fewer at its end. Any thread may call it.
using ByteSource = std::function<std::string(std::uint64_t offset, std::size_t bytes)>;

// Where a record's frame lies.
struct RecordPlace {
  Kind kind = Kind::End;
  std::uint32_t number = 0;
  std::uint64_t offset = 0;
  std::uint32_t bytes = 0;

  std::string content(const ByteSource& source) const {
    return unpacked_record(kind, number, source(offset, bytes));
  }
};

// Makes the parts that these Cells records hold, and hands them over in order, a batch at a time.
// Throws Damaged, MemoryError or Cancelled.
void read_parts(const ByteSource& source, std::span<const RecordPlace> records,
                const Workers& workers, const Checkpoint& checkpoint,
                const std::function<void(const std::vector<Pattern>&)>& take);

}  // namespace petri::snapshot
