#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/part.h"

namespace petri {

struct Picture;
struct ProgramParts;
class Workspace;

// Records what the window shows of the board, into a new file in the player's folder of videos. The
// film keeps real time: if it cannot be written as fast as it comes, it has fewer frames.
class Recorder : public Part {
 public:
  Recorder(const ProgramParts& program, const Workspace& workspace);
  ~Recorder() override;

  bool is_on() const { return take_ != nullptr; }
  // A video. If that takes a program that is missing, it offers a GIF. Throws an Error.
  void set_on(bool on);
  // Throws an Error.
  void start_gif();
  double seconds_recorded() const;
  // Whether a recording has ended, and its file is not yet whole.
  bool is_finishing() const { return !finishing_.empty(); }

  // The window asks as it draws each frame, and if so hands it over, at any size.
  bool wants_picture() const;
  void add_picture(Picture picture);

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;
  // Ends the recording and waits for the files, unless the checkpoint gives that up. Returns a line
  // for each.
  std::vector<std::string> finish_for_exit(const Checkpoint& checkpoint);

 private:
  class Take;

  std::string fresh_path(const std::string& extension) const;
  void start_video();
  void end_take();

  const ProgramParts& program_;
  const Workspace& workspace_;
  std::unique_ptr<Take> take_;
  std::list<std::unique_ptr<Take>> finishing_;
};

}  // namespace petri
