#include "cli/arguments.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <set>

#include "base/cpu.h"
#include "base/version.h"
#include "cli/flags.h"

namespace petri {
namespace {

constexpr std::string_view help_page = R"(Petri plays Conway's Game of Life.

Usage:
{}  petri --help | --version

FILE is RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, an apgcode or a
.petri snapshot, gzipped or not. It opens on its own board, or else on the
unbounded plane.
{}
Examples:
  petri --fullscreen --cell-size 1 --random 0.37 --speed max
  petri run --size 4096x4096 --random 0.37 --seed 7 --gens 1000
  petri run gun.rle --gens 300 -o gun.gif
  petri run --scene comets --seconds 30 -o clip.mp4
  petri stress --fill 80 --seconds 600
  petri script tile.lua gun.rle --select 0,0,400,300 -o tiled.rle

Exit status: 0 done, 1 bad input or failure, 2 bad usage, 130 interrupted.
)";

// The group of what only the usage lines show.
const char* const unlisted = "unlisted";

// One page for the whole program, no wider than 80 columns and alike in every version of CLI11.
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_help(const CLI::App* program, std::string, CLI::AppFormatMode) const override {
    std::string usage;
    std::string flags;
    std::set<std::string> shown{unlisted};
    for (const CLI::App* command : program->get_subcommands({})) {
      usage += command->get_description();
      for (const std::string& group : command->get_groups()) {
        if (!shown.insert(group).second) continue;
        flags += make_group(group, false, command->get_options([&](const CLI::Option* option) {
          return option->get_group() == group;
        }));
      }
    }
    return fmt::format(help_page, usage, flags);
  }

  std::string make_option(const CLI::Option* option, bool) const override {
    std::string form = option->get_name() + " " + option->get_type_name();
    for (const std::string& letter : option->get_snames()) form.insert(0, "-" + letter + ", ");
    return fmt::format("  {:<23}{}\n", form, option->get_description());
  }
};

std::string version_text() {
  return fmt::format("petri {} ({})\n", program_version(), instruction_set_name());
}

CLI::Validator reader_of(const Flag& flag) {
  const auto read = [&flag](const std::string& value) -> std::string {
    if (flag.value_name.empty() && value != "true") return "takes no value";
    try {
      flag.set(value);
      return {};
    } catch (const Error& error) {
      return error.what();
    }
  };
  CLI::Validator reader(read, {});
  // Only the last value of a flag that is given twice is read.
  if (!flag.value_name.empty() && !flag.repeats) reader.application_index(0);
  return reader;
}

void declare(CLI::App& program, const Subcommand& subcommand) {
  CLI::App& command = *program.add_subcommand(
      subcommand.name, fmt::format("  petri {:<39}{}\n", subcommand.usage, subcommand.purpose));
  command.allow_extras(subcommand.add_file != nullptr);
  command.set_help_flag("-h,--help")->group(unlisted);
  command.set_version_flag("--version", version_text)->group(unlisted);
  for (const Flag& flag : subcommand.flags) {
    CLI::Option& option =
        flag.value_name.empty() ? *command.add_flag(flag.names) : *command.add_option(flag.names);
    option.description(flag.help)->type_name(flag.value_name);
    (flag.repeats ? option.take_all() : option.take_last())->check(reader_of(flag));
    option.group(flag.group.empty() ? "Options for " + subcommand.name : flag.group);
    if (option.get_positional()) option.group(unlisted);
  }
}

// CLI11 takes a word such as -5 for the FILE, which a dash may start only after "--".
// Throws UsageError for a word that is neither a flag nor a FILE.
std::vector<std::string> files_given(const CLI::App& command, const Subcommand& subcommand) {
  std::vector<std::string> words = command.get_option("FILE")->results();
  const bool has_file = !words.empty();
  for (const std::string& word : command.remaining()) words.push_back(word);
  const auto flags_end = std::find(words.begin(), words.end(), "--");
  for (auto word = words.begin(); word != flags_end; ++word) {
    if (word->size() < 2 || word->front() != '-') continue;
    if (has_file && word == words.begin() && flags_end != words.end()) continue;
    throw UsageError(
        fmt::format("'{}' is not an option for {}; see petri --help", *word, command.get_name()));
  }
  if (flags_end != words.end()) words.erase(flags_end);
  if (words.size() < 2 || subcommand.add_file) return words;
  throw UsageError(fmt::format("expected one FILE, not both '{}' and '{}'; see petri --help",
                               words[0], words[1]));
}

UsageError lacking_value(std::string_view flag, const CLI::Option& option) {
  return UsageError(fmt::format("{} needs a value: {} {} ({})", flag, option.get_name(),
                                option.get_type_name(), option.get_description()));
}

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& words) {
  const std::vector<Subcommand> all = subcommands();
  CLI::App program;
  program.allow_windows_style_options(false);  // There too, a path may start with a slash.
  program.formatter(std::make_shared<HelpFormatter>());
  for (const Subcommand& subcommand : all) declare(program, subcommand);

  // Only the first word names a subcommand; anywhere else "run" is a file. So the subcommand is
  // given the other words itself, last first as CLI11 takes them.
  const auto named = std::find_if(all.begin() + 1, all.end(), [&](const Subcommand& subcommand) {
    return !words.empty() && words.front() == subcommand.name;
  });
  const Subcommand& chosen = named == all.end() ? all.front() : *named;
  CLI::App& command = *program.get_subcommand(chosen.name);
  try {
    command.parse(
        std::vector<std::string>(words.rbegin(), words.rend() - (named == all.end() ? 0 : 1)));
  } catch (const CLI::ArgumentMismatch& error) {
    // A flag takes the next word whatever it is, so only the last can lack its value.
    const std::string name = words.back().substr(0, words.back().find('='));
    const CLI::Option* option = command.get_option_no_throw(name);
    throw option == nullptr ? UsageError(error.what()) : lacking_value(name, *option);
  } catch (const CLI::ParseError& error) {
    // These two win over any mistake.
    if (command.count("--help") > 0) return TextToPrint{program.help()};
    if (command.count("--version") > 0) return TextToPrint{version_text()};
    files_given(command, chosen);
    throw UsageError(error.what());
  }
  const std::vector<std::string> files = files_given(command, chosen);
  try {
    for (std::size_t at = 1; at < files.size(); ++at) chosen.add_file(files[at]);
  } catch (const Error& error) {
    throw UsageError(fmt::format("FILE: {}", error.what()));
  }
  return chosen.arguments();
}

}  // namespace petri
