#include <cstdint>
#include <optional>
#include <string>

#include "base/error.h"
#include "base/failure.h"
#include "checks.h"
#include "game/links.h"
#include "game/pasted_link.h"

// A link is refused, or the link to what it opens opens the same, pasted too, and no part of it
// does.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace petri;
  const std::string text(data, data + size);
  Link first;
  std::string link;
  try {
    first = read_link(link_in_text(text).value_or(text), {});
    const WorldRecipe& world = first.board.world;
    const std::optional<Soup> soup = world.cells.soup();
    link = soup ? link_to_soup(*soup, world.rule, world.topology, first.shown)
                : link_to_pattern(world.in_memory(), first.board.facts.info, first.shown);
  } catch (const Error&) {
    return 0;
  }
  const Link again = read_link(link, {});
  fuzz_require(again.board.world.rule == first.board.world.rule, "the same rule");
  fuzz_require(again.board.world.topology == first.board.world.topology, "the same board");
  fuzz_require(again.board.world.cells == first.board.world.cells, "the same cells");
  fuzz_require(again.board.facts.seed == first.board.facts.seed, "the same seed");
  fuzz_require(again.shown == first.shown && again.warnings.empty(), "the same presentation");
  fuzz_require(link_in_text("<https://host/#" + link + ">.") == link, "the same link when pasted");
  fuzz_require(failure_of([&] { read_link(link.substr(0, size % link.size()), {}); }).has_value(),
               "a cut link to be refused");
  return 0;
}
