#include "formats/read/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/os/memory.h"
#include "base/text.h"
#include "formats/text_encoding.h"
#include "life/edit.h"
#include "life/pattern_ops.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

// Xlife's named blocks, and its lines that include them, would put cells in the wrong places.
bool is_xlife_directive(std::string_view line, bool has_end_of_block) {
  const std::string_view tag = take_word(line);
  if ((tag != "#B" && tag != "#I") || take_word(line).empty()) return false;
  if (tag == "#B") return line.empty() && has_end_of_block;
  return line.empty() || (take_integer(line) && take_integer(line));
}

bool is_heading(std::string_view line) {
  return take_prefix(line, "!name:") || take_prefix(line, "#life");
}

std::string cells_were(const BigCount& count) {
  return count == 1 ? "1 cell was" : format_count(count) + " cells were";
}

}  // namespace

Reading::Reading(std::string_view text, std::string_view name, const PatternPlace& place,
                 const ReadOptions& options)
    : text_(text), name_(name), place_(place), options_(options), reported_(text.data()) {
  if (options.rule) result_.world.rule = *options.rule;
  states_ = result_.world.rule.states();
  if (place.doubt != nullptr)
    warn_of_omission(place.doubt, "this line was not taken as part of the pattern");
  result_.format = place.format;
  pass_over({text.data(), place.comments});
  Lines before({place.comments, place.start});
  while (const auto line = before.next()) {
    if (!line->is_comment()) pass_over(line->text);
  }
}

const char* Reading::line_start(const char* at) const {
  while (at != text_.data() && at[-1] != '\n') --at;
  return at;
}

std::string Reading::located(const char* at, std::string_view cause) const {
  const char* const start = line_start(at);
  const auto line = 1 + std::count(text_.data(), start, '\n');
  const auto column = 1 + (at - start) - std::count_if(start, at, continues_utf8_character);
  return fmt::format("{}:{}:{}: {}", name_, line, column, cause);
}

void Reading::fail(const char* at, std::string_view cause) const {
  throw Error(one_line(located(at, cause)));
}

void Reading::fail_unexpected(const char* at, std::string_view context) const {
  if (at == end_of(text_) || *at == '\n') fail(at, fmt::format("the line ends early {}", context));
  const char* const end = std::find_if_not(at + 1, end_of(text_), continues_utf8_character);
  fail(at, fmt::format("unexpected '{}' {}", std::string_view(at, end), context));
}

void Reading::fail_out_of_range(const char* at) const {
  fail(at, "this lies outside the coordinate range of about ±2^62");
}

void Reading::fail_state(const char* at, std::int64_t state) const {
  const std::string_view way_out =
      result_.names_rule ? "check the rule" : "the file names no rule, so add one";
  fail(at, fmt::format("a cell has state {}, but the rule has only states 0 to {}; {}", state,
                       states_ - 1, way_out));
}

void Reading::warn(const char* at, std::string_view cause) {
  result_.warnings.push_back(located(at, cause));
}

void Reading::warn(std::string_view cause) {
  result_.warnings.push_back(fmt::format("{}: {}", name_, cause));
}

void Reading::warn_of_omission(const char* at, std::string_view cause) {
  result_.warn_of_omission(located(at, cause));
}

void Reading::pass_over(std::string_view text) {
  Lines lines(text);
  while (!result_.omission) {
    const auto line = lines.next();
    if (!line) return;
    if (!line->text.empty())
      result_.omission = located(line->text.data(), "this text is not part of the pattern");
  }
}

void Reading::for_each_leading_comment(const std::function<void(const Line&)>& take) const {
  Lines lines({place_.comments, place_.line});
  bool after_comment = false;
  while (const auto line = lines.next()) {
    after_comment = line->is_comment() || (after_comment && line->text.empty());
    if (after_comment) take(*line);
  }
}

void Reading::for_each_line(std::string_view expected,
                            const std::function<void(const Line&)>& take_line,
                            const CharacterSet& cell_marks,
                            const std::function<bool(const Line&)>& is_folded) {
  const bool has_end_of_block = text_.find("#E") != std::string_view::npos;
  const auto take = [&](const Line& line) {
    if (line.text.starts_with('#') && is_xlife_directive(line.text, has_end_of_block)) {
      fail(line.text.data(),
           "Xlife's blocks (#B) and includes (#I) are not supported; save the pattern as RLE");
    }
    take_line(line);
  };
  for_each_leading_comment(take);
  Lines lines(text_from(place_.line));
  const char* prose = nullptr;
  const char* second_heading = nullptr;
  bool has_cells = false;
  bool is_joined = false;
  while (const auto line = lines.next()) {
    reach(line->start);
    const std::string_view text = line->text;
    const bool is_first = line->start <= place_.start;
    if (!is_first && (line->fence_before || is_rle_header(text))) {
      look_for_another_pattern(line->start);
      pass_over(text_from(line->start));
      break;
    }
    const bool is_cells = !text.starts_with('!') && place_.format->resembles_cells(text);
    if (prose != nullptr && is_cells) fail(prose, fmt::format("expected {}", expected));
    if (prose == nullptr && !is_first && !is_cells && !text.empty() && !line->is_comment() &&
        !(is_folded && is_folded(*line))) {
      prose = text.data();
    }
    if (prose == nullptr) take(*line);
    if (has_cells && second_heading == nullptr && is_heading(text)) second_heading = text.data();
    has_cells |= is_cells && !line->is_comment();
    is_joined |= is_cells && second_heading != nullptr && !line->is_comment();
    if (!is_cells || line->is_comment()) continue;
    while (const auto more = lines.next_of_only(cell_marks)) {
      reach(more->start);
      take_line(*more);
    }
  }
  if (is_joined)
    warn_of_omission(second_heading, "a second pattern seems to start here; both were read as one");
  if (prose != nullptr)
    warn_of_omission(prose, "the text from here on was not taken as part of the pattern");
}

const char* Reading::look_for_another_pattern(const char* at) {
  const auto other = find_pattern(text_from(at), options_.checkpoint);
  if (!other || *other->start == '!' || other->format == &apgcode_format) return nullptr;
  warn_of_omission(other->start,
                   "more cells seem to follow the end of the pattern; they were not read");
  return other->start;
}

std::optional<std::ptrdiff_t> Reading::margin_of_spaced_picture() {
  std::optional<std::ptrdiff_t> margin;
  bool spaces_matter = false;
  Lines lines(text_from(place_.line));
  while (const auto line = lines.next()) {
    if (line->text.empty() || line->is_comment()) continue;
    if (!resembles_picture(line->text)) break;
    if (line->text.find('.') != std::string_view::npos) return std::nullopt;
    const std::ptrdiff_t indent = line->text.data() - line->start;
    spaces_matter |= indent != margin.value_or(indent) || std::ranges::any_of(line->text, is_blank);
    margin = std::min(indent, margin.value_or(indent));
  }
  if (!spaces_matter) return std::nullopt;
  warn(place_.start, "the rows have no dots, so spaces were read as dead cells");
  return margin;
}

void Reading::set_rule(std::string_view spelling) {
  const std::size_t colon = spelling.find(':');
  const std::string_view name = trimmed(spelling.substr(0, colon));
  set_rule(spelling.data(),
           [&] { return options_.rules.find(name, options_.rule ? nullptr : &result_.warnings); });
  if (colon == std::string_view::npos) return;
  try {
    set_topology(Topology::parse(spelling.substr(colon + 1)));
  } catch (const Error& error) {
    fail(spelling.data(), error.what());
  }
}

void Reading::set_rule(const char* at, const std::function<Rule()>& find) {
  try {
    result_.world.rule = find();
    states_ = result_.world.rule.states();
  } catch (const Error& error) {
    if (!options_.rule) fail(at, error.what());
  }
  result_.names_rule = true;
}

void Reading::set_generation(std::string_view digits) {
  std::string plain(digits);
  std::erase(plain, ',');
  const auto generation = BigCount::parse(plain, max_generation_digits);
  if (!generation) {
    fail(digits.data(), fmt::format("the generation must be a whole number from 0 up, of at most "
                                    "{} digits",
                                    max_generation_digits));
  }
  result_.world.generation = *generation;
}

void Reading::add_comment(std::string_view text) {
  if (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  spend_memory(text.size() + 2 * sizeof(std::string));
  result_.info.comments.emplace_back(text);
}

void Reading::add_tagged_comment(std::string_view line) {
  std::string_view rest = line;
  const std::string tag = lower_case(take_word(rest));
  PatternInfo& info = result_.info;
  if (tag == "#n" || tag == "#o") {
    std::string& field = tag == "#n" ? info.name : info.author;
    if (field.empty()) {
      field = trimmed(rest);
      return;
    }
    if (!rest.empty()) add_comment(rest);
  } else if (tag == "#c" || tag == "#d" || line.starts_with("#C") || line.starts_with("#D")) {
    add_comment(line.substr(2));
  } else {
    add_comment(line.substr(1));
  }
}

void Reading::add_labelled_comment(std::string_view text) {
  std::string_view rest = text;
  PatternInfo& info = result_.info;
  if (info.name.empty() && take_prefix(rest, "name:")) {
    info.name = trimmed(rest);
  } else if (info.author.empty() && take_prefix(rest, "author:")) {
    info.author = trimmed(rest);
  } else {
    add_comment(text);
  }
}

void Reading::report_progress(const char* at) {
  reported_ = at;
  options_.checkpoint.throw_if_stopped(static_cast<double>(at - text_.data()) /
                                       static_cast<double>(text_.size()));
}

void Reading::spend_memory(std::size_t bytes) {
  spent_bytes_ += bytes;
  if (spent_bytes_ <= cleared_bytes_) return;
  report_progress(reported_);
  constexpr std::uint64_t step_bytes = 16 << 20;
  cleared_bytes_ = spent_bytes_ + step_bytes;
  const std::uint64_t free_bytes = available_memory_bytes();
  if (free_bytes >= 2 * step_bytes + bytes) return;
  throw MemoryError(
      fmt::format("{}: the pattern does not fit in memory; {} is in use and {} is free", name_,
                  format_bytes(static_cast<double>(resident_memory_bytes())),
                  format_bytes(static_cast<double>(free_bytes))));
}

void Reading::spend_memory_on_block(bool has_states) {
  constexpr std::size_t tree_bytes = 256;
  spend_memory(sizeof(Block) + tree_bytes + (has_states ? Block::side * Block::side : 0));
}

std::string remove_marks(World& world) {
  const Rule marked = std::exchange(world.rule, without_marks(world.rule));
  const bool loses_boundaries = has_boundaries(world.cells, marked);
  world.cells = counted_cells(world.cells, marked);
  return fmt::format(
      "{} is opened as {}: odd states are alive, and marks {}", marked.name(), world.rule.name(),
      loses_boundaries ? "and boundaries are lost, which may change what happens" : "are left out");
}

void use_chosen_rule(LoadedPattern& loaded, const ReadOptions& options, std::string_view name) {
  World& world = loaded.world;
  if (!options.rule) return;
  Rule rule = *options.rule;
  if (world.rule.has_marks() && !rule.has_marks()) {
    if (options.keeps_marks && rule.states() == 2) {
      rule = with_marks(rule, world.rule.marks());
    } else {
      if (rule.states() == 2) world.rule = with_marks(rule, world.rule.marks());
      loaded.warn_of_omission(one_line(fmt::format("{}: {}", name, remove_marks(world))));
    }
  }
  const BigCount before = world.cells.population();
  world.cells = carried_over(world.cells, std::exchange(world.rule, rule), rule);
  if (world.cells.population() == before) return;
  loaded.warn_of_omission(
      one_line(fmt::format("{}: {} in a state that {} lacks, and left out", name,
                           cells_were(before - world.cells.population()), rule.name())));
}

LoadedPattern Reading::finish(Pattern cells) {
  World& world = result_.world;
  world.cells = cells;
  use_chosen_rule(result_, options_, name_);
  if (!world.topology.rect().contains(world.cells.bounds())) {
    const auto side = [](std::int64_t cells_long) {
      return cells_long == 0 ? "∞" : std::to_string(cells_long);
    };
    cells = std::exchange(world.cells, cropped(world.cells, world.topology.rect()));
    result_.warn_of_omission(
        fmt::format("{}: {} outside the file's own {}x{} board, and left out", name_,
                    cells_were(cells.population() - world.cells.population()),
                    side(world.topology.size.width), side(world.topology.size.height)));
  }
  return std::move(result_);
}

}  // namespace petri
