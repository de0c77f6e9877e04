#include "game/links.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "base/failure.h"
#include "base/os/memory.h"
#include "base/text.h"
#include "formats/gzip.h"
#include "formats/pattern_file.h"

namespace petri {
namespace {

namespace iterators = boost::archive::iterators;

constexpr std::size_t max_link_characters = 64'000;

std::string to_base64(const std::string& bytes) {
  using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  return {Digits(bytes.data()), Digits(bytes.data() + bytes.size())};
}

std::string from_base64(std::string_view digits) {
  using Bytes = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  const std::string padded = std::string(digits) + "AAAA";
  std::string bytes(digits.size() * 6 / 8, '\0');
  try {
    std::copy_n(Bytes(padded.data()), bytes.size(), bytes.begin());
  } catch (const iterators::dataflow_exception&) {
    bytes.clear();
  }
  return bytes;
}

using LinkFields = std::map<std::string_view, std::string_view>;

LinkFields fields_of_link(std::string_view fragment) {
  LinkFields fields;
  for (const std::string_view field : split(fragment, "&")) {
    const std::size_t equals = std::min(field.find('='), field.size() - 1);
    fields[field.substr(0, equals)] = field.substr(equals + 1);
  }
  return fields;
}

NewBoard soup_of_link(LinkFields& fields) {
  const std::optional<double> density = parse_number<double>(fields["soup"]);
  const std::optional<std::uint64_t> seed = parse_number<std::uint64_t>(fields["seed"]);
  if (!density || !(*density >= 0 && *density <= 1))
    throw Error("its soup is no density from 0 to 1");
  if (!seed) throw Error("its seed is missing, or is no whole number; copy all of the link");
  const auto [rule, topology] =
      RuleAndBoard::parse(fields["rule"].empty() ? "Life" : fields["rule"]);
  if (!topology.is_bounded())
    throw Error("its rule names no board for the soup; copy all of the link");
  return {.world = {rule, topology, 0, Soup(*density, *seed)}, .facts = {.seed = seed}};
}

NewBoard pattern_of_link(std::string_view digits) {
  std::string bytes = from_base64(digits);
  if (!is_gzip(bytes)) throw Error("its pattern is damaged; copy all of the link");
  LoadedPattern loaded = read_pattern(std::move(bytes), "its pattern", {.is_strict = true});
  return {.world = loaded.world, .facts = {.info = std::move(loaded.info)}};
}

}  // namespace

std::string link_to_pattern(const World& world, const PatternInfo& info,
                            const Checkpoint& checkpoint) {
  const Error too_large(
      fmt::format("a link holds at most {} characters; select fewer cells, or save a file",
                  format_count(max_link_characters)));
  if (world.cells.population() > 50 * max_link_characters) throw Error(too_large);
  std::string bytes;
  GzipPacker packer([&](std::string_view packed) { bytes += packed; });
  packer.write(write_pattern(rle_format, world, info, checkpoint).text);
  packer.finish();
  if (bytes.size() * 8 / 6 > max_link_characters) throw Error(too_large);
  return "pattern=" + to_base64(bytes);
}

std::string link_to_soup(const Soup& soup, const Rule& rule, const Topology& topology) {
  return fmt::format("rule={}&seed={}&soup={}", full_rule_name(rule, topology), soup.seed(),
                     soup.density());
}

std::string paused_link(const std::string& fragment) {
  return fragment + "&paused=1";
}

NewBoard board_of_link(std::string_view fragment, const EngineOptions& engine) {
  LinkFields fields = fields_of_link(fragment);
  if (!fields.contains("pattern") && !fields.contains("soup"))
    throw Error("it holds neither a pattern nor a soup; copy all of the link");
  NewBoard board =
      fields.contains("soup") ? soup_of_link(fields) : pattern_of_link(fields["pattern"]);
  if (const Topology& topology = board.world.topology; topology.is_bounded()) {
    require_memory(soup_memory_bytes(board.world.rule, topology, engine),
                   fmt::format("a {}x{} board", topology.size.width, topology.size.height),
                   "Petri for the desktop can use more");
  }
  return board;
}

void follow_link(std::string_view fragment, GameOptions& options) {
  if (fragment.empty() || options.says_what_to_show()) return;
  const auto failure = failure_of([&] { options.board = board_of_link(fragment, options.engine); });
  if (!failure && fields_of_link(fragment)["paused"] == "1") options.paused = true;
  if (failure) options.warnings.push_back("the link was not opened: " + failure->text_for_player());
}

}  // namespace petri
