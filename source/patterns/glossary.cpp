#include "patterns/glossary.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text.h"
#include "life/pattern_ops.h"
#include "patterns/classics.h"

namespace petri {
namespace {

// In lower case, with one space before each word and no punctuation.
std::string plain_words(std::string_view text) {
  const std::string lowered = lower_case(text);
  std::string words;
  for (const std::string_view word : split(lowered, " -?")) words.append(" ").append(word);
  return words;
}

std::string words_asked_for(std::string_view query) {
  std::string words = plain_words(query);
  for (const std::string_view lead : {" what is ", " what are ", " a ", " an ", " the "}) {
    if (words.starts_with(lead)) words.erase(0, lead.size() - 1);
  }
  return words;
}

template <typename Test>
bool has_name_that(const GlossaryEntry& entry, Test test) {
  return test(plain_words(entry.word)) ||
         std::ranges::any_of(split(entry.other_words, ","),
                             [&](std::string_view name) { return test(plain_words(name)); });
}

}  // namespace

World WordExample::world() const {
  const RuleAndBoard parsed = rule.empty() ? RuleAndBoard() : RuleAndBoard::parse(rule);
  Pattern cells = classic.empty() ? Pattern() : classic_named(classic);
  if (!rle.empty()) cells = blended(cells, cells_of_rle(rle).moved_to(rle_corner), Blend::Or);
  return {parsed.rule, parsed.topology, 0, cells.translated(parsed.topology.origin())};
}

const GlossaryEntry* find_word(std::string_view query) {
  const std::string wanted = words_asked_for(query);
  const auto found = std::ranges::find_if(glossary(), [&](const GlossaryEntry& entry) {
    return has_name_that(
        entry, [&](const std::string& name) { return wanted == name || wanted == name + 's'; });
  });
  return found == glossary().end() ? nullptr : &*found;
}

std::vector<const GlossaryEntry*> search_glossary(std::string_view query) {
  constexpr std::size_t least_letters = 3;
  const std::string wanted = words_asked_for(query);
  const auto begins = [&](const std::string& name) {
    return wanted.size() > least_letters && name.find(wanted) != std::string::npos;
  };
  const GlossaryEntry* const named = find_word(query);
  std::vector<const GlossaryEntry*> found;
  for (const GlossaryEntry& entry : glossary()) {
    if (&entry == named || has_name_that(entry, begins) || begins(" glossary") || begins(" words"))
      found.push_back(&entry);
  }
  std::ranges::stable_sort(found, {}, [&](const GlossaryEntry* entry) {
    return std::pair(entry != named, !begins(plain_words(entry->word)));
  });
  return found;
}

}  // namespace petri
