#include <cstdint>
#include <optional>
#include <string>

#include "base/error.h"
#include "checks.h"
#include "game/links.h"

// A link is refused, or the link to what it opens opens the same.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace petri;
  std::optional<NewBoard> board;
  std::string link;
  try {
    board = board_of_link(std::string(data, data + size), {});
    const std::optional<Soup> soup = board->world.cells.soup();
    link = soup ? link_to_soup(*soup, board->world.rule, board->world.topology)
                : link_to_pattern(board->world.in_memory(), board->facts.info);
  } catch (const Error&) {
    return 0;
  }
  const NewBoard again = board_of_link(link, {});
  fuzz_require(again.world.rule == board->world.rule, "the same rule");
  fuzz_require(again.world.topology == board->world.topology, "the same board");
  fuzz_require(again.world.cells == board->world.cells, "the same cells");
  fuzz_require(again.facts.seed == board->facts.seed, "the same seed");
  return 0;
}
