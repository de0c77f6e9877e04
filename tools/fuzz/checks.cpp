#include "checks.h"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>

#include "formats/gzip.h"
#include "formats/pattern_file.h"
#include "formats/zip_reader.h"

namespace petri {
namespace {

void check_round_trip(const PatternFormat& format, const LoadedPattern& loaded) {
  const PatternText saved = write_pattern(format, loaded.world, loaded.info);
  const LoadedPattern again = read_pattern(saved.text, "saved");
  fuzz_require(again.warnings.empty() || &format == &plaintext_format, "no warnings");
  fuzz_require(again.world == loaded.world || !saved.warnings.empty(), "the same world");
  if (&format == &rle_format || &format == &macrocell_format) {
    fuzz_require(again.world == loaded.world, "the same world despite a warning");
  }
}

}  // namespace

void fuzz_require(bool claim, std::string_view what) {
  if (claim) return;
  fmt::print(stderr, "expected {}\n", what);
  std::abort();
}

int fuzz_pattern_file(std::string_view header, const std::uint8_t* data, std::size_t size) {
  // The limits allow seconds of work on a short file, which would starve the search.
  std::string bytes(data, data + size);
  if (!bytes.starts_with(header)) bytes.insert(0, header);
  int patience = is_gzip(bytes) || is_zip(bytes) ? 8 : 0;
  const ReadOptions impatient{.checkpoint = Checkpoint([&](double) { return patience-- > 0; })};
  std::optional<LoadedPattern> loaded;
  try {
    loaded = read_pattern(std::move(bytes), "input", impatient);
  } catch (const Cancelled&) {
    return 0;
  } catch (const Error& error) {
    const std::string_view message = error.what();
    fuzz_require(message.starts_with("input:") && message.find('\n') == std::string_view::npos,
                 fmt::format("one line that names the file, not: {}", message));
    return 0;
  }
  const World& world = loaded->world;
  fuzz_require(world.cells.max_state() < world.rule.states(), "only the rule's states");
  fuzz_require(world.topology.rect().contains(world.cells.bounds()), "cells on the board");
  if (world.cells.block_count() > 64) return 0;
  // One format an input leaves most of the time to the readers.
  static const std::vector<const PatternFormat*> formats = writable_formats();
  const PatternFormat& format = *formats[size % formats.size()];
  if (&format != &plaintext_format || world.cells.bounds().size().area() < 1e4) {
    check_round_trip(format, *loaded);
  }
  return 0;
}

}  // namespace petri
