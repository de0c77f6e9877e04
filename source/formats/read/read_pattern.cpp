#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/gzip.h"
#include "formats/limits.h"
#include "formats/pattern_file.h"
#include "formats/read/reading.h"
#include "formats/read/zipped_pattern.h"
#include "formats/rule_files.h"
#include "formats/script/script_warning.h"
#include "formats/snapshot/snapshot.h"
#include "formats/text_encoding.h"
#include "formats/zip_reader.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

constexpr std::string_view start_of_3d_file = "3D version=";

// Returns whether anything but padding followed the gzip data.
bool unpack(std::string& bytes, std::string_view name, std::uint64_t max_bytes,
            const Checkpoint& checkpoint) {
  bool has_tail = false;
  for (int layers = 0; is_gzip(bytes); ++layers) {
    if (layers == max_gzip_layers) {
      throw Error(
          fmt::format("{}: gzipped more than {} times over; unpack it first", name, layers));
    }
    Gunzipped layer = gunzip(bytes, name, max_bytes, checkpoint);
    has_tail |= layer.has_tail;
    bytes = std::move(layer.text);
  }
  return has_tail;
}

void refuse_other_archives(std::string_view bytes, std::string_view name) {
  for (const std::string_view magic : {"BZh9", "\xFD\x37zXZ", "\x28\xB5\x2F\xFD"}) {
    if (!bytes.starts_with(magic)) continue;
    throw Error(fmt::format(
        "{}: an archive, of which Petri opens only gzip and zip; unpack it first", name));
  }
}

[[noreturn]] void refuse_text(std::string_view text, std::string_view name) {
  std::string_view cause = "no pattern was found";
  if (text.starts_with(start_of_3d_file))
    throw Error(fmt::format("{}: a 3D pattern, which Petri does not run", name));
  if (std::ranges::any_of(split(text.substr(0, 4096), "\r\n"), starts_golly_script))
    cause = "it is one of Golly's scripts, and no pattern was found";
  if (trimmed(text).empty()) cause = "it is empty";
  if (text.find('\0') != std::string_view::npos) cause = "it holds binary data, not a pattern";
  throw Error(fmt::format("{}: {}; Petri reads {}", name, cause, readable_format_names()));
}

LoadedPattern rule_alone(const Rule& rule, std::string_view name, const ReadOptions& options) {
  LoadedPattern loaded{
      .world = {options.rules.under_free_name(rule)}, .names_rule = true, .is_only_a_rule = true};
  if (loaded.world.rule.name() != rule.name()) {
    loaded.warnings.push_back(
        one_line(fmt::format("{}: another rule is called {}, so this one is called {}", name,
                             rule.name(), loaded.world.rule.name())));
  }
  use_chosen_rule(loaded, options, name);
  return loaded;
}

Rule parse_attached_rule(const AttachedRule& attached) {
  const std::optional<Rule> rule =
      parse_rule_file({attached.text, attached.source_name, attached.first_line});
  if (!rule) throw Error(fmt::format("{}: its @RULE has no @TABLE or @TREE", attached.source_name));
  return *rule;
}

// A rule is saved without its remarks and icons, and one that the pattern does not use not at all.
void note_unkept_rules(LoadedPattern& loaded, const std::vector<AttachedRule>& attached) {
  const auto ink_of = [](std::string_view text) {
    return std::ranges::count_if(text, std::not_fn(is_blank));
  };
  const RuleFileText* const kept = loaded.world.rule.file();
  for (const AttachedRule& rule : attached) {
    const bool is_used =
        attached.size() == 1 && kept != nullptr &&
        lower_case(rule_name_in(kept->text)).starts_with(lower_case(rule_name_in(rule.text)));
    if (loaded.omission || (is_used && ink_of(rule.text) <= ink_of(kept->text))) continue;
    loaded.omission =
        fmt::format("{}:{}: {}", rule.source_name, rule.first_line,
                    is_used ? "of this @RULE only the table, colours and names are kept"
                            : "there is an @RULE that the pattern does not use");
  }
}

LoadedPattern read_text(std::string text, std::string_view name, ReadOptions options) {
  const std::vector<AttachedRule> own_rules = take_attached_rules(text, name);
  options.rules.attached.insert(options.rules.attached.begin(), own_rules.begin(), own_rules.end());
  const std::size_t nul = text.find('\0');
  const auto place = find_pattern(std::string_view(text).substr(0, nul), options.checkpoint);
  LoadedPattern loaded;
  if (!place && !own_rules.empty()) {
    loaded = rule_alone(parse_attached_rule(own_rules.front()), name, options);
    if (!trimmed(text).empty())
      loaded.omission = fmt::format("{}: it has other text beside its @RULE", name);
  } else {
    if (!place || text.starts_with(start_of_3d_file)) refuse_text(text, name);
    Reading reading(text, name, *place, options);
    if (nul != std::string::npos)
      reading.fail(&text[nul], "a NUL byte; the file is damaged or binary");
    loaded = reading.finish(place->format->read(reading));
  }
  note_unkept_rules(loaded, own_rules);
  if (!options.is_strict) warn_of_script_cells(loaded, name);
  return loaded;
}

// The limit of a file holds for all the layers within it.
struct Unpacking {
  std::uint64_t max_bytes;
  bool is_within_zip = false;
};

LoadedPattern read_packed(std::string bytes, std::string_view name, const ReadOptions& options,
                          Unpacking unpacking);

LoadedPattern read_zip(std::string bytes, std::string_view name, const ReadOptions& options,
                       Unpacking unpacking) {
  if (unpacking.is_within_zip)
    throw Error(fmt::format("{}: a zip file within a zip file; unpack it first", name));
  ZippedPattern zipped =
      unzip_pattern(std::move(bytes), name, unpacking.max_bytes, options.checkpoint.stage(0, 0.5));
  ReadOptions rest = options;
  rest.checkpoint = options.checkpoint.stage(0.5, 1);
  rest.rules.attached = std::move(zipped.rules);
  LoadedPattern loaded =
      read_packed(std::move(zipped.bytes), zipped.name, rest, {unpacking.max_bytes, true});
  // A rule alone would be copied to the player's folder, and nothing in a zip file goes to disk.
  loaded.is_only_a_rule = false;
  loaded.warnings.insert(loaded.warnings.begin(), zipped.warnings.begin(), zipped.warnings.end());
  loaded.omission = fmt::format("{}: it is a zip file, of which only one pattern is read", name);
  return loaded;
}

LoadedPattern read_packed(std::string bytes, std::string_view name, const ReadOptions& options,
                          Unpacking unpacking) {
  const double share = is_gzip(bytes) ? 0.5 : 0;
  const bool has_tail =
      unpack(bytes, name, unpacking.max_bytes, options.checkpoint.stage(0, share));
  refuse_other_archives(bytes, name);
  ReadOptions rest = options;
  rest.checkpoint = options.checkpoint.stage(share, 1);
  LoadedPattern loaded = is_zip(bytes) ? read_zip(std::move(bytes), name, rest, unpacking)
                         : is_snapshot(bytes)
                             ? read_snapshot(std::move(bytes), name, rest)
                             : read_text(plain_utf8(std::move(bytes)), name, std::move(rest));
  if (has_tail)
    loaded.warn_of_omission(fmt::format("{}: what follows the gzip data was not read", name));
  return loaded;
}

[[noreturn]] void refuse_for_memory(std::string_view name) {
  throw MemoryError(fmt::format("{}: there is not enough free memory to read it", name));
}

}  // namespace

LoadedPattern read_pattern(std::string bytes, std::string_view name, const ReadOptions& options) {
  try {
    const Unpacking unpacking{max_unpacked_bytes(bytes.size())};
    return read_packed(std::move(bytes), name, options, unpacking);
  } catch (const std::bad_alloc&) {
    refuse_for_memory(name);
  }
}

LoadedPattern load_pattern(const std::string& path, const ReadOptions& options) {
  const std::string_view name = path == "-" ? std::string_view("standard input") : path;
  try {
    if (std::error_code unknown;
        path != "-" && std::filesystem::is_regular_file(as_path(path), unknown)) {
      const auto file = std::make_shared<const DiskFile>(path, DiskFile::Mode::Read);
      if (is_snapshot(file->read(0, 16))) return read_snapshot(file, name, options);
    }
    ReadOptions nearby = options;
    nearby.rules = options.rules.beside(path);
    // Such a file's text has no name for its rule.
    if (is_older_rule_file(path)) return rule_alone(load_rule_file(path), name, nearby);
    return read_pattern(read_file(path, max_text_bytes), name, nearby);
  } catch (const std::bad_alloc&) {
    refuse_for_memory(name);
  }
}

}  // namespace petri
