#include "cli/board_request.h"

#include <utility>

#include <fmt/format.h>

#include "analysis/soup_search.h"
#include "formats/pattern_file.h"
#include "life/pattern_ops.h"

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
void move_to_board(World& world, const Topology& topology, const BoardArguments& arguments,
                   bool hides_marks = false) {
  if (!topology.is_plane() && topology.size != world.topology.size && !world.cells.empty()) {
    const CellRect shown =
        (hides_marks ? counted_cells(world.cells, world.rule) : world.cells).bounds();
    const CellSize pattern = shown.size();
    if (pattern.width > topology.rect().width || pattern.height > topology.rect().height) {
      throw Error(fmt::format(
          "{}: the pattern is {}x{} and does not fit on a {}x{} board; try a larger --size",
          arguments.file_name(), pattern.width, pattern.height, topology.size.width,
          topology.size.height));
    }
    const CellPoint corner = CellRect::centred(pattern).corner();
    const CellPoint offset = shown.corner() - world.cells.bounds().corner();
    world.cells = cropped(world.cells.moved_to(corner - offset), topology.rect());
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
  ReadOptions options{
      .checkpoint = checkpoint,
      .cells = is_as_saved ? ReadOptions::Cells::AsIsBest : ReadOptions::Cells::InMemory,
      .rules = arguments.rule_search(),
      .keeps_marks = marks != FileMarks::KeptUnderItsRule};
  if (arguments.rule) options.rule = board_.world.rule = arguments.rule->rule;
  if (arguments.file) {
    LoadedPattern loaded = load_pattern(*arguments.file, options);
    board_.world = std::move(loaded.world);
    board_.stored = std::move(loaded.stored);
    board_.facts.info = std::move(loaded.info);
    if (arguments.file != "-") board_.facts.path = *arguments.file;
    warnings_ = std::move(loaded.warnings);
    if (loaded.is_only_a_rule)
      warnings_.push_back(fmt::format("{}: it holds a rule and no cells", arguments.file_name()));
  }
  if (arguments.soup_number && arguments.seed) {
    board_.world.cells = numbered_soup(*arguments.seed, *arguments.soup_number);
    board_.facts.info.name = numbered_soup_name(*arguments.seed, *arguments.soup_number);
  }
  const Topology topology = requested_topology(arguments, board_.world.topology);
  drop_unwanted_marks(marks, topology);
  move_to_board(board_.world, topology, arguments, marks == FileMarks::KeptForBoundaries);
  if (arguments.rule && !arguments.rule->topology.is_plane() &&
      arguments.rule->topology != board_.world.topology) {
    flag_warnings_.push_back(
        fmt::format("{} replaces the board in --rule", arguments.size ? "--size" : "--edges"));
  }
  if (arguments.density) {
    board_.facts.seed = arguments.seed ? *arguments.seed : Soup::random_seed();
    board_.soup.emplace(*arguments.density, *board_.facts.seed);
  }
}

void BoardRequest::drop_unwanted_marks(FileMarks marks, const Topology& topology) {
  World& world = board_.world;
  if (!world.rule.has_marks() || arguments_.asks_for_marks()) return;
  std::string warning;
  if (!board_.stored && arguments_.engine && !(*arguments_.engine)->runs(world.rule, topology)) {
    warning = remove_marks(world);
  } else if (marks != FileMarks::KeptForBoundaries) {
    return;
  } else if (!board_.stored && !has_boundaries(world.cells, world.rule)) {
    warning = remove_marks(world) + "; --marks keeps them";
  } else {
    warning = fmt::format(
        "{} is opened as {}: boundaries are honoured, but marks are left out of the result; "
        "--marks keeps them",
        world.rule.name(), without_marks(world.rule).name());
  }
  warnings_.push_back(fmt::format("{}: {}", arguments_.file_name(), warning));
}

NewBoard BoardRequest::in_window(CellSize window_cells) const {
  NewBoard board = board_;
  if (board.world.topology.is_bounded()) return board;
  const Edges edges = arguments_.edges.value_or(
      arguments_.file || arguments_.soup_number ? Edges::None : Edges::Torus);
  if (edges != Edges::None && !board.world.topology.is_tube()) {
    move_to_board(board.world, {edges, window_cells}, arguments_);
    board.facts.fits_window = true;
  } else if (board.soup) {
    board.world.cells = board.soup->pattern(
        CellRect::centred(window_cells).intersected(board.world.topology.rect()));
    board.soup.reset();
  }
  return board;
}

NewBoard BoardRequest::without_window() const {
  if (board_.world.topology.is_bounded()) return board_;
  if (board_.soup) throw UsageError("--random needs --size WxH, the board to fill");
  if (arguments_.edges.value_or(Edges::None) != Edges::None && board_.world.topology.is_plane()) {
    throw UsageError("--edges torus and --edges dead need --size WxH, unless the file has a board");
  }
  return board_;
}

}  // namespace petri
