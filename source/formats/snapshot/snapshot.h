#pragma once

#include <functional>
#include <memory>
#include <span>

#include "base/os/files.h"
#include "formats/pattern_file.h"
#include "life/parts.h"

// The .petri file: any board, as quickly as the disk takes it. docs/files.md describes the format.
namespace petri {

using ByteOutput = std::function<void(std::string_view)>;

// What only an autosave has.
struct SnapshotExtras {
  bool takes_drawings = false;
  std::optional<Soup> soup;  // It fills the board, which must be empty.
};

void write_snapshot(const BoardSource& board, const PatternInfo& info, const ByteOutput& output,
                    const Checkpoint& checkpoint, const SnapshotExtras& extras = {});
// What to add to the end of a snapshot that takes drawings.
std::string snapshot_drawings(std::span<const DatedEdit> drawings);

// Whether a file that starts with these bytes is one.
bool is_snapshot(std::string_view first_bytes);

// These are for read_pattern and load_pattern, and throw as they do.
LoadedPattern read_snapshot(std::string bytes, std::string_view name, const ReadOptions& options);
LoadedPattern read_snapshot(const std::shared_ptr<const DiskFile>& file, std::string_view name,
                            const ReadOptions& options);

}  // namespace petri
