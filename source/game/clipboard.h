#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "formats/pattern_file.h"
#include "game/host.h"
#include "game/tasks.h"

namespace petri {

// "3x3, 5 cells".
std::string size_and_count(const Pattern& cells);

// Carries cells to and from the system clipboard as RLE, and holds those too large for it.
class Clipboard {
 public:
  // X11 hands over about this much at most, and offering far more can end the process.
  static constexpr std::size_t max_text_bytes = 1'000'000;

  Clipboard(Host& host, Tasks& tasks, Messages& messages, const RuleSearch& rules)
      : host_(host), tasks_(tasks), messages_(messages), rules_(rules) {}

  void put(const World& world);
  // Calls `take` once one of the taker's own tasks has read the text, or `take_link` at once if it
  // is a link. Throws an Error if there is none.
  void get(Tasks& tasks, const std::function<void(const LoadedPattern&)>& take,
           const std::function<void(const std::string& fragment)>& take_link);

 private:
  Host& host_;
  Tasks& tasks_;
  Messages& messages_;
  const RuleSearch& rules_;
  // The last copy, and the text that stands for it on the system clipboard.
  std::optional<World> copied_;
  std::string copied_text_;
  std::weak_ptr<const World> being_written_;  // Until its text is there.
};

}  // namespace petri
