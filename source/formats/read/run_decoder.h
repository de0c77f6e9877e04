#pragma once

#include <cstdint>
#include <string_view>

#include "formats/read/row_builder.h"

namespace petri {

// Turns the runs of RLE or MCell into cells. A run may be split anywhere, also between calls.
class RunDecoder {
 public:
  // In MCell's two-state games a letter is a live cell's age.
  enum class Dialect { Rle, MCell, MCellAges };

  RunDecoder(Reading& reading, Dialect dialect, CellPoint origin);

  // Returns the first character that is not part of a run, or the end of `text`.
  const char* decode(std::string_view text);
  // Explains why decode() stopped at `at`.
  [[noreturn]] void fail_at(const char* at) const;
  Pattern build();

 private:
  const char* decode_short_runs(const char* at, const char* end);
  bool decode_character(const char* at);
  bool decode_letter(const char* at);
  // -1 if it is not a cell.
  int state_of(char letter) const;
  std::int64_t take_count(const char* at);

  Reading& reading_;
  Dialect dialect_;
  bool is_two_state_rle_;
  RowBuilder rows_;
  std::int64_t count_ = -1;  // None yet.
  int state_base_ = 0;       // What a prefix letter has added.
  const char* prefix_ = nullptr;
  const char* zero_count_ = nullptr;
  // "2B" is two dead cells in upper-case RLE, but two of state 2 in a file that has lost its rule.
  const char* capital_ = nullptr;
  bool has_state_letter_ = false;
};

}  // namespace petri
