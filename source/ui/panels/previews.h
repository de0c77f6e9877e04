#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/serial_queue.h"
#include "render/picture.h"
#include "storage/library.h"
#include "ui/panels/preview_clock.h"

namespace petri {

// What a pattern looks like, made without holding up the window.
struct Preview {
  enum class Motion { Looping, Still };

  std::string problem;  // If set, there is nothing else.
  PatternInfo info;
  std::string facts;  // "36×9, 36 cells, B3/S23".

  // A small pattern's generations, to be shown in a loop. A large one has only `still`.
  std::vector<Pattern> frames;
  CellRect area;
  Rule rule;
  Picture still;

  // Never throws. It gives up on a file that takes more than a few seconds.
  static Preview of(const LibraryEntry& entry, int side_pixels, const Look& look,
                    Motion motion = Motion::Looping, const Checkpoint& checkpoint = {});
};

// Makes previews on a thread of its own, for the patterns that are in view, and keeps them.
class Previews {
 public:
  // `wake` is called on that thread when one is ready.
  explicit Previews(std::function<void()> wake, Preview::Motion motion = Preview::Motion::Looping)
      : motion_(motion), queue_(std::move(wake)) {}

  // Call it once a pass, before draw(). It drops the requests for what has scrolled out of view.
  void begin_pass(const Widgets& ui);
  // Draws a live thumbnail. The result is null until it is ready.
  const Preview* draw(Widgets& ui, const Box& box, const LibraryEntry& entry, const Look& look);
  const Preview* find(const LibraryEntry& entry) const;
  // For a file that has changed or gone.
  void forget(const std::string& path);

 private:
  Preview::Motion motion_;
  PreviewClock clock_{20};
  std::map<std::string, std::size_t> first_ticks_;  // When each was first shown.
  std::map<std::string, Preview> ready_;            // Both by path, or else by name.
  SerialQueue queue_;
};

}  // namespace petri
