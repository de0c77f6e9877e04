#include <fmt/format.h>

#include <filesystem>
#include <limits>
#include <new>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/memory.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/framed_rle.h"
#include "formats/gzip.h"
#include "formats/limits.h"
#include "formats/pattern_file.h"
#include "formats/write/writing.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

bool is_gzip_name(std::string_view path) {
  return lower_case(path).ends_with(".gz");
}

bool needs_rule_file(const Rule& rule, const std::string& path) {
  return rule.file() != nullptr &&
         (!rule.file()->is_widely_known ||
          RuleSearch().beside(path).has_file_for(rule_name_in(rule.file()->text)));
}

// `path` is where the text will lie, or "-".
std::vector<std::string> write_text(const PatternFormat& format, const std::string& path,
                                    const BoardSource& board, const PatternInfo& info,
                                    const Checkpoint& checkpoint, const TextSink::Output& output,
                                    const std::optional<CellRect>& frame = std::nullopt) {
  const bool is_read_in_pieces = &format == &snapshot_format && !is_gzip_name(path);
  TextSink sink(output,
                is_read_in_pieces ? std::numeric_limits<std::uint64_t>::max() : max_text_bytes);
  const double copying = board.is_in_parts() && !format.takes_parts ? 0.05 : 0;
  const World world =
      format.takes_parts ? board.world() : board.whole(checkpoint.stage(0, copying));
  const Checkpoint rest = checkpoint.stage(copying, 1);
  Writing writing{sink, board, world, info, rest, needs_rule_file(world.rule, path), frame};
  format.write(writing);
  sink.flush();
  return std::move(writing.warnings);
}

std::vector<std::string> save_text(SafeFile& file, const std::string& path,
                                   const PatternFormat& format, const BoardSource& board,
                                   const PatternInfo& info, const Checkpoint& checkpoint) {
  const auto to_file = [&](std::string_view bytes) { file.write(bytes); };
  if (!is_gzip_name(path)) return write_text(format, path, board, info, checkpoint, to_file);
  GzipPacker packer(to_file);
  std::vector<std::string> warnings = write_text(
      format, path, board, info, checkpoint, [&](std::string_view text) { packer.write(text); });
  packer.finish();
  return warnings;
}

TextSink::Output appending_to(std::string& text) {
  return [&text](std::string_view piece) {
    if (text.size() + piece.size() > text.capacity()) {
      require_memory(2.0 * static_cast<double>(text.capacity()), "the pattern's text",
                     "save it to a file");
    }
    text += piece;
  };
}

const PatternFormat& output_format(const std::string& path) {
  if (const PatternFormat* const format = pattern_format_for(path)) return *format;
  throw Error(fmt::format("cannot write {}: its name must end in {}, with or without .gz", path,
                          writable_extensions()));
}

}  // namespace

void require_lossless_replacement(const LoadedPattern& loaded, const std::string& path) {
  const auto refuse = [&](std::string_view cause) {
    throw Error(fmt::format(
        "{}; writing over {} would lose that for good, so save under another name", cause, path));
  };
  if (loaded.omission) refuse(*loaded.omission);
  // What was only assumed, or given in the file's place, is not the file's to lose.
  World had = loaded.world;
  if (!loaded.names_rule) had.rule = Rule();
  if (loaded.format != nullptr && !loaded.format->keeps.position)
    had.cells = had.cells.moved_to({});
  if (const std::optional<std::string> loss = loss_in(output_format(path), had, loaded.info))
    refuse(*loss);
}

std::vector<std::string> save_pattern(const std::string& path, const BoardSource& board,
                                      const PatternInfo& info, const Checkpoint& checkpoint) {
  const PatternFormat& format = output_format(path);
  const std::string name = path == "-" ? "standard output" : path;
  SafeFile file(path);
  std::vector<std::string> warnings;
  try {
    warnings = save_text(file, path, format, board, info, checkpoint);
  } catch (const TooLargeToWrite& error) {
    throw TooLargeToWrite(fmt::format("cannot write {}: {}", name, error.what()));
  } catch (const MemoryError& error) {
    throw MemoryError(fmt::format("cannot write {}: {}", name, error.what()));
  } catch (const std::bad_alloc&) {
    throw MemoryError(fmt::format("cannot write {}: there is not enough free memory", name));
  }
  file.commit();
  for (std::string& warning : warnings) warning = fmt::format("{}: {}", name, warning);
  return warnings;
}

std::vector<std::string> save_pattern_or_snapshot(const std::string& path, const BoardSource& board,
                                                  const PatternInfo& info,
                                                  const Checkpoint& checkpoint) {
  std::string cause;
  try {
    return save_pattern(path, board, info, checkpoint);
  } catch (const TooLargeToWrite& error) {
    cause = error.what();
  } catch (const MemoryError& error) {
    cause = error.what();
  }
  std::string spare = path + ".petri";
  std::error_code unknown;
  for (int number = 2; std::filesystem::exists(as_path(spare), unknown); ++number)
    spare = fmt::format("{}.{}.petri", path, number);
  if (path == "-" || failure_of([&] { save_pattern(spare, board, info, checkpoint); }))
    throw Error(cause);
  throw Error(fmt::format("{}; the board is kept as {}", cause, spare));
}

PatternText write_pattern(const PatternFormat& format, const World& world, const PatternInfo& info,
                          const Checkpoint& checkpoint) {
  std::string text;
  std::vector<std::string> warnings =
      write_text(format, "-", world, info, checkpoint, appending_to(text));
  return {std::move(text), std::move(warnings)};
}

std::string framed_rle(const World& world, const CellRect& frame, const Checkpoint& checkpoint) {
  std::string text;
  write_text(rle_format, "-", world, {}, checkpoint, appending_to(text), frame);
  return text;
}

}  // namespace petri
