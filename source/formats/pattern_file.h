#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "life/world.h"

namespace petri {

struct LoadedPattern {
  World world;
  PatternInfo info;
  // False if the file names no rule, so that `world.rule` is only assumed.
  bool names_rule = false;
  // What the user should be told, a line each, starting with the file's name.
  std::vector<std::string> warnings;
};

struct ReadOptions {
  // Used instead of the file's rule, which then need not be one that Petri supports.
  std::optional<Rule> rule;
  Checkpoint checkpoint;
};

// Reads RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell or an apgcode, gzipped or not, and
// recognises them by content. `name` stands for the source in messages: a path, or "clipboard".
// Throws an Error such as "gun.rle:4:17: CAUSE", a MemoryError, or Cancelled.
LoadedPattern read_pattern(std::string bytes, std::string_view name,
                           const ReadOptions& options = {});
// "-" is standard input.
LoadedPattern load_pattern(const std::string& path, const ReadOptions& options = {});

// Whether a file browser should list this name: it ends as the readable formats usually do.
bool has_pattern_extension(std::string_view path);

enum class PatternFormat { Rle, Plaintext, Life106, Macrocell };

// What save_pattern would write: .rle, .cells, .lif or .life, .mc, each also with .gz, in any
// letter case. "-" is RLE on standard output.
std::optional<PatternFormat> pattern_format_for(std::string_view path);

// For use before long work: throws the Error that save_pattern would give for an unknown extension
// or a path that cannot be written, and changes nothing.
void check_pattern_output(const std::string& path);

// Replaces the file whole or not at all. Returns a warning, starting with the path, for whatever
// the format could not hold. Throws an Error, also if the pattern is too large for the format, or
// Cancelled.
std::vector<std::string> save_pattern(const std::string& path, const World& world,
                                      const PatternInfo& info, const Checkpoint& checkpoint = {});

struct PatternText {
  std::string text;
  std::vector<std::string> warnings;
};

// The same as save_pattern, in memory.
PatternText write_pattern(PatternFormat format, const World& world, const PatternInfo& info = {},
                          const Checkpoint& checkpoint = {});

}  // namespace petri
