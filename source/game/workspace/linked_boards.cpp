// How a Workspace opens links.

#include <cmath>
#include <utility>

#include "game/caption.h"
#include "game/links.h"
#include "game/pasted_link.h"
#include "game/workspace/workspace.h"

namespace petri {
namespace {

BoardStart start_of_link(Link link, BoardSetup setup, const GameOptions& flags) {
  const Presentation& shown = link.shown;
  setup.is_playing = !shown.is_paused;
  if (shown.speed) {
    setup.is_top_speed = std::isinf(*shown.speed);
    if (!setup.is_top_speed) setup.speed = *shown.speed;
  }
  setup.step = shown.step.value_or(setup.step);
  if (!shown.theme.empty()) setup.theme = shown.theme;
  setup.is_following = shown.is_following;
  setup.shows_caption = !shown.caption.empty();
  if (setup.shows_caption) set_caption(link.board.facts.info, shown.caption);
  return {.board = std::move(link.board),
          .setup = overridden(std::move(setup), flags),
          .view = shown.view,
          .names_pace = shown.speed || shown.step,
          .warnings = std::move(link.warnings)};
}

}  // namespace

BoardOrder Workspace::order_of_link(const std::string& fragment, Placement placement) {
  const auto make = [fragment, usual = usual_setup(),
                     &flags = program_.options](const Checkpoint& checkpoint) {
    return start_of_link(read_link(fragment, flags.engine, checkpoint), usual, flags);
  };
  return {.make = make, .placement = placement, .done = [this, fragment](Board&) {
            last_link_ = fragment;
          }};
}

bool Workspace::start_with_link(const std::string& fragment, const Checkpoint& checkpoint) {
  // It may have come with the end of a sentence, or still escaped for HTML.
  const std::string link = link_in_text("#" + fragment).value_or(fragment);
  const GameOptions& flags = program_.options;
  const std::optional<Failure> failure = failure_of([&] {
    BoardStart start = order_of_link(link, Placement::NewTab).make(checkpoint);
    if (flags.paused && start.setup) start.setup->is_playing = false;
    if (flags.cell_size_px) start.view.reset();
    start.zoom_px = flags.cell_size_px;
    if (const std::optional<Soup> soup = start.board.world.cells.soup();
        soup && soup->density() > 0)
      program_.choices.density = soup->density();
    start_with(start, Placement::NewTab, checkpoint);
    last_link_ = link;
  });
  if (failure && failure->is_cancelled()) failure->raise();
  if (failure) {
    // A page's reader may come to it much later, and would take another board for the link's.
    program_.messages.show({.kind = Message::Kind::Warning,
                            .text = failure->text_for_player(),
                            .stays = program_.host.traits().is_in_page});
  }
  return !failure;
}

void Workspace::open_link(const std::string& fragment) {
  open(order_of_link(fragment, Placement::NewTab));
}

void Workspace::restart_link() {
  open(order_of_link(last_link_, Placement::InPlace));
}

}  // namespace petri
