#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "formats/pattern_formats.h"
#include "life/new_board.h"
#include "life/parts.h"
#include "life/world.h"

namespace petri {

struct LoadedPattern {
  World world;
  PatternInfo info;
  // False if the file names no rule, so that `world.rule` is only assumed.
  bool names_rule = false;
  // What the user should be told, a line each, starting with the file's name.
  std::vector<std::string> warnings;
  // See NewBoard. Set only if ReadOptions::cells allows it.
  std::shared_ptr<const StoredBoard> stored;
};

// Drops the cells in states that the rule lacks, with a warning.
void set_rule_of(LoadedPattern& loaded, const Rule& rule, std::string_view name);

struct ReadOptions {
  // Used instead of the file's rule, which then need not be one that Petri supports.
  std::optional<Rule> rule;
  Checkpoint checkpoint;
  // Where the cells of a snapshot go. While they stay in the file, so does its own rule.
  enum class Cells { InMemory, AsIsBest, InFile };
  Cells cells = Cells::InMemory;
};

// Reads any of the pattern_formats, gzipped or not, and recognises it by content. `name` stands for
// the source in messages: a path, or "clipboard".
// Throws an Error such as "gun.rle:4:17: CAUSE", a MemoryError, or Cancelled.
LoadedPattern read_pattern(std::string bytes, std::string_view name,
                           const ReadOptions& options = {});
// "-" is standard input.
LoadedPattern load_pattern(const std::string& path, const ReadOptions& options = {});

// Replaces the file whole or not at all. Returns a warning, starting with the path, for whatever
// the format could not hold. Throws an Error, also if the pattern is too large for the format, or
// Cancelled.
std::vector<std::string> save_pattern(const std::string& path, const BoardSource& board,
                                      const PatternInfo& info, const Checkpoint& checkpoint = {});

// The same for work that would otherwise be lost. If the board is too large for the format, or for
// the memory that it needs, a snapshot is written beside `path`, which the Error names.
std::vector<std::string> save_pattern_or_snapshot(const std::string& path, const BoardSource& board,
                                                  const PatternInfo& info,
                                                  const Checkpoint& checkpoint);

struct PatternText {
  std::string text;
  std::vector<std::string> warnings;
};

// The same as save_pattern, in memory.
PatternText write_pattern(const PatternFormat& format, const World& world,
                          const PatternInfo& info = {}, const Checkpoint& checkpoint = {});

}  // namespace petri
