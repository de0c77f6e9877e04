#include "game/opening.h"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "game/modes/starts.h"

namespace petri {
namespace {

std::string opening_hint(const Keymap& keymap, const HostTraits& traits, bool pans) {
  if (traits.is_for_thumbs)
    return pans ? "One finger pans, two zoom" : "One finger draws, two pan and zoom";
  std::string hint = pans ? "Drag to pan" : "Drag to draw";
  for (const auto& [name, effect] : {std::pair{"play.toggle", "plays or pauses"},
                                     {"board.clear", "clears"},
                                     {"help.keys", "shows the keys"}}) {
    const std::vector<KeyChord> keys = keymap.keys_of(*find_command(name));
    if (!keys.empty()) hint += fmt::format("  ·  {} {}", keys.front().name(), effect);
  }
  return hint;
}

// True the first time only. If that cannot be remembered, it never is.
bool is_first_visit(const std::string& state_folder) {
  const std::string mark = state_folder + "/tour-offered";
  std::error_code unknown;
  return !std::filesystem::exists(as_path(mark), unknown) &&
         !failure_of([&] { write_file(mark, ""); });
}

void greet(const OpeningParts& parts, bool is_plain_start, bool was_restored) {
  const ProgramParts& program = parts.program;
  const Workspace& workspace = parts.workspace;
  Message hint{.kind = Message::Kind::Hint,
               .text = opening_hint(program.preferences.keymap(), program.host.traits(),
                                    program.toolbox.tool() == Tool::Hand),
               .holds = [&workspace] { return workspace.current().mode() == BoardMode::None; },
               .outlasts_board = true};
  if (is_plain_start && is_first_visit(program.options.folders.state))
    hint.offers = {{"Take the tour", "help.tour"}};
  program.messages.show(std::move(hint));
  if (!was_restored) return;
  program.messages.show({.text = "Back where you left off", .holds = [&workspace] {
                           return workspace.current().frame().edit_count == 0;
                         }});
}

BoardStart first_start(const OpeningParts& parts, GameOptions& options) {
  if (options.board) {
    if (const std::optional<Soup> soup = options.board->world.cells.soup();
        soup && soup->density() > 0)
      parts.program.choices.density = soup->density();
    return {*std::exchange(options.board, std::nullopt),
            options.setup.value_or(parts.workspace.usual_setup())};
  }
  if (options.scene != nullptr || options.ambient) {
    const Scene& scene =
        options.scene != nullptr ? *options.scene : lively_scene(options.fresh_seed());
    return parts.scenes.start_of(scene,
                                 options.scene_seed ? *options.scene_seed : options.fresh_seed());
  }
  const BoardSetup setup = parts.workspace.usual_setup();
  const CellSize size = cells_in(options.area, setup.cell_size_px);
  return {{.world = {.topology = Topology::torus(size), .cells = opening_scene(size)},
           .facts = {.fits_window = true}},
          setup};
}

}  // namespace

void open_first_boards(const OpeningParts& parts, GameOptions& options,
                       const Checkpoint& checkpoint) {
  const bool follows_link = !options.link.empty() && !options.says_what_to_show() &&
                            parts.workspace.start_with_link(options.link, checkpoint);
  const bool is_plain_start = !options.says_what_to_show() && !follows_link;
  const bool is_in_page = parts.program.host.traits().is_in_page;
  const bool goes_through_scenes = !options.board && options.scene == nullptr;
  const auto open = [&](BoardStart start, Placement placement) {
    if (start.setup) start.setup->is_playing = !options.paused;
    start.zoom_px = options.cell_size_px;
    RecentFiles(options.folders.state).add(start.board.facts.path);
    parts.workspace.start_with(start, placement, checkpoint);
  };
  const bool was_restored =
      is_plain_start && !is_in_page && parts.workspace.restore_tabs(checkpoint);
  if (!was_restored && !follows_link) open(first_start(parts, options), Placement::NewTab);
  for (NewBoard& board : std::exchange(options.more_boards, {}))
    open({std::move(board), parts.workspace.usual_setup()}, Placement::Behind);

  if (options.ambient) {
    parts.ambient.start_in_place(goes_through_scenes);
  } else if (!is_in_page) {
    greet(parts, is_plain_start, was_restored);
  }
}

}  // namespace petri
