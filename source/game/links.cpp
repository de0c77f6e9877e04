#include "game/links.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "base/failure.h"
#include "base/os/memory.h"
#include "base/text.h"
#include "formats/gzip.h"
#include "formats/pattern_file.h"
#include "game/caption.h"
#include "render/theme.h"
#include "simulation/pace.h"
#include "storage/board_record.h"

namespace petri {
namespace {

namespace iterators = boost::archive::iterators;

constexpr std::size_t max_link_characters = 64'000;
constexpr std::string_view link_version = "1";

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

// It leaves only what neither an address nor a chat program makes anything of.
std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char byte : text) {
    const bool is_plain = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
                          (byte >= '+' && byte <= ':');  // The digits, and + , - . / :
    encoded +=
        is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return encoded;
}

// A '+' is no space, and a '%' without two digits stands for itself.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    const char* const end = digits.data() + digits.size();
    unsigned char byte = 0;
    const bool is_escape = text[at] == '%' && digits.size() == 2 &&
                           std::from_chars(digits.data(), end, byte, 16).ptr == end;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return decoded;
}

// The version comes first and the ending last, so that no part of a link passes for a whole one,
// of today or of 2.0.
std::string link_with(std::string_view board_fields, const Presentation& shown) {
  std::string link = fmt::format("v={}", link_version);
  const auto add = [&](std::string_view name, const auto& value) {
    link += fmt::format("&{}={}", name, percent_encoded(fmt::to_string(value)));
  };
  if (!shown.caption.empty()) add("caption", shown.caption);
  if (const std::optional<CellRect>& view = shown.view)
    add("view", fmt::format("{},{},{},{}", view->x, view->y, view->width, view->height));
  if (shown.is_following) add("follow", 1);
  if (shown.speed) std::isinf(*shown.speed) ? add("speed", "max") : add("speed", *shown.speed);
  if (shown.step) add("step", *shown.step);
  if (!shown.theme.empty()) add("theme", shown.theme);
  if (shown.is_paused) add("paused", 1);
  return fmt::format("{}&{}{}", link, board_fields, link_ending);
}

using LinkFields = std::map<std::string, std::string>;

// Some programs encode a whole fragment, with the marks between its fields.
std::string with_plain_marks(std::string_view fragment) {
  const bool has_both =
      fragment.find('&') != std::string_view::npos && fragment.find('=') != std::string_view::npos;
  return has_both ? std::string(fragment) : percent_decoded(fragment);
}

LinkFields fields_of_link(std::string_view fragment) {
  LinkFields fields;
  for (const std::string_view field : split(fragment, "&")) {
    const std::size_t equals = field.find('=');
    fields[std::string(field.substr(0, equals))] =
        equals == std::string_view::npos ? "" : percent_decoded(field.substr(equals + 1));
  }
  return fields;
}

[[noreturn]] void refuse_cut_link() {
  throw Error("it was cut short; copy all of the link");
}

NewBoard soup_of_link(LinkFields& fields) {
  if (fields["soup"].empty() || fields["soup"] == "0.") refuse_cut_link();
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

NewBoard pattern_of_link(std::string_view digits, const Checkpoint& checkpoint) {
  std::string bytes = from_base64(digits);
  if (!is_gzip(bytes)) throw Error("its pattern is damaged; copy all of the link");
  LoadedPattern loaded =
      read_pattern(std::move(bytes), "its pattern", {.checkpoint = checkpoint, .is_strict = true});
  return {.world = loaded.world, .facts = {.info = std::move(loaded.info)}};
}

std::optional<CellRect> view_of_link(std::string_view text, const Topology& topology) {
  std::vector<std::int64_t> numbers;
  for (const std::string_view piece : split(text, ",")) {
    const std::optional<std::int64_t> number = parse_number<std::int64_t>(piece);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  const auto is_in_range = [](std::int64_t first, std::int64_t count) {
    return first >= -max_coordinate && first <= max_coordinate && count > 0 &&
           count - 1 <= max_coordinate - first;
  };
  if (numbers.size() != 4 || !is_in_range(numbers[0], numbers[2]) ||
      !is_in_range(numbers[1], numbers[3]))
    return std::nullopt;
  const CellRect view{numbers[0], numbers[1], numbers[2], numbers[3]};
  return view.intersected(topology.rect()).empty() ? std::nullopt : std::optional(view);
}

// The board is worth more than how it is shown, so what is wrong here is only a warning.
void read_presentation(LinkFields& fields, Link& link) {
  Presentation& shown = link.shown;
  const auto pass_over = [&](const std::string& name, std::string_view wanted) {
    if (fields.contains(name))
      link.warnings.push_back(fmt::format("the link's {} was passed over: {}", name, wanted));
  };
  const auto given = [&](const std::string& name) {
    return fields.contains(name) ? fields[name] : std::string();
  };
  shown.is_paused = given("paused") == "1";
  shown.is_following = given("follow") == "1";

  shown.view = view_of_link(given("view"), link.board.world.topology);
  if (!shown.view) pass_over("view", "it must be X,Y,WIDTH,HEIGHT of cells on the board");

  const double speed = parse_number<double>(given("speed")).value_or(0);
  if (speed > 0 && speed <= fastest_capped_speed) shown.speed = speed;
  if (given("speed") == "max") shown.speed = uncapped_speed;
  if (!shown.speed) pass_over("speed", "it must be max, or a number above 0 and up to 2^256");

  const std::uint64_t step = parse_number<std::uint64_t>(given("step")).value_or(0);
  if (step >= 1 && step <= BoardSetup::longest_step) shown.step = step;
  if (!shown.step) pass_over("step", "it must be a whole number from 1 to 2^62");

  if (const Theme* const theme = find_theme(given("theme"))) shown.theme = theme->name;
  if (shown.theme.empty()) pass_over("theme", "Petri has none of that name");

  const std::string line = caption_line(given("caption"));
  shown.caption = shortened_caption(line);
  if (shown.caption != line) {
    link.warnings.push_back(
        fmt::format("the link's caption was cut to {} characters", max_caption_characters));
  }
}

// A link of 2.0 has no ending, but some of what a cut leaves is unlike anything that 2.0 wrote.
void look_for_cut(std::string_view fragment, Link& link) {
  constexpr std::string_view cut_pause = "&paused=";
  const std::size_t last_mark = fragment.rfind('&');
  if (last_mark == std::string_view::npos) return;
  const std::string_view last = fragment.substr(last_mark);
  const std::optional<Soup> soup = link.board.world.cells.soup();
  if (cut_pause.starts_with(last)) {
    link.shown.is_paused = true;
    link.warnings.emplace_back("the link was cut short, but all of its board is here");
  } else if (last.starts_with("&soup=") && soup && soup->density() == 0) {
    link.warnings.emplace_back("the link's soup is empty, so it may have been cut short");
  }
}

Link link_of_fragment(const std::string& fragment, const EngineOptions& engine,
                      const Checkpoint& checkpoint) {
  LinkFields fields = fields_of_link(fragment);
  const bool has_version = fields.contains("v");
  if (has_version && !fields["v"].empty() && fields["v"] != link_version)
    throw Error("it is from a newer Petri");
  if (has_version && !fields.contains(std::string(link_ending.substr(1)))) refuse_cut_link();
  if (!fields.contains("pattern") && !fields.contains("soup"))
    throw Error("it holds neither a pattern nor a soup; copy all of the link");
  Link link{fields.contains("soup") ? soup_of_link(fields)
                                    : pattern_of_link(fields["pattern"], checkpoint)};
  if (const Topology& topology = link.board.world.topology; topology.is_bounded()) {
    require_memory(soup_memory_bytes(link.board.world.rule, topology, engine),
                   fmt::format("a {}x{} board", topology.size.width, topology.size.height),
                   "Petri for the desktop can use more");
  }
  read_presentation(fields, link);
  if (!has_version) look_for_cut(fragment, link);
  return link;
}

}  // namespace

std::string link_to_pattern(const World& world, const PatternInfo& info, const Presentation& shown,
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
  return link_with("pattern=" + to_base64(bytes), shown);
}

std::string link_to_soup(const Soup& soup, const Rule& rule, const Topology& topology,
                         const Presentation& shown) {
  return link_with(
      fmt::format("rule={}&seed={}&soup={}", percent_encoded(full_rule_name(rule, topology)),
                  soup.seed(), soup.density()),
      shown);
}

Link read_link(std::string_view fragment, const EngineOptions& engine,
               const Checkpoint& checkpoint) {
  Link link;
  std::optional<Failure> failure = failure_of(
      [&] { link = link_of_fragment(with_plain_marks(trimmed(fragment)), engine, checkpoint); });
  if (!failure) return link;
  failure->message.insert(0, "the link was not opened: ");
  failure->raise();
}

bool starts_like_link(std::string_view text) {
  constexpr std::array names{"v",    "pattern", "rule",  "seed", "soup",  "caption",
                             "view", "follow",  "speed", "step", "theme", "paused"};
  const std::string start = percent_decoded(text.substr(0, 12));
  return std::ranges::any_of(
      names, [&](const char* name) { return start.starts_with(fmt::format("{}=", name)); });
}

}  // namespace petri
