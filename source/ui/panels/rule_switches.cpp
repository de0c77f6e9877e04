#include "ui/panels/rule_switches.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/text.h"
#include "life/rules/hensel.h"
#include "ui/panels/form.h"

namespace petri {
namespace {

constexpr float count_label_width = 92;

std::vector<SwitchGrid::Switch> switches_for(const std::vector<RuleTerm>& row,
                                             const RuleTerms& terms) {
  std::vector<SwitchGrid::Switch> switches;
  for (const RuleTerm& term : row) {
    const RuleTerms::Share share = terms.share_of(term);
    std::string_view how = share == RuleTerms::Share::Some ? ", now only in some arrangements" : "";
    if (term.letter != 0) how = " that lie like this, turned or flipped any way";
    switches.push_back(
        {term.name(),
         fmt::format("{} with {}{}",
                     term.is_survival ? "A live cell survives" : "An empty cell is born",
                     counted_noun(term.neighbours, "live neighbour"), how),
         share == RuleTerms::Share::All, share == RuleTerms::Share::Some});
  }
  return switches;
}

// The cell in question is a ring if it is empty, and a dot if it is alive.
void draw_arrangement(Widgets& ui, const Box& room, const RuleTerm& term, Argb ink) {
  Canvas& canvas = ui.canvas();
  // Whole pixels keep the nine cells alike.
  const float pitch = std::floor(8.5F * canvas.pixels_per_point()) / canvas.pixels_per_point();
  const Box diagram = room.centred(3 * pitch, 3 * pitch);
  const unsigned square = hensel_square(term.neighbours, term.letter);
  for (int bit = 0; bit < 9; ++bit) {
    Box cell = diagram.cell(bit, 3, 3);
    cell.width = cell.height = pitch - 1;
    if (1U << bit != centre_bit) {
      canvas.fill(cell, (square >> bit & 1) != 0 ? ink : faded(ui.skin().text, 0.1F));
    } else if (term.is_survival) {
      canvas.fill(cell.inset(1), ui.skin().text, pitch / 2);
    } else {
      canvas.outline(cell.inset(1), faded(ui.skin().text, 0.6F), pitch / 2);
    }
  }
}

}  // namespace

bool RuleSwitches::fits_counts_in_two_rows(const Widgets& ui, float width) {
  return width >= count_label_width + 9 * ui.pressable(26);
}

std::optional<RuleTerm> RuleSwitches::show_counts(Widgets& ui, Box& body, const RuleTerms& terms) {
  std::optional<RuleTerm> flipped;
  for (const bool is_survival : {false, true}) {
    // B0 makes all of space flash, so it is not offered here unless the rule has it.
    const int first = is_survival || terms.share_of({}) == RuleTerms::Share::All ? 0 : 1;
    std::vector<RuleTerm> row;
    for (int neighbours = first; neighbours <= terms.most_neighbours(); ++neighbours)
      row.push_back({is_survival, neighbours});
    const std::string_view label = is_survival ? "Survives with" : "Born with";
    const float height = ui.pressable(30);
    const bool is_beside = fits_counts_in_two_rows(ui, body.width);
    Box rest = body;
    ui.canvas().text(
        label,
        is_beside ? rest.cut_left(count_label_width).cut_top(height) : rest.cut_top(measure::line),
        {ui.skin().dim_text});
    int columns = even_columns(9, ui.pressable(26), rest.width);
    if (columns == 9) {  // Equal digits line up.
      rest.cut_left(static_cast<float>(first) * rest.width / 9);
      columns -= first;
    }
    const auto index = grids_[is_survival ? 1 : 0].show(
        ui, rest, {label, columns, height}, switches_for(row, terms),
        [&](int i, const Box& face, Argb ink) {
          ui.canvas().text(std::to_string(row[i].neighbours), face,
                           {ink, measure::small_text, Align::Centre});
        });
    if (index) flipped = row[*index];
    body.cut_top(rest.y - body.y, is_survival ? measure::gap : 0);
  }
  return flipped;
}

std::optional<RuleTerm> RuleSwitches::show_letters(Widgets& ui, Box& body, const RuleTerms& terms) {
  static constexpr auto counts =
      std::to_array<std::string_view>({"0", "1", "2", "3", "4", "5", "6", "7", "8"});
  constexpr int most_switches = 14;
  neighbours_ = form_choice(ui, body, "Neighbours", counts, neighbours_).value_or(neighbours_);
  std::optional<RuleTerm> flipped;
  for (const bool is_survival : {false, true}) {
    const std::vector<RuleTerm> row = terms.terms_of(is_survival, neighbours_);
    const std::string_view label = is_survival ? "A live cell survives" : "An empty cell is born";
    ui.canvas().text(label, body.cut_top(measure::line, 2), {ui.skin().dim_text});
    const int columns = even_columns(most_switches, ui.pressable(35), body.width);
    const auto draw_face = [&](int i, Box face, Argb ink) {
      const RuleTerm& term = row[i];
      const TextStyle style{ink, measure::small_text, Align::Centre};
      if (term.letter == 0 && row.size() > 1) return ui.canvas().text("All", face, style);
      face = face.inset(0, 2);
      ui.canvas().text(term.name().substr(term.letter == 0 ? 1 : 2), face.cut_bottom(16), style);
      draw_arrangement(ui, face, term, ink);
    };
    if (const auto index = grids_[is_survival ? 1 : 0].show(
            ui, body, {label, columns, ui.pressable(54)}, switches_for(row, terms), draw_face))
      flipped = row[*index];
    body.cut_top(measure::gap);
  }
  return flipped;
}

void RuleSwitches::turn_to_letters_of(const RuleTerms& terms) {
  for (int neighbours = terms.most_neighbours(); neighbours > 0; --neighbours) {
    if (terms.share_of({false, neighbours}) == RuleTerms::Share::Some ||
        terms.share_of({true, neighbours}) == RuleTerms::Share::Some)
      neighbours_ = neighbours;
  }
}

}  // namespace petri
