#include "formats/read/run_decoder.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace petri {
namespace {

constexpr int letter_states = 24;  // A to X.

// Nearly all of a dense two-state file is runs of under ten cells. There, what a character adds
// depends only on the one before, so eight characters decode by table without a branch.
struct ShortRun {
  std::uint16_t bits;
  std::uint16_t length;
};

// Longer than any eight short runs.
constexpr ShortRun other_character{0, 64};

// Five bits tell apart the characters that can come before.
constexpr std::size_t short_run_index(char before, char character) {
  return (before & 31) * 256 + static_cast<unsigned char>(character);
}

constexpr auto short_runs = [] {
  // GCC drops default member initialisers from a constant table that is then partly assigned.
  std::array<ShortRun, 32 * 256> table{};
  table.fill(other_character);
  for (const char before : std::string_view("bo\n123456789")) {
    const auto length = static_cast<std::uint16_t>(is_digit(before) ? before - '0' : 1);
    table[short_run_index(before, 'b')] = {0, length};
    table[short_run_index(before, 'o')] = {static_cast<std::uint16_t>(bit_run(0, length)), length};
    if (is_digit(before)) continue;
    for (const char silent : std::string_view("\n123456789")) {
      table[short_run_index(before, silent)] = {0, 0};
    }
  }
  return table;
}();

constexpr std::ptrdiff_t short_run_chunk = 8;

}  // namespace

RunDecoder::RunDecoder(Reading& reading, Dialect dialect, CellPoint origin)
    : reading_(reading),
      dialect_(dialect),
      is_two_state_rle_(dialect == Dialect::Rle && reading.states() == 2),
      rows_(reading, origin) {}

const char* RunDecoder::decode(std::string_view text) {
  const char* at = text.data();
  const char* const end = end_of(text);
  while (at != end) {
    reading_.reach(at);
    if (is_two_state_rle_ && count_ < 0) at = decode_short_runs(at, end);
    const char* const resume = at + std::min(short_run_chunk, end - at);
    for (; at < resume || (at != end && count_ >= 0); ++at) {
      if (!decode_character(at)) return at;
    }
  }
  return end;
}

const char* RunDecoder::decode_short_runs(const char* at, const char* end) {
  constexpr std::ptrdiff_t bytes_between_checkpoints = 1 << 18;
  end = at + std::min(end - at, bytes_between_checkpoints);
  while (end - at >= short_run_chunk) {
    std::uint64_t bits = 0;
    unsigned length = 0;
    char before = '\n';
#pragma GCC unroll 8
    for (int index = 0; index < short_run_chunk; ++index) {
      const ShortRun& run = short_runs[short_run_index(before, at[index])];
      bits |= std::uint64_t{run.bits} << (length & 63);
      length += run.length;
      before = at[index];
    }
    if (length >= 64) break;
    rows_.add_bits(bits, static_cast<int>(length), at);
    at += short_run_chunk - is_digit(before);
  }
  return at;
}

bool RunDecoder::decode_character(const char* at) {
  const char character = *at;
  if (is_blank(character)) return true;
  if (prefix_ != nullptr) return decode_letter(at);
  if (is_digit(character)) {
    const int digit = character - '0';
    count_ = std::max<std::int64_t>(count_, 0);
    if (count_ > (std::numeric_limits<std::int64_t>::max() - digit) / 10) {
      reading_.fail(at, "the count is larger than the coordinate range of about ±2^62");
    }
    count_ = count_ * 10 + digit;
    return true;
  }
  if (character == '$') {
    rows_.end_rows(take_count(at), at);
    return true;
  }
  const char first_prefix = dialect_ == Dialect::Rle ? 'p' : 'a';
  const bool has_prefixes = dialect_ != Dialect::Rle || reading_.states() > letter_states + 1;
  if (has_prefixes && character >= first_prefix && character < first_prefix + 10) {
    prefix_ = at;
    state_base_ = letter_states * (character - first_prefix + 1);
    return true;
  }
  return decode_letter(at);
}

int RunDecoder::state_of(char letter) const {
  const bool is_capital = letter >= 'A' && letter <= 'X';
  if (prefix_ != nullptr) return is_capital ? state_base_ + letter - 'A' + 1 : -1;
  if (letter == '.') return 0;
  if (dialect_ == Dialect::Rle) {
    const char lower = is_two_state_rle_ ? static_cast<char>(letter | 0x20) : letter;
    if (lower == 'b') return 0;
    if (lower == 'o' || lower == 'x' || lower == 'y' || lower == 'z') return 1;
  }
  return is_capital ? letter - 'A' + 1 : -1;
}

bool RunDecoder::decode_letter(const char* at) {
  int state = state_of(*at);
  if (dialect_ == Dialect::MCellAges) state = std::min(state, 1);
  if (state < 0 || state >= reading_.states()) return false;
  if (is_two_state_rle_) {
    if (*at != 'A' && *at >= 'A' && *at <= 'X' && capital_ == nullptr) capital_ = at;
    has_state_letter_ |= *at == 'A';
  }
  prefix_ = nullptr;
  rows_.add_run(take_count(at), static_cast<std::uint8_t>(state), at);
  return true;
}

std::int64_t RunDecoder::take_count(const char* at) {
  if (count_ == 0 && zero_count_ == nullptr) zero_count_ = at - 1;
  return std::max<std::int64_t>(std::exchange(count_, -1), 1);
}

void RunDecoder::fail_at(const char* at) const {
  if (state_of(*at) > 0) reading_.fail_state(at, state_of(*at));
  if (prefix_ != nullptr) reading_.fail_unexpected(at, "after a state's prefix (expected A to X)");
  reading_.fail_unexpected(at, is_two_state_rle_
                                   ? "in a two-state pattern (expected b, o, $, ! or a count)"
                                   : "among the cells (expected '.', A to X, $ or a count)");
}

Pattern RunDecoder::build() {
  if (prefix_ != nullptr) reading_.fail(prefix_, "a state's prefix needs a letter from A to X");
  Pattern cells = rows_.build();
  if (capital_ != nullptr && (has_state_letter_ || cells.empty())) {
    reading_.fail_state(capital_, *capital_ - 'A' + 1);
  }
  if (zero_count_ != nullptr) reading_.warn(zero_count_, "a count of 0 was read as 1, as in Golly");
  return cells;
}

}  // namespace petri
