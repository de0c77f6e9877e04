#include "formats/snapshot/journal_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.h"

namespace petri::snapshot {
namespace {

using RecordState = FoundRecord::State;

// The records of one drawing, or what is left of them.
struct DrawingRecords {
  std::vector<FoundRecord> all;

  bool has(RecordState state) const {
    return std::ranges::count(all, state, &FoundRecord::state) > 0;
  }
  bool is_closed() const {
    return all.back().place.kind == Kind::Drawing && all.back().state <= RecordState::Broken;
  }
  // Whether it has lost no record without trace.
  bool is_in_order() const {
    for (std::size_t at = 0; at < all.size(); ++at) {
      const RecordPlace& place = all[at].place;
      if (all[at].is_intact() && place.number != at) return false;
      if (place.kind != Kind::Cells && (place.kind != Kind::Drawing || at + 1 < all.size()))
        return false;
    }
    return !has(RecordState::Unreadable);
  }
};

std::vector<DrawingRecords> records_by_drawing(RecordFinder& records,
                                               const Checkpoint& checkpoint) {
  std::vector<DrawingRecords> drawings;
  while (!records.is_at_end()) {
    const FoundRecord record = records.next(checkpoint);
    if (drawings.empty() || drawings.back().is_closed() ||
        (record.is_intact() && record.place.number == 0))
      drawings.emplace_back();
    drawings.back().all.push_back(record);
  }
  return drawings;
}

class JournalReader {
 public:
  JournalReader(const ByteSource& source, BigCount generation)
      : source_(source), generation_(std::move(generation)) {}

  Journal read(const std::vector<DrawingRecords>& drawings, const Checkpoint& checkpoint) {
    for (const DrawingRecords& records : drawings) {
      journal_.has_mislabelled_record |= records.has(RecordState::Mislabelled);
      if (&records == &drawings.back() && !records.is_closed() && records.is_in_order() &&
          !records.has(RecordState::Broken)) {
        journal_.is_cut_short = true;
      } else {
        add(records, checkpoint);
      }
    }
    report_loss(std::nullopt);
    return std::move(journal_);
  }

 private:
  // Drawings in a row that cannot be read.
  struct Loss {
    std::uint64_t count = 0;
    bool may_be_more = false;
    std::optional<BigCount> generation;  // Of the last, if its closing record is intact.
  };

  void add(const DrawingRecords& records, const Checkpoint& checkpoint) {
    std::optional<BigCount> generation;
    try {
      if (!records.is_closed() || !records.all.back().is_intact())
        throw Damaged("a drawing has no end");
      const std::string bytes = records.all.back().place.content(source_);
      Decoder content(bytes);
      generation = content.take_big_count();
      if (*generation < generation_) throw Damaged("a drawing is out of place");
      const std::vector<Pattern> marks = marks_of(records, checkpoint);
      const Edit edit{content.take_rect(), marks[0], marks[1], marks[2]};
      report_loss(generation);
      journal_.drawings.push_back({generation_ = *generation, edit});
    } catch (const Damaged&) {
      loss_ = {loss_.count + 1, loss_.may_be_more || !records.is_in_order() || !records.is_closed(),
               generation};
    }
  }

  std::vector<Pattern> marks_of(const DrawingRecords& records, const Checkpoint& checkpoint) const {
    if (!records.is_in_order() || records.has(RecordState::Broken))
      throw Damaged("a drawing lacks a record");
    std::vector<RecordPlace> cells(records.all.size() - 1);
    for (std::size_t at = 0; at < cells.size(); ++at) cells[at] = records.all[at].place;
    std::vector<Pattern> marks;
    read_parts(source_, cells, Workers(), checkpoint.stage(0, 0),
               [&](const std::vector<Pattern>& parts) {
                 marks.insert(marks.end(), parts.begin(), parts.end());
               });
    if (marks.size() != 3) throw Damaged("a drawing lacks a part");
    return marks;
  }

  void report_loss(const std::optional<BigCount>& next_generation) {
    const Loss loss = std::exchange(loss_, {});
    if (loss.count == 0) return;
    const bool is_one = loss.count == 1 && !loss.may_be_more;
    const std::optional<BigCount> last = loss.generation ? loss.generation : next_generation;
    std::string when = fmt::format("from generation {} on", format_count(generation_));
    if (last && (*last == generation_ || (is_one && loss.generation))) {
      when = "at generation " + format_count(*last);
    } else if (last) {
      when = fmt::format("between generations {} and {}", format_count(generation_),
                         format_count(*last));
    }
    journal_.losses.push_back(
        fmt::format("{}{}, made {}, cannot be read", loss.may_be_more ? "at least " : "",
                    counted_noun(loss.may_be_more ? 1 : loss.count, "drawing"), when));
  }

  const ByteSource& source_;
  BigCount generation_;  // Of the last drawing that was read.
  Loss loss_;
  Journal journal_;
};

}  // namespace

Journal read_journal(const ByteSource& source, RecordFinder records, const BigCount& generation,
                     const Checkpoint& checkpoint) {
  return JournalReader(source, generation)
      .read(records_by_drawing(records, checkpoint), checkpoint);
}

}  // namespace petri::snapshot
