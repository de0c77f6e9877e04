#include "formats/snapshot/record_finder.h"

#include <algorithm>
#include <string>

namespace petri::snapshot {

FoundRecord RecordFinder::next(const Checkpoint& checkpoint) {
  using State = FoundRecord::State;
  checkpoint.throw_if_stopped(0);
  std::string prefix = source_(offset_, record_prefix_bytes);
  prefix.resize(record_prefix_bytes);
  Decoder fields(prefix);
  const RecordPlace said{fields.take<Kind>(), 0, offset_ + record_prefix_bytes,
                         fields.take<std::uint32_t>()};
  const bool is_possible =
      said.kind >= Kind::Header && said.kind <= Kind::Drawing && said.bytes <= max_record_bytes;

  if (const std::optional<FrameFacts> frame = frame_at(said.offset, is_possible ? said.bytes : 0)) {
    offset_ = said.offset + frame->bytes;
    return {
        frame->kind == said.kind && frame->bytes == said.bytes ? State::Whole : State::Mislabelled,
        {frame->kind, frame->number, said.offset, frame->bytes}};
  }
  offset_ = next_intact_record(checkpoint);
  const std::uint64_t said_end = said.offset + said.bytes;
  if (is_possible && said_end == offset_ && said.bytes > 0) return {State::Broken, said};
  const bool is_cut_short =
      is_possible && is_at_end() &&
      (said.offset >= size_ ||
       (said_end > size_ && is_start_of_frame(source_(said.offset, said.bytes))));
  return {is_cut_short ? State::CutShort : State::Unreadable, said};
}

std::optional<FrameFacts> RecordFinder::frame_at(std::uint64_t offset, std::size_t likely_bytes) {
  if (offset >= size_) return std::nullopt;
  const auto most_bytes =
      static_cast<std::size_t>(std::min<std::uint64_t>(size_ - offset, max_record_bytes));
  for (std::size_t count = std::max<std::size_t>(likely_bytes, 16);; count *= 4) {
    const std::string bytes = source_(offset, std::min(count, most_bytes));
    if (const std::optional<FrameFacts> frame = intact_frame(bytes)) return frame;
    if (count >= most_bytes || !is_start_of_frame(bytes)) break;
  }
  --false_frames_left_;
  return std::nullopt;
}

// Where its prefix starts, after `offset_`; or else the end of the file.
std::uint64_t RecordFinder::next_intact_record(const Checkpoint& checkpoint) {
  constexpr std::size_t window_bytes = 1 << 16;
  for (std::uint64_t start = offset_ + record_prefix_bytes + 1; start < size_;
       start += window_bytes) {
    checkpoint.throw_if_stopped(0);
    const std::string window = source_(start, window_bytes + frame_magic.size() - 1);
    for (std::size_t at = 0; (at = window.find(frame_magic, at)) != std::string::npos; ++at) {
      if (false_frames_left_ <= 0) return size_;
      if (frame_at(start + at, 0)) return start + at - record_prefix_bytes;
    }
  }
  return size_;
}

}  // namespace petri::snapshot
