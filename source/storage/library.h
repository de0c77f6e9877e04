#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/pattern_file.h"
#include "patterns/classics.h"
#include "patterns/rule_examples.h"

namespace petri {

enum class Shelf { BuiltIn, User, Golly };

// What the library's list shows. It holds no cells: load() reads those, for the entries in view.
struct LibraryEntry {
  Shelf shelf = Shelf::BuiltIn;
  std::string name;
  // A heading that neighbouring entries share: "Oscillators", "My patterns", "Golly: Life/Guns".
  std::string group;
  // These three are empty for a file, whose own PatternInfo comes from load().
  std::string behaviour;  // "period 30", "c/4 diagonal, period 4", "lasts 130 generations".
  std::string credit;     // "Bill Gosper, 1970".
  std::string summary;    // One line.
  // Empty for a built-in pattern.
  std::string path;
  // For the user's own: tells this file from one that takes its path later.
  std::int64_t written_ticks = 0;

  friend bool operator==(const LibraryEntry&, const LibraryEntry&) = default;

  // Throws an Error that names the file. A built-in pattern has its top left at 0,0.
  LoadedPattern load(const Checkpoint& checkpoint = {}) const;
};

// The folder of Golly's pattern collection, or empty if that is not installed.
std::string golly_patterns_folder();

// The built-in patterns to show a newcomer, the most striking first.
std::vector<LibraryEntry> highlighted_entries();

// The built-in patterns, then the user's own, then Golly's. No folder is read until it is needed,
// and one that is missing or unreadable is just empty.
class Library {
 public:
  explicit Library(std::string user_folder, std::string golly_folder = golly_patterns_folder());

  // Valid until the user's folder changes. Each call looks there, since other games share it.
  const std::vector<LibraryEntry>& entries();

  // The entries that hold every word of `query` in their text, whatever its case. Those that match
  // by name come first. An empty query gives all of entries().
  std::vector<LibraryEntry> search(std::string_view query);

  // Writes RLE into the user's folder, under a file name that is made safe and, if it is taken,
  // numbered: nothing is ever overwritten. Throws an Error, also for a world with no cells.
  LibraryEntry save(std::string_view name, const World& world);

  // These two are for the user's own patterns. They throw an Error, also if
  // the file has been replaced since `entry` was listed.

  // The file stays in its folder and format, and its new name is made as save() does. The name
  // inside it follows, and nothing else there changes.
  LibraryEntry rename(const LibraryEntry& entry, std::string_view name);
  void remove(const LibraryEntry& entry);

 private:
  std::string user_folder_;
  std::string golly_folder_;
  std::optional<std::vector<LibraryEntry>> entries_;
};

}  // namespace petri
