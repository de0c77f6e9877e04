#include "formats/patterns/rle_writer.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "formats/limits.h"

namespace petri {
namespace {

// The digits that go before a run's letter, for counts below 100.
struct CountText {
  std::array<char, 2> digits;
  std::uint8_t length;
};

constexpr auto count_texts = [] {
  std::array<CountText, 100> table{};
  for (int count = 2; count < 100; ++count) {
    const auto ones = static_cast<char>('0' + count % 10);
    const auto tens = static_cast<char>('0' + count / 10);
    table[count] = count < 10 ? CountText{{ones}, 1} : CountText{{tens, ones}, 2};
  }
  return table;
}();

// Writes runs in lines of at most 70 characters. It is copied into locals while it works, because
// a store through `out` could otherwise alias its own members.
struct RunPen {
  char* out = nullptr;
  std::ptrdiff_t column = 0;

  // `prefix` is the first letter of a state above 24.
  void put(std::uint64_t count, char letter, char prefix = 0) {
    char* const start = out;
    if (count < count_texts.size()) {
      std::memcpy(out, count_texts[count].digits.data(), 2);
      out += count_texts[count].length;
    } else {
      out = std::to_chars(out, out + 20, count).ptr;
    }
    if (prefix != 0) *out++ = prefix;
    *out++ = letter;
    column += out - start;
    if (column <= 70) return;
    column = out++ - start;
    std::memmove(start + 1, start, column);
    *start = '\n';
  }
};

class RleEncoder {
 public:
  RleEncoder(TextSink& sink, CellPoint corner) : sink_(sink), corner_(corner), y_(corner.y) {}

  void start_row(std::int64_t y) {
    if (y != y_) put(y - y_, '$');
    y_ = y;
  }

  void add_two_state_row(int row, std::span<const BlockInRow> blocks) {
    RunPen pen{.column = column_};
    std::int64_t run_start = corner_.x;
    std::int64_t next_x = corner_.x;
    bool alive = false;
    for (const auto& [x, block] : blocks) {
      const std::uint64_t word = block->rows[row];
      if (word == 0) continue;
      pen.out = sink_.room();
      if (alive && x != next_x) {
        pen.put(next_x - run_start, 'o');
        run_start = next_x;
        alive = false;
      }
      for (std::uint64_t edges = word ^ (word << 1 | alive); edges != 0; edges &= edges - 1) {
        const std::int64_t edge = x + std::countr_zero(edges);
        if (edge != run_start) pen.put(edge - run_start, "bo"[alive]);
        run_start = edge;
        alive = !alive;
      }
      next_x = x + Block::side;
      sink_.advance_to(pen.out);
    }
    column_ = pen.column;
    if (alive) put(next_x - run_start, 'o');
  }

  void add_multi_state_row(int row, std::span<const BlockInRow> blocks) {
    std::int64_t run_start = corner_.x;
    std::int64_t run_end = corner_.x;
    int run_state = 0;
    for (const auto& [left, block] : blocks) {
      for (std::uint64_t bits = block->rows[row]; bits != 0; bits &= bits - 1) {
        const int column = std::countr_zero(bits);
        const std::int64_t x = left + column;
        const int state = block->state(column, row);
        if (x != run_end || state != run_state) {
          put_state(run_end - run_start, run_state);
          if (x != run_end) put(x - run_end, '.');
          run_start = x;
          run_state = state;
        }
        run_end = x + 1;
      }
    }
    put_state(run_end - run_start, run_state);
  }

  void finish() {
    put(1, '!');
    sink_.write("\n");
  }

 private:
  void put(std::int64_t count, char letter, char prefix = 0) {
    RunPen pen{sink_.room(), column_};
    pen.put(count, letter, prefix);
    sink_.advance_to(pen.out);
    column_ = pen.column;
  }

  // States 1 to 24 are A to X, 25 to 48 are pA to pX, and so on.
  void put_state(std::int64_t count, int state) {
    if (count == 0) return;
    const int group = (state - 1) / 24;
    put(count, static_cast<char>('A' + (state - 1) % 24),
        static_cast<char>(group == 0 ? 0 : 'p' + group - 1));
  }

  TextSink& sink_;
  CellPoint corner_;
  std::int64_t y_;
  std::ptrdiff_t column_ = 0;
};

}  // namespace

void write_rle(Writing& writing) {
  TextSink& sink = writing.sink;
  const World& world = writing.world;
  writing.require_flat_size();
  writing.warn_beyond_golly_reach();
  const CellRect bounds = writing.frame.value_or(writing.source.bounds());
  // Golly reads this line only at the very top.
  if (bounds.corner() != CellPoint{} || !world.topology.is_plane() || world.generation != 0) {
    const std::string generation =
        world.generation == 0 ? "" : " Gen=" + world.generation.to_string();
    sink.write(fmt::format("#CXRLE Pos={},{}{}\n", bounds.x, bounds.y, generation));
  }
  write_info(sink, writing.info);
  sink.write(fmt::format("x = {}, y = {}, rule = {}\n", bounds.width, bounds.height,
                         full_rule_name(world.rule, world.topology)));
  RleEncoder encoder(sink, bounds.corner());
  const RowVisitor add_row = [&](std::int64_t y, int row, auto blocks) {
    encoder.start_row(y);
    if (world.rule.states() == 2) {
      encoder.add_two_state_row(row, blocks);
    } else {
      encoder.add_multi_state_row(row, blocks);
    }
  };
  std::uint64_t blocks = 0;
  writing.source.for_each_strip(writing.checkpoint,
                                [&](const Pattern& strip, const Checkpoint& stage) {
                                  writing.require_flat_size(strip);
                                  for_each_row(strip, stage, add_row);
                                  blocks += static_cast<std::uint64_t>(strip.block_count());
                                });
  encoder.finish();
  if (run_blocks_for(blocks) > max_run_blocks(sink.written_bytes()))
    throw TooLargeToWrite("its runs cover too much for RLE that Petri could open; save as .petri");
  if (writing.needs_rule_file) sink.write(world.rule.file()->text);
}

}  // namespace petri
