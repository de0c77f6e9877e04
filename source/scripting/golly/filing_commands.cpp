#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/pattern_file.h"
#include "scripting/golly/cell_arrays.h"
#include "scripting/golly/commands.h"
#include "scripting/lua/interpreter.h"
#include "session/board_loading.h"

namespace petri {
namespace {

using PathUse = ScriptFiles::Use;

std::string with_separator(const std::string& folder) {
  return (as_path(folder).make_preferred() / "").string();
}

void say_all(LuaScript& script, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) script.say(warning, true);
}

LoadedPattern load_for(LuaScript& script, const std::string& path) {
  LoadedPattern loaded =
      load_whole_pattern(path, {.checkpoint = script.checkpoint, .rules = script.request.rules});
  say_all(script, loaded.warnings);
  return loaded;
}

void begin_board(LuaScript& script, const NewBoard& board, const std::string& name) {
  script.board().replace(board);
  Layer& layer = script.layer();
  if (!name.empty()) layer.rename(name);
  layer.selection.reset();
  layer.step = {};
  layer.colours.clear();
  script.view() = LayerView::of(board.bounds(), script.request.view_px);
}

int new_board(LuaScript& script, Call& call) {
  begin_board(script, {{script.board().rule(), script.board().topology()}}, call.text(1, ""));
  return 0;
}

// A file that a script may replace at will is no home for the player's work.
void note_file(LuaScript& script, const std::string& path) {
  if (!script.files.is_scratch(path)) script.board().note_in_file(path);
}

void run_other_script(LuaScript& script, const std::string& path) {
  const std::string own_folder = script.files.script_folder();
  script.files.set_script_folder(as_path(path).parent_path().string());
  const std::optional<Failure> failure = failure_of([&] { run_lua(script, path); });
  script.files.set_script_folder(own_folder);
  if (failure) failure->raise();
}

bool is_for_reading(const std::string& path) {
  const std::string extension = lower_case(as_path(path).extension().string());
  return extension == ".htm" || extension == ".html" || extension == ".doc" ||
         lower_case(as_path(path).filename().string()).find("readme") != std::string::npos;
}

int open_any_file(LuaScript& script, Call& call) {
  const std::string path = script.files.resolve(call.text(1), PathUse::Read);
  const std::string name = as_path(path).filename().string();
  if (is_script_path(path)) {
    run_other_script(script, path);
  } else if (lower_case(name).ends_with(".py")) {
    script.say(name + ": Petri does not run Python scripts", true);
  } else if (is_for_reading(path)) {
    script.say(name + ": Petri does not show pages of text");
  } else {
    const LoadedPattern loaded = load_for(script, path);
    begin_board(script, {loaded.recipe(), {loaded.info}}, name);
    note_file(script, path);
  }
  return 0;
}

// Golly's formats are chosen by an argument, and Petri's by the file's name.
void write_as(LuaScript& script, const std::string& path, const std::string& extension,
              const BoardSource& board, const PatternInfo& info) {
  if (lower_case(path).ends_with(extension))
    return say_all(script, save_pattern(path, board, info, script.checkpoint));
  const std::string draft = script.files.temporary_folder() + "/petri-draft" + extension;
  save_pattern(draft, board, info, script.checkpoint);
  write_file(path, read_file(draft, std::numeric_limits<std::uint64_t>::max()));
}

int save_board(LuaScript& script, Call& call) {
  const std::string path = script.files.resolve(call.text(1), PathUse::Write);
  const std::string format = lower_case(call.text(2));
  if (format != "rle" && format != "rle.gz" && format != "mc" && format != "mc.gz")
    call.refuse(2, "'rle', 'rle.gz', 'mc' or 'mc.gz'");
  BoardSource source(script.board().engine());
  source.set_generation(script.board().generation());
  write_as(script, path, "." + format, source, script.board().facts().info);
  note_file(script, path);
  return 0;
}

int store_cells(LuaScript& script, Call& call) {
  const Rule& rule = script.board().rule();
  const World world{.rule = rule, .cells = CellArray(call, 1).pattern_for(rule, Topology::plane())};
  write_as(script, script.files.resolve(call.text(2), PathUse::Write), ".rle", world, {});
  return 0;
}

int load_cells(LuaScript& script, Call& call) {
  const World world = load_for(script, script.files.resolve(call.text(1), PathUse::Read)).world;
  return give_cells(call, world.cells.moved_to({}), world.rule.states() > 2);
}

int ask_for_path(LuaScript& script, Call& call, ScriptQuestion::Kind kind, PathUse use) {
  const std::string given = call.text(3, "");
  const std::string folder = full_path(given.empty() ? "." : given, script.files.script_folder());
  const std::optional<std::string> path =
      script.ask({.kind = kind,
                  .title = call.text(1, ""),
                  .initial = with_separator(folder) + call.text(4, "")});
  if (!path || path->empty()) return call.give("");
  script.files.allow(*path, use);
  return call.give(kind == ScriptQuestion::Kind::Folder ? with_separator(*path) : *path);
}

int ask_to_open(LuaScript& script, Call& call) {
  using enum ScriptQuestion::Kind;
  if (call.text(2, "") == "dir") return ask_for_path(script, call, Folder, PathUse::Read);
  return call.flag(5, true) ? ask_for_path(script, call, FileToOpen, PathUse::Read)
                            : ask_for_path(script, call, FileToSave, PathUse::Write);
}

int get_folder(LuaScript& script, Call& call) {
  const std::string name = call.text(1);
  ScriptFiles& files = script.files;
  const auto give = [&](const std::string& folder) { return call.give(with_separator(folder)); };
  if (const auto set = script.named_folders.find(name); set != script.named_folders.end())
    return give(set->second);
  if (name == "app" || name == "files")
    return give(files.golly_folder().empty() ? files.script_folder() : files.golly_folder());
  if (name == "temp") return give(files.temporary_folder());
  if (name != "data" && name != "download" && name != "rules")
    call.refuse(1, "'app', 'data', 'temp', 'rules', 'files' or 'download'");
  const std::string& data = files.data_folder();
  return give(name == "rules" ? files.rules_folder() : data);
}

int set_folder(LuaScript& script, Call& call) {
  const std::string name = call.text(1);
  if (name != "rules" && name != "files" && name != "download")
    call.refuse(1, "'rules', 'files' or 'download'");
  const std::string folder = name == "rules"
                                 ? script.files.resolve(call.text(2), PathUse::Read)
                                 : full_path(call.text(2), script.files.script_folder());
  std::vector<std::string>& searched = script.request.rules.folders;
  if (name == "rules" && std::ranges::count(searched, folder) == 0) searched.push_back(folder);
  script.named_folders[name] = folder;
  return 0;
}

int list_files(LuaScript& script, Call& call) {
  std::error_code failure;
  const std::filesystem::directory_iterator entries(
      as_path(script.files.resolve(call.text(1), PathUse::Read)), failure);
  if (failure) return call.give(nullptr);
  std::vector<std::pair<bool, std::string>> names;
  for (const std::filesystem::directory_entry& entry : entries)
    names.emplace_back(entry.is_directory(failure), entry.path().filename().string());
  std::sort(names.begin(), names.end());
  call.begin_array(static_cast<double>(names.size()));
  for (const auto& [is_folder, name] : names) call.append(is_folder ? with_separator(name) : name);
  return 1;
}

int get_comments(LuaScript& script, Call& call) {
  const PatternInfo& info = script.board().facts().info;
  std::string text;
  if (!info.name.empty()) text += fmt::format("#N {}\n", info.name);
  if (!info.author.empty()) text += fmt::format("#O {}\n", info.author);
  for (const std::string& line : info.comments) text += fmt::format("#C {}\n", line);
  return call.give(text);
}

// The player has picked that file by opening it.
int get_board_path(LuaScript& script, Call& call) {
  const std::string& path = script.board().facts().path;
  if (path.empty()) return call.give("");
  script.files.allow(full_path(path), PathUse::Read);
  return call.give(full_path(path));
}

constexpr ScriptCommand filing_command_list[]{
    {"g.new", new_board},
    {"g.open", open_any_file},
    {"g.save", save_board},
    {"g.store", store_cells},
    {"g.load", load_cells},
    {"g.opendialog", ask_to_open},
    {"g.savedialog",
     [](LuaScript& script, Call& call) {
       return ask_for_path(script, call, ScriptQuestion::Kind::FileToSave, PathUse::Write);
     }},
    {"g.getdir", get_folder},
    {"g.setdir", set_folder},
    {"g.getfiles", list_files},
    {"g.getinfo", get_comments},
    {"g.getpath", get_board_path},
};

}  // namespace

std::span<const ScriptCommand> golly_filing_commands() {
  return filing_command_list;
}

}  // namespace petri
