#include "cli/board_request.h"

#include <utility>

#include <fmt/format.h>

#include "formats/pattern_file.h"
#include "formats/script/script_changes.h"
#include "life/rules/marked_rule.h"
#include "session/board_loading.h"

namespace petri {
namespace {

// The board that the flags ask for, given the file's own. The plane if nothing gives a size.
Topology requested_topology(const BoardArguments& arguments, const Topology& of_file) {
  if (arguments.size) return {arguments.edges.value_or(Edges::Torus), *arguments.size};
  const bool rule_has_board = arguments.rule && !arguments.rule->topology.is_plane();
  const Topology& named = rule_has_board ? arguments.rule->topology : of_file;
  if (!arguments.edges || named.is_plane()) return named;
  return arguments.edges == Edges::None ? Topology::plane()
                                        : Topology{*arguments.edges, named.size};
}

// A pattern that is on a board of this size already stays where it is, so that a saved run can be
// taken up again with the flags that began it.
void move_to_board(NewBoard& board, const Topology& topology, const BoardArguments& arguments) {
  WorldRecipe& world = board.world;
  const Pattern* const cells = world.cells.pattern();
  if (!topology.is_plane() && topology.size != world.topology.size && cells != nullptr &&
      !cells->empty()) {
    const CellSize pattern = cells->bounds().size();
    if (pattern.width > topology.rect().width || pattern.height > topology.rect().height) {
      throw Error(fmt::format(
          "{}: the pattern is {}x{} and does not fit on a {}x{} board; try a larger --size",
          arguments.file_name(), pattern.width, pattern.height, topology.size.width,
          topology.size.height));
    }
    const CellPoint way = CellRect::centred(pattern).corner() - cells->bounds().corner();
    move_annotations(board.facts.info, way);
    world.cells = cells->translated(way);
  }
  world.topology = topology;
}

}  // namespace

BoardRequest::BoardRequest(const BoardArguments& arguments, const Checkpoint& checkpoint,
                           FileMarks marks, Needs needs)
    : arguments_(arguments) {
  // A huge snapshot stays in its file, unless its cells must be fitted to another rule or board.
  const bool is_as_saved =
      needs == Needs::AnyBoard && !arguments.rule && !arguments.size && !arguments.edges;
  ReadOptions options{.checkpoint = checkpoint,
                      .cells = ReadOptions::Cells::AsIsBest,
                      .rules = arguments.rule_search(),
                      .keeps_marks = marks != FileMarks::KeptUnderItsRule};
  if (arguments.rule) options.rule = board_.world.rule = arguments.rule->rule;
  if (arguments.file) {
    LoadedPattern loaded =
        (is_as_saved ? load_pattern : load_whole_pattern)(*arguments.file, options);
    if (arguments.in_place_output) require_lossless_replacement(loaded, *arguments.in_place_output);
    board_.world = loaded.recipe();
    board_.facts.info = std::move(loaded.info);
    if (arguments.file != "-") board_.facts.path = *arguments.file;
    warnings_ = std::move(loaded.warnings);
    if (loaded.is_only_a_rule)
      warnings_.push_back(fmt::format("{}: it holds a rule and no cells", arguments.file_name()));
  }
  warnings_.insert(warnings_.end(), arguments.rule_warnings.begin(), arguments.rule_warnings.end());
  if (arguments.soup_number && arguments.seed) {
    board_.world.cells =
        numbered_soup(*arguments.seed, *arguments.soup_number, arguments.soup_style());
    board_.facts.info.name =
        numbered_soup_name(*arguments.seed, *arguments.soup_number, arguments.soup_style());
  }
  if (marks == FileMarks::Dropped) drop_marks(checkpoint);
  move_to_board(board_, requested_topology(arguments, board_.world.topology), arguments);
  require_engine_for_marks(marks);
  if (arguments.rule && !arguments.rule->topology.is_plane() &&
      arguments.rule->topology != board_.world.topology) {
    flag_warnings_.push_back(
        fmt::format("{} replaces the board in --rule", arguments.size ? "--size" : "--edges"));
  }
  if (arguments.density) {
    board_.facts.seed = arguments.seed ? *arguments.seed : Soup::random_seed();
    board_.world.cells = Soup(*arguments.density, *board_.facts.seed);
  }
}

void BoardRequest::drop_marks(const Checkpoint& checkpoint) {
  if (!board_.world.rule.has_marks()) return;
  World world = board_.world.cells.stored() ? engine_for_board(board_, {}, checkpoint)->snapshot()
                                            : board_.world.in_memory();
  const Pattern marked = world.cells;
  warnings_.push_back(fmt::format("{}: {}", arguments_.file_name(), remove_marks(world)));
  if (arguments_.in_place_output && world.cells != marked)
    require_lossless_replacement({.omission = warnings_.back()}, *arguments_.in_place_output);
  board_.world = world;
}

// Any other reason why the engine cannot run the board is given when it is made.
void BoardRequest::require_engine_for_marks(FileMarks marks) const {
  const WorldRecipe& world = board_.world;
  if (!arguments_.engine || !arguments_.file ||
      (arguments_.rule && arguments_.rule->rule.has_marks()))
    return;
  const EngineType& engine = **arguments_.engine;
  const Rule plain = without_marks(world.rule);
  if (engine.runs(world.rule, world.topology) || !engine.runs(plain, world.topology)) return;
  throw Error(fmt::format(
      "{}: the {} engine cannot hold the marks of {}; leave out --engine, or drop them with {}",
      arguments_.file_name(), engine.name, world.rule.name(),
      marks == FileMarks::KeptUnderAnyRule ? "--no-marks" : "--rule " + plain.name()));
}

NewBoard BoardRequest::in_window(CellSize window_cells) const {
  NewBoard board = board_;
  if (board.world.topology.is_bounded()) return without_window();
  const Edges edges = arguments_.edges.value_or(
      arguments_.file || arguments_.soup_number ? Edges::None : Edges::Torus);
  if (edges != Edges::None && !board.world.topology.is_tube()) {
    move_to_board(board, {edges, window_cells}, arguments_);
    board.facts.fits_window = true;
  }
  make_soup(board.world, CellRect::centred(window_cells).intersected(board.world.topology.rect()));
  return board;
}

void BoardRequest::make_soup(WorldRecipe& world, const CellRect& area) const {
  const std::optional<Soup> soup = world.cells.soup();
  const SoupSymmetry symmetry = arguments_.symmetry.value_or(SoupSymmetry());
  if (soup && (!symmetry.is_none() || !world.topology.is_bounded()))
    world.cells = symmetry.pattern(*soup, area);
}

NewBoard BoardRequest::without_window() const {
  if (board_.world.topology.is_bounded()) {
    NewBoard board = board_;
    make_soup(board.world, board.world.topology.rect());
    return board;
  }
  if (board_.world.cells.soup()) throw UsageError("--random needs --size WxH, the board to fill");
  if (arguments_.edges.value_or(Edges::None) != Edges::None && board_.world.topology.is_plane()) {
    throw UsageError("--edges torus and --edges dead need --size WxH, unless the file has a board");
  }
  return board_;
}

World world_to_study(const BoardArguments& board, const Checkpoint& checkpoint,
                     std::vector<std::string>& warnings) {
  const BoardRequest request(board, checkpoint, FileMarks::Dropped,
                             BoardRequest::Needs::CellsInMemory);
  warnings = request.warnings();
  return request.without_window().world.in_memory();
}

}  // namespace petri
