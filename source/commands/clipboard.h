#pragma once

#include <optional>
#include <string>

#include "commands/host.h"
#include "commands/selector.h"
#include "commands/tasks.h"
#include "commands/toolbox.h"
#include "storage/library.h"

namespace petri {

// Carries cells to the system clipboard as RLE, and from there or anywhere into the player's hand.
class Clipboard {
 public:
  // X11 hands over about this much at most, and offering far more can end the process.
  static constexpr std::size_t max_text_bytes = 1'000'000;

  Clipboard(Host& host, Runner& runner, Tasks& tasks, Messages& messages, BoardChanges& board,
            Selector& selector, Toolbox& toolbox)
      : host_(host),
        runner_(runner),
        tasks_(tasks),
        messages_(messages),
        board_(board),
        selector_(selector),
        toolbox_(toolbox) {}

  void copy();
  void cut();
  void paste();

  // Makes it the stamp, as for a choice in the library. If it names another rule or is larger than
  // the board, this asks whether to open it instead.
  void pick_up(const LoadedPattern& pattern);
  // The same, once it has been read.
  void pick_up(const LibraryEntry& entry);

 private:
  void offer(World world);
  void paste_now();

  Host& host_;
  Runner& runner_;
  Tasks& tasks_;
  Messages& messages_;
  BoardChanges& board_;
  Selector& selector_;
  Toolbox& toolbox_;
  // The last copy, and the text that stands for it on the system clipboard.
  std::optional<World> copied_;
  std::string copied_text_;
  bool copying_ = false;
};

}  // namespace petri
