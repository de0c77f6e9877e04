#pragma once

#include <string>
#include <vector>

#include "formats/snapshot/record_finder.h"

namespace petri::snapshot {

// The drawings that follow the board in an autosave. They are added to the file in place, so a kill
// or a full disk may have cut the last one short, which is no damage.
struct Journal {
  std::vector<DatedEdit> drawings;  // All that are intact, also those after one that is not.
  // Such as "1 drawing, made at generation 5, cannot be read", for each stretch of damage.
  std::vector<std::string> losses;
  bool has_mislabelled_record = false;
  bool is_cut_short = false;
};

// From where `records` stands to the end of the file. `generation` is the board's.
Journal read_journal(const ByteSource& source, RecordFinder records, const BigCount& generation,
                     const Checkpoint& checkpoint);

}  // namespace petri::snapshot
