#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engines/catalogue.h"
#include "life/new_board.h"

namespace petri {

// The fragment of a link to a board, as docs/links.md describes it. Links are kept and passed on,
// so each form must open for ever.

// How a link's board is shown. What is left out is as the visitor has it.
struct Presentation {
  std::optional<CellRect> view;
  bool is_following = false;
  std::optional<double> speed;  // Infinity is top speed.
  std::optional<std::uint64_t> step;
  std::string theme;
  bool is_paused = false;
  std::string caption;  // See caption.h.

  friend bool operator==(const Presentation&, const Presentation&) = default;
};

// Throws an Error if there are too many cells for a link, or Cancelled.
std::string link_to_pattern(const World& world, const PatternInfo& info,
                            const Presentation& shown = {}, const Checkpoint& checkpoint = {});
std::string link_to_soup(const Soup& soup, const Rule& rule, const Topology& topology,
                         const Presentation& shown = {});

struct Link {
  NewBoard board;
  Presentation shown;
  std::vector<std::string> warnings;
};

// It takes the fragment as the address has it, with no percent sign decoded. Throws an Error that
// says what is wrong with it, also if the board would not fit in memory, or Cancelled.
Link read_link(std::string_view fragment, const EngineOptions& engine,
               const Checkpoint& checkpoint = {});

// Whether this starts with one of the fields of a link, as a fragment does.
bool starts_like_link(std::string_view text);

// The field that every link of today ends in. Those of 2.0 have none.
inline constexpr std::string_view link_ending = "&end";

}  // namespace petri
