#include "cli/board_request.h"

#include <fmt/format.h>

#include "formats/pattern_file.h"

namespace petri {
namespace {

// The board that the flags ask for, given the file's own. The plane if nothing gives a size.
Topology requested_topology(const BoardArguments& arguments, const Topology& of_file) {
  if (arguments.size) return {arguments.edges.value_or(Edges::Torus), *arguments.size};
  const bool rule_has_board = arguments.rule && arguments.rule->topology.is_bounded();
  const Topology& named = rule_has_board ? arguments.rule->topology : of_file;
  if (!arguments.edges || !named.is_bounded()) return named;
  return arguments.edges == Edges::None ? Topology::plane()
                                        : Topology{*arguments.edges, named.size};
}

// A pattern that is on a board of this size already stays where it is, so that a saved run can be
// taken up again with the flags that began it.
void move_to_board(World& world, const Topology& topology, const BoardArguments& arguments) {
  if (topology.is_bounded() && topology.size != world.topology.size && !world.cells.empty()) {
    const CellSize pattern = world.cells.bounds().size();
    if (pattern.width > topology.size.width || pattern.height > topology.size.height) {
      throw Error(fmt::format(
          "{}: the pattern is {}x{} and does not fit on a {}x{} board; try a larger --size",
          arguments.file == "-" ? "standard input" : arguments.file.value_or(""), pattern.width,
          pattern.height, topology.size.width, topology.size.height));
    }
    world.cells = world.cells.moved_to(CellRect::centred(pattern).corner());
  }
  world.topology = topology;
}

}  // namespace

BoardRequest::BoardRequest(const BoardArguments& arguments, const Checkpoint& checkpoint)
    : arguments_(arguments) {
  // A huge snapshot stays in its file, unless its cells must be fitted to another rule or board.
  const bool is_as_saved = !arguments.rule && !arguments.size && !arguments.edges;
  ReadOptions options{
      .checkpoint = checkpoint,
      .cells = is_as_saved ? ReadOptions::Cells::AsIsBest : ReadOptions::Cells::InMemory};
  if (arguments.rule) options.rule = board_.world.rule = arguments.rule->rule;
  if (arguments.file) {
    LoadedPattern loaded = load_pattern(*arguments.file, options);
    board_.world = std::move(loaded.world);
    board_.stored = std::move(loaded.stored);
    board_.facts.info = std::move(loaded.info);
    if (arguments.file != "-") board_.facts.path = *arguments.file;
    warnings_ = std::move(loaded.warnings);
  }
  move_to_board(board_.world, requested_topology(arguments, board_.world.topology), arguments);
  if (arguments.rule && arguments.rule->topology.is_bounded() &&
      arguments.rule->topology != board_.world.topology) {
    flag_warnings_.push_back(
        fmt::format("{} replaces the board in --rule", arguments.size ? "--size" : "--edges"));
  }
  if (arguments.density) {
    board_.facts.seed = arguments.seed ? *arguments.seed : Soup::random_seed();
    board_.soup.emplace(*arguments.density, *board_.facts.seed);
  }
}

NewBoard BoardRequest::in_window(CellSize window_cells) const {
  NewBoard board = board_;
  if (board.world.topology.is_bounded()) return board;
  const Edges edges = arguments_.edges.value_or(arguments_.file ? Edges::None : Edges::Torus);
  if (edges != Edges::None) {
    move_to_board(board.world, {edges, window_cells}, arguments_);
    board.facts.fits_window = true;
  } else if (board.soup) {
    board.world.cells = board.soup->pattern(CellRect::centred(window_cells));
    board.soup.reset();
  }
  return board;
}

NewBoard BoardRequest::without_window() const {
  if (board_.world.topology.is_bounded()) return board_;
  if (board_.soup) throw UsageError("--random needs --size WxH, the board to fill");
  if (arguments_.edges.value_or(Edges::None) != Edges::None) {
    throw UsageError("--edges torus and --edges dead need --size WxH, unless the file has a board");
  }
  return board_;
}

}  // namespace petri
