#include "game/pasted_link.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>

#include "base/text.h"
#include "formats/read/recognition.h"
#include "game/links.h"

namespace petri {
namespace {

constexpr std::string_view pasted_blanks = " \t\r\n";

// Whether the address is the text's first word, or the text is embed code.
bool leads_to_link(std::string_view before) {
  return before.find_first_of(pasted_blanks) == std::string_view::npos ||
         before.starts_with("<iframe");
}

// A mail may break a line anywhere, and indent or quote the next. A space or an empty line ends it.
std::string unwrapped_link(std::string_view text) {
  std::string link;
  while (true) {
    const std::size_t end = std::min(text.find_first_of(" \t\r\n\"<>"), text.size());
    link += text.substr(0, end);
    text.remove_prefix(end);
    const std::string_view gap = text.substr(0, text.find_first_not_of(" \t\r\n>"));
    if (gap.starts_with('>') || std::ranges::count(gap, '\n') != 1) return link;
    text.remove_prefix(gap.size());
  }
}

// One with an ending may have blanks anywhere, as it does once it has been wrapped and then been
// through a field of one line.
std::optional<std::string> ended_link(std::string_view text) {
  std::string link(text.substr(0, text.find_first_of("\"<#")));
  std::erase_if(link, [](char mark) {
    return mark == '>' || pasted_blanks.find(mark) != std::string_view::npos;
  });
  const std::size_t at = link.find(link_ending);
  if (at == std::string::npos) return std::nullopt;
  return link.substr(0, at + link_ending.size());
}

std::string link_at_start(std::string text) {
  boost::replace_all(text, "&amp;", "&");
  if (std::optional<std::string> link = ended_link(text)) return *link;
  std::string link = unwrapped_link(text);
  // That full stop is no sentence's: it is all that a cut has left of a fraction.
  if (!link.ends_with("soup=0.")) link.erase(link.find_last_not_of(".,;:!?)]'`") + 1);
  return link;
}

}  // namespace

std::optional<std::string> link_in_text(std::string_view text) {
  text = trimmed(text);
  std::size_t mark = text.find('#');
  while (mark != std::string_view::npos && !starts_like_link(text.substr(mark + 1)))
    mark = text.find('#', mark + 1);
  if (mark == std::string_view::npos) return std::nullopt;
  if (!leads_to_link(text.substr(0, mark)) && find_pattern(text, {})) return std::nullopt;
  return link_at_start(std::string(text.substr(mark + 1)));
}

}  // namespace petri
