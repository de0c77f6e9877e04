#include <fmt/core.h>

#include <new>

#include "base/os/files.h"
#include "base/os/memory.h"
#include "base/text.h"
#include "formats/gzip.h"
#include "formats/limits.h"
#include "formats/pattern_file.h"
#include "formats/write/writers.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

// Its message does not yet name the file.
class TooLargeToWrite : public Error {
 public:
  using Error::Error;
};

// "a, b or c".
std::string spoken_list(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) {
    if (!list.empty()) list += &item == &items.back() ? " or " : ", ";
    list += item;
  }
  return list;
}

bool is_two_state_list(PatternFormat format) {
  return format == PatternFormat::Plaintext || format == PatternFormat::Life106;
}

std::optional<std::string> loss_warning(PatternFormat format, const World& world,
                                        const PatternInfo& info) {
  if (!is_two_state_list(format)) return std::nullopt;
  const bool is_plaintext = format == PatternFormat::Plaintext;
  std::vector<std::string> lost;
  if (world.rule != Rule()) lost.push_back(fmt::format("the rule ({})", world.rule.name()));
  if (world.topology.is_bounded()) {
    lost.push_back(fmt::format("the board ({})", world.topology.suffix()));
  }
  if (world.cells.max_state() > 1) lost.emplace_back("dying cells");
  if (is_plaintext && world.cells.bounds().corner() != CellPoint{}) {
    lost.emplace_back("the position");
  }
  if (world.generation != 0) lost.emplace_back("the generation");
  if (!is_plaintext && !info.name.empty()) lost.emplace_back("the name");
  if (!is_plaintext && !info.author.empty()) lost.emplace_back("the author");
  if (!is_plaintext && !info.comments.empty()) lost.emplace_back("comments");
  if (lost.empty()) return std::nullopt;
  return fmt::format("{} cannot hold {}; .rle and .mc keep everything",
                     is_plaintext ? "plaintext" : "Life 1.06", spoken_list(lost));
}

std::optional<std::string> golly_warning(PatternFormat format, const World& world) {
  constexpr std::int64_t golly_reach = 1'000'000'000;
  const CellRect in_reach{-golly_reach, -golly_reach, 2 * golly_reach + 1, 2 * golly_reach + 1};
  if (format == PatternFormat::Macrocell) {
    if (!world.rule.alternates()) return std::nullopt;
    return "Golly cannot open a macrocell file with this B0 rule; it can open .rle";
  }
  if (format == PatternFormat::Plaintext || in_reach.contains(world.cells.bounds())) {
    return std::nullopt;
  }
  return "Golly cannot open this format with cells beyond ±1,000,000,000; it can open .mc";
}

void check_size(PatternFormat format, const Pattern& cells) {
  if (format == PatternFormat::Macrocell) return;
  const CellRect bounds = cells.bounds();
  if (cells.block_count() > max_flat_blocks) {
    throw TooLargeToWrite(fmt::format("{} cells are too many to write out one by one; save as .mc",
                                      format_count(cells.population())));
  }
  if (format == PatternFormat::Plaintext && bounds.size().area() > max_plaintext_area) {
    throw TooLargeToWrite(fmt::format("{}x{} cells are too many for plaintext; save as .rle or .mc",
                                      bounds.width, bounds.height));
  }
  if (format == PatternFormat::Life106 && cells.population() > max_listed_cells) {
    throw TooLargeToWrite(fmt::format("{} cells are too many for Life 1.06; save as .rle or .mc",
                                      format_count(cells.population())));
  }
}

// A dying cell written as a live one would change more than leaving it out does.
Pattern live_cells(const Pattern& cells) {
  if (cells.max_state() <= 1) return cells;
  return with_states(cells, [](std::uint8_t state) -> std::uint8_t { return state == 1; });
}

// A reader lays its own grid, on which the same runs may touch twice as many blocks.
bool may_pass_run_limit(const Pattern& cells, std::uint64_t text_bytes) {
  const int weight = cells.max_state() > 1 ? multi_state_block_weight : 1;
  return 2 * weight * cells.block_count() > static_cast<double>(max_run_blocks(text_bytes));
}

struct Written {
  std::uint64_t text_bytes = 0;
  std::vector<std::string> warnings;
};

Written write_text(PatternFormat format, const World& world, const PatternInfo& info,
                   const Checkpoint& checkpoint, const TextSink::Output& output) {
  Written written;
  TextSink sink([&](std::string_view piece) {
    if ((written.text_bytes += piece.size()) > max_text_bytes) {
      throw TooLargeToWrite(
          fmt::format("the text would pass the limit of {}; save a part, or try .mc",
                      format_bytes(max_text_bytes)));
    }
    output(piece);
  });
  check_size(format, world.cells);
  if (format == PatternFormat::Rle) write_rle(sink, world, info, checkpoint);
  if (format == PatternFormat::Macrocell) write_macrocell(sink, world, info, checkpoint);
  if (format == PatternFormat::Life106) write_life_106(sink, live_cells(world.cells), checkpoint);
  if (format == PatternFormat::Plaintext) {
    write_plaintext(sink, live_cells(world.cells), info, checkpoint);
  }
  sink.flush();

  for (const auto& warning : {loss_warning(format, world, info), golly_warning(format, world)}) {
    if (warning) written.warnings.push_back(*warning);
  }
  if (format == PatternFormat::Rle && may_pass_run_limit(world.cells, written.text_bytes)) {
    written.warnings.emplace_back("the runs may be too long for Petri to open again; save as .mc");
  }
  return written;
}

std::vector<std::string> save_text(SafeFile& file, bool gzipped, PatternFormat format,
                                   const World& world, const PatternInfo& info,
                                   const Checkpoint& checkpoint) {
  std::uint64_t file_bytes = 0;
  const auto to_file = [&](std::string_view bytes) {
    file.write(bytes);
    file_bytes += bytes.size();
  };
  if (!gzipped) return write_text(format, world, info, checkpoint, to_file).warnings;
  GzipPacker packer(to_file);
  Written written = write_text(format, world, info, checkpoint,
                               [&](std::string_view text) { packer.write(text); });
  packer.finish();
  if (written.text_bytes > max_unpacked_bytes(file_bytes)) {
    written.warnings.emplace_back("it packs so well that Petri will open it only once unpacked");
  }
  return written.warnings;
}

PatternFormat output_format(const std::string& path) {
  if (const auto format = pattern_format_for(path)) return *format;
  throw Error(
      fmt::format("cannot write {}: its name must end in .rle, .cells, .lif or .mc, with "
                  "or without .gz",
                  path));
}

}  // namespace

void check_pattern_output(const std::string& path) {
  output_format(path);
  check_writable(path);
}

std::vector<std::string> save_pattern(const std::string& path, const World& world,
                                      const PatternInfo& info, const Checkpoint& checkpoint) {
  const PatternFormat format = output_format(path);
  const std::string name = path == "-" ? "standard output" : path;
  SafeFile file(path);
  std::vector<std::string> warnings;
  try {
    warnings = save_text(file, lower_case(path).ends_with(".gz"), format, world, info, checkpoint);
  } catch (const TooLargeToWrite& error) {
    throw Error(fmt::format("cannot write {}: {}", name, error.what()));
  } catch (const std::bad_alloc&) {
    throw MemoryError(fmt::format("cannot write {}: there is not enough free memory", name));
  }
  file.commit();
  for (std::string& warning : warnings) warning = fmt::format("{}: {}", name, warning);
  return warnings;
}

PatternText write_pattern(PatternFormat format, const World& world, const PatternInfo& info,
                          const Checkpoint& checkpoint) {
  std::string text;
  Written written = write_text(format, world, info, checkpoint, [&](std::string_view piece) {
    if (text.size() + piece.size() > text.capacity()) {
      require_memory(2.0 * static_cast<double>(text.capacity()), "the pattern's text",
                     "save it to a file");
    }
    text += piece;
  });
  return {std::move(text), std::move(written.warnings)};
}

}  // namespace petri
