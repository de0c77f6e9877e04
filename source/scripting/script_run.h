#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/rule_search.h"
#include "scripting/script_host.h"

namespace petri {

// Whether this build can run scripts. A browser's cannot.
bool can_run_scripts();
// Whether it ends in .lua, in any letter case.
bool is_script_path(std::string_view path);

struct ScriptRequest {
  std::string path;
  std::optional<std::string> text;  // In place of the file. `path` then only names it.
  Layers layers;                    // Their `origin` and `board` are set later.
  EngineOptions engine;
  RuleSearch rules;
  // Petri's own, as in UserFolders. Scripts keep their files in a folder below it.
  std::string data_folder;
  std::vector<std::string> allowed_folders;  // To read and write.
  CellSize view_px{1280, 800};
  int drawing_state = 1;
};

// A Lua script that runs on a thread of its own, on copies of the host's boards.
class ScriptRun {
 public:
  // Starts it. A file that cannot be read is an ending like any other. Throws an Error if there is
  // no thread to be had.
  ScriptRun(ScriptRequest request, std::shared_ptr<ScriptHost> host);
  ScriptRun(const ScriptRun&) = delete;
  ScriptRun& operator=(const ScriptRun&) = delete;
  // Stops it, and waits until it has ended or is stuck. One that is stuck is left to itself, with
  // its share of the host, which it calls no more.
  ~ScriptRun();

  // The script has a moment to tidy up, and is then ended whatever it does.
  void stop();
  // Whether ScriptHost::finish has returned, after waiting up to so long for that.
  bool has_ended(double patience_seconds = 0) const;
  // Whether it was stopped most of a second ago, and is still inside one call that cannot be
  // broken off, such as a string search that backtracks for ever. It will then never call the host.
  bool is_stuck() const;

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

}  // namespace petri
