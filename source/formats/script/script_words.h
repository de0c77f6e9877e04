#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace petri {

// A byte of a pattern's comments.
struct CommentPlace {
  std::size_t line = 0;
  std::size_t byte = 0;
};

struct CommentSpan {
  CommentPlace start;
  CommentPlace end;
};

struct ScriptWord {
  std::string text;  // Without its quotes.
  bool is_quoted = false;
  CommentSpan span;
  // The last line, up to this word's, that starts outside any script.
  std::size_t free_line = 0;
};

// Whether the line's first word opens a script, so that it is not for people to read.
bool opens_script(const std::string& line);

// The comments without such lines, and those that go on with their scripts.
std::vector<std::string> lines_for_people(const std::vector<std::string>& comments);

// The words of LifeViewer's scripts in these comments. A script runs from the word "[[" to the word
// "]]", which is given too, over any number of lines. One that is left open ends with an empty
// word. Text in quotes is one word, up to the first quote that a blank or a line's end follows.
std::vector<ScriptWord> script_words(const std::vector<std::string>& comments);

}  // namespace petri
