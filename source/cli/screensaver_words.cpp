#include "cli/screensaver_words.h"

#include "base/text.h"

namespace petri {

std::vector<std::string> with_screensaver_flags(std::string_view program,
                                                std::vector<std::string> words) {
  for (std::string& word : words) {
    if (word == "--") break;
    if (word == "-root" || word == "-window-id") word.insert(0, "-");
  }
  if (words.empty() || !lower_case(program).ends_with(".scr")) return words;
  // The window's number follows a colon, or is the next word.
  const std::size_t colon = words[0].find(':');
  const std::string mode = lower_case(words[0].substr(0, colon));
  const std::string next = words.size() > 1 ? words[1] : "";
  const std::string window = colon != std::string::npos ? words[0].substr(colon + 1) : next;
  if (mode == "/s" || mode == "-s") return {"--screensaver", "--display", "all"};
  if (mode == "/p" || mode == "-p") return {"--window-id", window};
  // Its settings are those of the game.
  if (mode == "/c" || mode == "-c") return {};
  return words;
}

}  // namespace petri
