#include "game/study/object_reports.h"

#include <fmt/format.h>
#include <string_view>
#include <utility>

#include "base/short_count.h"
#include "base/text.h"
#include "formats/pattern_file.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

Findings identity_of(const World& world, const Checkpoint& checkpoint) {
  return {.identity = identify(world, checkpoint)};
}

}  // namespace

std::string Findings::text() const {
  if (identity) return describe(*identity) + "\n" + particulars(*identity);
  return census ? table_of_places(*census) : "";
}

void ObjectReports::identify() {
  start("Identifying", identity_of, [this](Findings findings) { show(std::move(findings)); });
}

void ObjectReports::take_census() {
  start(
      "Taking a census",
      [](const World& world, const Checkpoint& checkpoint) {
        return Findings{.census = census(world, checkpoint)};
      },
      [this](Findings findings) { show(std::move(findings)); });
}

void ObjectReports::copy_apgcode() {
  start("Identifying", identity_of, [this](const Findings& findings) {
    const Identity found = findings.identity.value_or(Identity());
    if (found.population.is_zero()) return messages_.say("The selection has no cells to copy");
    if (found.apgcode)
      return copy(*found.apgcode, found.apgcode->size() <= 40 ? *found.apgcode : "the apgcode");
    if (found.kind > PatternKind::Spaceship) {
      throw Error(describe(found) +
                  ", and only a still life, oscillator or spaceship has an apgcode");
    }
    throw Error(
        "it has no apgcode: it is too large, needs its board, or its rule has more than two "
        "states");
  });
}

void ObjectReports::copy(const std::string& text, std::string_view what) {
  if (text.size() > Clipboard::max_text_bytes)
    throw Error(fmt::format("{} is too long to copy", what));
  host_.set_clipboard_text(text);
  messages_.say(fmt::format("Copied {}", what));
}

// A ship has flown on since it was counted, so the board goes back to that moment.
void ObjectReports::go_to_example(const CensusEntry& entry) {
  if (findings_ && entry.moves() && runner_.frame().edit_count == findings_->edit_count)
    runner_.go_to(findings_->generation);
  point_out(entry.example.bounds());
}

void ObjectReports::go_to_find(const CensusEntry& find, const CellRect& soup_bounds) {
  runner_.go_to(find.generation);
  point_out(find.example.bounds());
  soup_bounds_ = soup_bounds;
}

void ObjectReports::point_out(const CellRect& area) {
  selector_.select(area.grown(1));
  navigator_.close_in_on(area);
}

void ObjectReports::show(Findings findings) {
  findings_ = std::move(findings);
  has_news_ = true;
}

void ObjectReports::update(double /*now_seconds*/) {
  if (std::exchange(has_news_, false)) host_.set_open(Panel::Analysis, true);
  if (soup_bounds_ && !runner_.has_requests() && runner_.frame().generation.is_zero()) {
    selector_.drop();
    navigator_.show_new_board(*soup_bounds_);
    soup_bounds_.reset();
  }
}

void ObjectReports::start(const std::string& label, const Study& study,
                          const std::function<void(Findings)>& done) {
  const char* const subject = selector_.has_selection() ? "selection" : "board";
  const auto begin = [this, label, study, done, subject](const World& world) {
    tasks_.start_aside(
        label, [=, edit_count = runner_.frame().edit_count](const Checkpoint& checkpoint) {
          World plain = world;
          const bool had_boundaries = has_boundaries(world.cells, world.rule);
          remove_marks(plain);
          Findings findings = study(plain, checkpoint);
          findings.subject =
              fmt::format("The {} at generation {}{}", subject, short_count(world.generation),
                          had_boundaries ? ", without its boundaries" : "");
          findings.generation = world.generation;
          findings.edit_count = edit_count;
          return [done, findings = std::move(findings)] { done(findings); };
        });
  };
  if (selector_.has_selection()) {
    selector_.copy(begin);
  } else {
    runner_.snapshot(begin);
  }
}

}  // namespace petri
