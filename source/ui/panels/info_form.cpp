#include "ui/panels/info_form.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "ui/panels/panel_view.h"

namespace petri {
namespace {

std::size_t lines_past_shown(const std::vector<std::string>& comments) {
  constexpr std::size_t max_shown_bytes = 32'000;
  std::size_t bytes = 0;
  return comments.end() - std::ranges::find_if(comments, [&](const std::string& line) {
           return (bytes += line.size() + 1) > max_shown_bytes;
         });
}

}  // namespace

InfoForm::InfoForm(PatternInfo info)
    : info_(std::move(info)),
      unshown_lines_(lines_past_shown(info_.comments)),
      name_(info_.name),
      author_(info_.author),
      comments_(fmt::to_string(
          fmt::join(info_.comments.begin(), info_.comments.end() - unshown_lines_, "\n"))) {
  name_.editor().select_all();
}

float InfoForm::height(std::size_t rows) const {
  return 2 * (measure::control + measure::gap) + 12 +
         static_cast<float>(rows + (unshown_lines_ > 0 ? 1 : 0)) * measure::line;
}

void InfoForm::read_comments() {
  const std::string& text = comments_.text();
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1)
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  std::move(info_.comments.end() - unshown_lines_, info_.comments.end(), std::back_inserter(lines));
  info_.comments = std::move(lines);
}

bool InfoForm::show(Widgets& ui, Box& body) {
  const bool is_renamed = name_.show(ui, form_row(ui, body, "Name"), {"name", "Untitled"}).edited;
  if (is_renamed) info_.name = trimmed(name_.text());
  const bool is_signed = author_.show(ui, form_row(ui, body, "Author"), {"author"}).edited;
  if (is_signed) info_.author = trimmed(author_.text());

  if (unshown_lines_ > 0) {
    ui.canvas().text(fmt::format("Too long to show here, but kept: {}",
                                 counted_noun(unshown_lines_, "more line")),
                     cut_footer(ui, body, measure::line, 0),
                     {ui.skin().dim_text, measure::small_text, Align::Right});
  }
  const Box box =
      ui.is_on_page() ? body.cut_top(12 + static_cast<float>(wanted_rows()) * measure::line) : body;
  const bool is_commented = comments_.show(
      ui, box, "comments",
      box.width > 340 ? "Comments (the first line is a link's caption)" : "Comments");
  if (is_commented) read_comments();
  return is_renamed || is_signed || is_commented;
}

}  // namespace petri
