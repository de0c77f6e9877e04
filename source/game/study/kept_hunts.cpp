#include "game/study/kept_hunts.h"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <zlib.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <sstream>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/paths.h"
#include "formats/pattern_file.h"
#include "life/edit.h"
#include "life/rules/rule_file.h"
#include "storage/folder_lock.h"

namespace petri {
namespace {

constexpr std::int64_t hunt_file_version = 1;

std::string short_hash(const std::string& text) {
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const unsigned char*>(text.data()), text.size()));
}

// How the names of a rule's files begin, so that the others need not be read.
std::string prefix_of_hunts(const Rule& rule) {
  return short_hash(rule.name() + (rule.file() != nullptr ? rule.file()->text : "")) + "-";
}

// TOML's integers are signed.
std::int64_t stored_count(std::uint64_t count) {
  return static_cast<std::int64_t>(count);
}

template <typename Value>
Value hunt_field(const toml::table& table, std::string_view name) {
  if (const std::optional<Value> value = table[name].value<Value>()) return *value;
  throw Error(fmt::format("'{}' is missing", name));
}

std::uint64_t hunt_count(const toml::table& table, std::string_view name) {
  return static_cast<std::uint64_t>(hunt_field<std::int64_t>(table, name));
}

const toml::array& hunt_list(const toml::table& table, std::string_view name) {
  if (const toml::array* const list = table[name].as_array()) return *list;
  throw Error(fmt::format("'{}' is missing", name));
}

toml::array stored_entries(const std::vector<CensusEntry>& entries, const Rule& rule) {
  // Under the hunt's own rule, each example would repeat that rule's file.
  const Rule any_rule = rule.states() == 2 ? Rule() : Rule::parse("//256");
  toml::array list;
  for (const CensusEntry& entry : entries) {
    toml::table table{
        {"code", entry.code},
        {"description", entry.description},
        {"count", stored_count(entry.count)},
        {"period", stored_count(entry.period)},
        {"dx", entry.displacement.x},
        {"dy", entry.displacement.y},
        {"soup", stored_count(entry.soup)},
        {"generation", stored_count(entry.generation)},
        {"cells", write_pattern(rle_format, {.rule = any_rule, .cells = entry.example}).text}};
    if (entry.apgcode) table.insert("apgcode", *entry.apgcode);
    if (entry.name) table.insert("name", *entry.name);
    list.push_back(std::move(table));
  }
  return list;
}

std::vector<CensusEntry> entries_in(const toml::array& list, const Rule& rule) {
  std::vector<CensusEntry> entries;
  for (const toml::node& item : list) {
    if (!item.is_table()) throw Error("a find is no table");
    const toml::table& table = *item.as_table();
    const Pattern cells =
        read_pattern(hunt_field<std::string>(table, "cells"), "a find").world.cells;
    entries.push_back({.code = hunt_field<std::string>(table, "code"),
                       .apgcode = table["apgcode"].value<std::string>(),
                       .name = table["name"].value<std::string>(),
                       .description = hunt_field<std::string>(table, "description"),
                       .count = hunt_count(table, "count"),
                       .period = hunt_count(table, "period"),
                       .displacement = {hunt_field<std::int64_t>(table, "dx"),
                                        hunt_field<std::int64_t>(table, "dy")},
                       .example = fitted_to_rule(cells, rule),
                       .soup = hunt_count(table, "soup"),
                       .generation = hunt_count(table, "generation")});
  }
  return entries;
}

std::string text_of_hunt(const HuntResults& results) {
  toml::array unsettled_soups;
  for (const std::uint64_t soup : results.census.unsettled_soups)
    unsettled_soups.push_back(stored_count(soup));
  toml::table table{{"version", hunt_file_version},
                    {"rule", results.rule.name()},
                    {"symmetry", results.style.symmetry.name},
                    {"width", results.style.size.width},
                    {"height", results.style.size.height},
                    {"density", results.style.density},
                    {"seed", stored_count(results.seed)},
                    {"soups", stored_count(results.soups)},
                    {"seconds", results.seconds},
                    {"unsettled", stored_count(results.census.unsettled)},
                    {"unsettled_soups", std::move(unsettled_soups)},
                    {"last_identified", stored_count(results.last_identified)},
                    {"objects", stored_entries(results.census.objects, results.rule)},
                    {"identified", stored_entries(results.identified, results.rule)}};
  if (results.rule.file() != nullptr) table.insert("rule_file", results.rule.file()->text);
  if (results.explosion) table.insert("explosion", *results.explosion);
  std::ostringstream text;
  text << table << '\n';
  return text.str();
}

KeptHunt summary_of_hunt(const toml::table& table, const std::string& path) {
  if (hunt_field<std::int64_t>(table, "version") != hunt_file_version)
    throw Error("a later version of Petri wrote it");
  const std::optional<std::string> rule_file = table["rule_file"].value<std::string>();
  const std::optional<Rule> own_rule =
      rule_file ? parse_rule_file({*rule_file, "its rule"}) : std::nullopt;
  const auto side = [&](std::string_view name) {
    return std::clamp<std::int64_t>(hunt_field<std::int64_t>(table, name), 1, SoupStyle::max_side);
  };
  return {path,
          own_rule ? *own_rule : Rule::parse(hunt_field<std::string>(table, "rule")),
          {SoupSymmetry::named(hunt_field<std::string>(table, "symmetry")),
           {side("width"), side("height")},
           hunt_field<double>(table, "density")},
          hunt_count(table, "soups"),
          hunt_list(table, "objects").size() + hunt_list(table, "identified").size()};
}

HuntResults whole_of_hunt(const toml::table& table, const std::string& path) {
  const KeptHunt summary = summary_of_hunt(table, path);
  HuntResults results{.rule = summary.rule,
                      .style = summary.style,
                      .seed = hunt_count(table, "seed"),
                      .soups = summary.soups,
                      .seconds = hunt_field<double>(table, "seconds"),
                      .census = {.objects = entries_in(hunt_list(table, "objects"), summary.rule),
                                 .unsettled = hunt_count(table, "unsettled")},
                      .explosion = table["explosion"].value<std::string>(),
                      .identified = entries_in(hunt_list(table, "identified"), summary.rule),
                      .last_identified = hunt_count(table, "last_identified")};
  for (const toml::node& soup : hunt_list(table, "unsettled_soups"))
    results.census.unsettled_soups.push_back(soup.value_or(std::int64_t{0}));
  return results;
}

template <typename Result>
Result read_hunt_file(const std::string& path,
                      Result (*part_of)(const toml::table&, const std::string& path)) {
  constexpr std::uint64_t max_bytes = 1 << 30;
  const std::string text = read_file(path, max_bytes);
  try {
    return part_of(toml::parse(text), path);
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("{}: this hunt cannot be read: {}", path, error.what()));
  }
}

}  // namespace

std::vector<KeptHunt> KeptHunts::list(const std::optional<Rule>& rule,
                                      std::vector<std::string>& warnings) const {
  if (state_folder_.empty()) return {};
  const std::string prefix = rule ? prefix_of_hunts(*rule) : "";
  std::vector<std::pair<std::filesystem::file_time_type, std::string>> files;
  std::error_code unknown;
  for (const auto& entry : std::filesystem::directory_iterator(as_path(folder()), unknown)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(prefix) && name.ends_with(".toml"))
      files.emplace_back(entry.last_write_time(unknown), fmt::format("{}/{}", folder(), name));
  }
  std::ranges::sort(files, std::greater());
  std::vector<KeptHunt> hunts;
  for (const auto& file : files) {
    const std::optional<Failure> failure = failure_of([&] {
      KeptHunt hunt = read_hunt_file(file.second, summary_of_hunt);
      if (!rule || hunt.rule == *rule) hunts.push_back(std::move(hunt));
    });
    if (failure) warnings.push_back(failure->message);
  }
  return hunts;
}

HuntResults KeptHunts::read(const std::string& path) {
  return read_hunt_file(path, whole_of_hunt);
}

void KeptHunts::write(const HuntResults& results) const {
  if (state_folder_.empty()) return;
  const std::string path = fmt::format("{}/{}{}-{}.toml", folder(), prefix_of_hunts(results.rule),
                                       short_hash(results.style.text()), results.seed);
  const std::string text = text_of_hunt(results);
  const FolderLock turn(folder());
  std::uint64_t soups_there = 0;
  failure_of([&] { soups_there = read_hunt_file(path, summary_of_hunt).soups; });
  if (soups_there <= results.soups) write_file(path, text);
}

}  // namespace petri
