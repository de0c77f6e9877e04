#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "formats/pattern_formats.h"
#include "formats/rule_search.h"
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
  // In place of `world.cells`; see CellSource. Set only if ReadOptions::cells allows it.
  std::shared_ptr<const StoredBoard> stored;
  // Whether the text was a rule's file, with no pattern.
  bool is_only_a_rule = false;
  // Set if something in the file is not here, so that saving this over it would destroy that. It
  // tells of the first such thing, as a warning would, though not every one is worth a warning.
  std::optional<std::string> omission;
  const PatternFormat* format = nullptr;  // Null if no pattern was read from a file or text.

  WorldRecipe recipe() const {
    return {world.rule, world.topology, world.generation,
            stored ? CellSource(stored) : world.cells};
  }

  void warn_of_omission(const std::string& warning) {
    warnings.push_back(warning);
    if (!omission) omission = warning;
  }
};

struct ReadOptions {
  // Used instead of the file's rule, which then need not be one that Petri supports.
  std::optional<Rule> rule;
  Checkpoint checkpoint;
  // Where the cells of a snapshot go. While they stay in the file, so does its own rule.
  enum class Cells { InMemory, AsIsBest, InFile };
  Cells cells = Cells::InMemory;

  RuleSearch rules;
  // Whether a file's marks stay on when `rule`, if it has two states, replaces the file's.
  bool keeps_marks = false;
  // Refuses a file that is damaged or may be cut short, where it would otherwise only warn. The
  // last drawing of a snapshot may still be cut short.
  bool is_strict = false;
};

// Changes to `options.rule`, with a warning for the cells or marks that it has no states for.
void use_chosen_rule(LoadedPattern& loaded, const ReadOptions& options, std::string_view name);

// Makes a marked world a plain one, and gives the warning for that, without the file's name.
std::string remove_marks(World& world);

// Reads any of the pattern_formats, gzipped or not, and recognises it by content. `name` stands for
// the source in messages: a path, or "clipboard".
// Throws an Error such as "gun.rle:4:17: CAUSE", a MemoryError, or Cancelled.
LoadedPattern read_pattern(std::string bytes, std::string_view name,
                           const ReadOptions& options = {});
// "-" is standard input.
LoadedPattern load_pattern(const std::string& path, const ReadOptions& options = {});

// Throws an Error if saving to `path`, which is the file that `loaded` came from, would destroy
// something: what the reader left out, or what the format of that name cannot hold.
void require_lossless_replacement(const LoadedPattern& loaded, const std::string& path);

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
