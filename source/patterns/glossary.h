#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "life/world.h"

namespace petri {

// A built-in pattern, some cells, or both together.
struct WordExample {
  std::string_view classic;
  std::string_view rle;   // Without a header or the closing '!'.
  CellPoint rle_corner;   // From the classic's top left.
  std::string_view rule;  // With any board. Empty for Life on the plane.

  bool goes_far;  // Whether what travels far from its start is worth following.

  World world() const;
};

// One word of Life. The tests run each example to prove its caption.
struct GlossaryEntry {
  std::string_view word;
  std::string_view other_words;  // That also find it: in lower case, with commas between.
  std::string_view meaning;
  std::string_view caption;  // What to see in the example.
  int generations;           // How long that takes.
  WordExample example;
};

// The words that explain others come before those.
std::span<const GlossaryEntry> glossary();

// The entry that `query` names, whatever its case, also as a plural or in "what is an eater?". Null
// if there is none.
const GlossaryEntry* find_word(std::string_view query);
// That entry, and then those with a word that begins with the query, once it has a few letters.
// "glossary" and "words" give them all.
std::vector<const GlossaryEntry*> search_glossary(std::string_view query);

}  // namespace petri
