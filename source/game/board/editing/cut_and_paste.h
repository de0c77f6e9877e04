#pragma once

#include "game/board/editing/selector.h"
#include "game/clipboard.h"
#include "game/known_rules.h"
#include "game/toolbox.h"
#include "storage/library.h"

namespace petri {

// Takes the selection's cells to the clipboard, and cells from there or anywhere into the hand.
class CutAndPaste : public Part {
 public:
  CutAndPaste(Runner& runner, Tasks& tasks, Messages& messages, BoardChanges& changes,
              Selector& selector, Toolbox& toolbox, KnownRules& rules, Clipboard& clipboard,
              BoardOwner& owner)
      : runner_(runner),
        tasks_(tasks),
        messages_(messages),
        changes_(changes),
        selector_(selector),
        toolbox_(toolbox),
        rules_(rules),
        clipboard_(clipboard),
        owner_(owner) {}

  void copy();
  void cut();
  // It waits for a copy that is on its way, until update() finds that done. A link opens.
  void paste();
  void update(double now_seconds) override;

  // Makes it the stamp, as for a choice in the library. If it names another rule or is larger than
  // the board, this asks whether to open it instead. A rule alone becomes the board's.
  void pick_up(const LoadedPattern& pattern);
  // The same, once it has been read.
  void pick_up(const LibraryEntry& entry);
  void pick_up_file(const std::string& path);

 private:
  void paste_if_copied();

  Runner& runner_;
  Tasks& tasks_;
  Messages& messages_;
  BoardChanges& changes_;
  Selector& selector_;
  Toolbox& toolbox_;
  KnownRules& rules_;
  Clipboard& clipboard_;
  BoardOwner& owner_;
  Sequence last_copy_ = 0;
  bool paste_is_waiting_ = false;
};

}  // namespace petri
