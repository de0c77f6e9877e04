#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "formats/snapshot/cell_reader.h"

namespace petri::snapshot {

struct FoundRecord {
  enum class State {
    Whole,
    Mislabelled,  // Only its prefix is damaged, and `place` has what that should say.
    Broken,       // One record, of the kind in `place`, whose content is lost.
    CutShort,     // The file ends within it.
    Unreadable,   // Bytes that may have been any number of records.
  };
  State state = State::Whole;
  RecordPlace place;

  bool is_intact() const { return state <= State::Mislabelled; }
};

// Walks the records of a file that may be damaged. It trusts only checksums, so it unpacks every
// record, and after damage it goes on at the next frame that passes.
class RecordFinder {
 public:
  RecordFinder(ByteSource source, std::uint64_t size, std::uint64_t offset)
      : source_(std::move(source)), size_(size), offset_(offset) {}

  std::uint64_t offset() const { return offset_; }
  bool is_at_end() const { return offset_ >= size_; }
  // Not at the end. Throws Cancelled.
  FoundRecord next(const Checkpoint& checkpoint);

 private:
  std::optional<FrameFacts> frame_at(std::uint64_t offset, std::size_t likely_bytes);
  std::uint64_t next_intact_record(const Checkpoint& checkpoint);

  ByteSource source_;
  std::uint64_t size_;
  std::uint64_t offset_;
  // A false frame of a few bytes can take megabytes of work to rule out.
  int false_frames_left_ = 64;
};

}  // namespace petri::snapshot
