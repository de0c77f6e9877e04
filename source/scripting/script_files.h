#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scripting/script_run.h"

namespace petri {

// The folders that a script knows, and the one gate through which it reaches any file. Paths are
// judged with their links resolved, and it is the resolved path that is then opened.
class ScriptFiles {
 public:
  enum class Use { Read, Write };

  explicit ScriptFiles(const ScriptRequest& request);
  ScriptFiles(const ScriptFiles&) = delete;
  ScriptFiles& operator=(const ScriptFiles&) = delete;
  ~ScriptFiles() { remove_temporary_folder(); }

  // What relative paths start from.
  const std::string& script_folder() const { return script_folder_; }
  void set_script_folder(const std::string& folder) { script_folder_ = folder; }
  // A copy of Golly that holds the script, or else an installed one. It may be empty.
  const std::string& golly_folder() const { return golly_folder_; }
  std::string rules_folder() const { return data_folder_ + "/rules"; }
  // These two are made when they are first asked for.
  const std::string& data_folder();
  const std::string& temporary_folder();
  void remove_temporary_folder() const;
  // Whether it is in one of those, where a script may replace it at any time.
  bool is_scratch(const std::string& resolved_path) const;

  // A file, or a folder and all below it. A script that may write there may also read.
  void allow(const std::string& path, Use use);
  // The path to open. Throws an Error that says where the script may go instead.
  std::string resolve(std::string_view path, Use use) const;

 private:
  struct Grant {
    std::filesystem::path root;
    Use use = Use::Read;
    bool includes_hidden = true;
  };

  void grant(const std::string& path, Use use, bool includes_hidden);

  std::string script_folder_;
  std::string golly_folder_;
  std::string data_folder_;
  std::string temporary_folder_;
  std::vector<Grant> grants_;
};

}  // namespace petri
