#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/pattern_file.h"
#include "formats/read/lines.h"
#include "formats/read/recognition.h"

namespace petri {

// One file being read: its text, what has been learnt from it, and what all readers do alike.
// A `const char*` or a view passed to it points into the text, which gives messages their place.
class Reading {
 public:
  Reading(std::string_view text, std::string_view name, const PatternPlace& place,
          const ReadOptions& options);

  const PatternPlace& place() const { return place_; }
  bool is_strict() const { return options_.is_strict; }
  std::size_t size_bytes() const { return text_.size(); }
  std::string_view text_from(const char* at) const { return {at, end_of(text_)}; }
  // The start of the line that holds `at`.
  const char* line_start(const char* at) const;

  [[noreturn]] void fail(const char* at, std::string_view cause) const;
  // "unexpected 'q' CONTEXT".
  [[noreturn]] void fail_unexpected(const char* at, std::string_view context) const;
  [[noreturn]] void fail_out_of_range(const char* at) const;
  void warn(const char* at, std::string_view cause);
  void warn(std::string_view cause);
  // These tell of text that does not reach the result. See LoadedPattern::omission.
  void warn_of_omission(const char* at, std::string_view cause);
  // With no warning, since a pattern is often quoted among words. Blanks and fences do not count.
  void pass_over(std::string_view text);

  // Calls take(line) for the comments before the pattern, with the blank lines that follow them.
  void for_each_leading_comment(const std::function<void(const Line&)>& take) const;
  // The same, and on through the pattern until a code fence or prose. Lines of cells that are cut
  // off by prose are an error, which says that `expected` was expected. Among the cells, a line of
  // only `cell_marks` is taken for more of them with no closer look, which is far quicker.
  // A line that `is_folded` is the rest of the one before, and so no prose.
  void for_each_line(std::string_view expected, const std::function<void(const Line&)>& take,
                     const CharacterSet& cell_marks = CharacterSet(""),
                     const std::function<bool(const Line&)>& is_folded = {});
  // Warns if there seem to be more cells from `at` on, and returns where.
  const char* look_for_another_pattern(const char* at);
  // If the picture draws its dead cells as spaces, warns and gives the indentation to remove. Where
  // it has dots, or where the spaces make no difference, they are only layout.
  std::optional<std::ptrdiff_t> margin_of_spaced_picture();

  // With any board suffix.
  void set_rule(std::string_view spelling);
  // An Error from `find` is a fault at `at`, unless the file's rule is to be replaced anyway.
  void set_rule(const char* at, const std::function<Rule()>& find);
  void set_topology(const Topology& topology) { result_.world.topology = topology; }
  const Topology& topology() const { return result_.world.topology; }
  void set_generation(std::string_view digits);
  // "#N name", "#O author", "#C comment" or "# comment".
  void add_tagged_comment(std::string_view line);
  // "Name: name", "Author: author" or a comment.
  void add_labelled_comment(std::string_view text);
  void add_comment(std::string_view text);

  // How many states the file's cells may have.
  int states() const { return states_; }
  [[noreturn]] void fail_state(const char* at, std::int64_t state) const;

  // Reports progress now and then. Throws Cancelled.
  void reach(const char* at) {
    if (at - reported_ > (1 << 18)) report_progress(at);
  }
  // Throws a MemoryError well before the system would kill the process.
  void spend_memory(std::size_t bytes);
  void spend_memory_on_block(bool has_states);

  LoadedPattern finish(Pattern cells);

 private:
  std::string located(const char* at, std::string_view cause) const;
  void report_progress(const char* at);

  std::string_view text_;
  std::string_view name_;
  PatternPlace place_;
  const ReadOptions& options_;
  LoadedPattern result_;
  int states_ = 2;

  const char* reported_;
  std::uint64_t spent_bytes_ = 0;
  std::uint64_t cleared_bytes_ = 16 << 20;
};

}  // namespace petri
