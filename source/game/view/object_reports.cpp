#include "game/view/object_reports.h"

#include <utility>

#include <fmt/format.h>

#include "base/text.h"
#include "formats/pattern_file.h"
#include "life/rules/marked_rule.h"

namespace petri {

void ObjectReports::identify() {
  start("Identifying", [](const World& world, const Checkpoint& checkpoint) {
    if (world.cells.empty()) return Findings{.verdict = "No cells"};
    return Findings{.verdict = describe(petri::identify(world, checkpoint))};
  });
}

void ObjectReports::take_census() {
  start("Taking a census", [](const World& world, const Checkpoint& checkpoint) {
    if (world.cells.empty()) return Findings{.verdict = "No cells"};
    return Findings{.census = census(world, checkpoint)};
  });
}

void ObjectReports::start(const std::string& label, const Study& study) {
  const char* const subject = selector_.has_selection() ? "selection" : "board";
  const auto begin = [this, label, study, subject](const World& world) {
    tasks_.start_aside(label, [this, study, subject, world](const Checkpoint& checkpoint) {
      World plain = world;
      const bool had_boundaries = has_boundaries(world.cells, world.rule);
      remove_marks(plain);
      Findings findings = study(plain, checkpoint);
      findings.subject =
          fmt::format("The {} at generation {}{}", subject, format_count(world.generation),
                      had_boundaries ? ", without its boundaries" : "");
      return [this, findings = std::move(findings)] {
        findings_ = findings;
        host_.set_open(Panel::Analysis, true);
      };
    });
  };
  if (selector_.has_selection()) {
    selector_.copy(begin);
  } else {
    runner_.snapshot(begin);
  }
}

}  // namespace petri
