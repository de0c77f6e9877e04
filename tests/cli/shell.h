#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/os/files.h"
#include "cli/board_request.h"
#include "cli/program.h"
#include "support/scratch_folder.h"

namespace petri {

inline constexpr std::string_view glider_rle = "x = 3, y = 3\nbo$2bo$3o!\n";

// Splits at spaces.
inline std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words;
  while (!line.empty()) {
    const std::size_t length = std::min(line.find(' '), line.size());
    words.emplace_back(line.substr(0, length));
    line.remove_prefix(std::min(length + 1, line.size()));
  }
  return words;
}

MATCHER(IsOneMessage, "") {
  return arg.starts_with("petri: ") && arg.find('\n') + 1 == arg.size();
}

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs command lines as a user would, in a folder of its own: "@name" stands for a file there.
class Shell {
 public:
  Shell() { write("glider.rle", glider_rle); }

  std::string path(std::string_view name) const { return folder_ / name; }
  void write(std::string_view name, std::string_view text) const { write_file(path(name), text); }
  std::string read(std::string_view name) const { return read_file(path(name), 1 << 30); }

  std::vector<std::string> words(std::string_view line) const {
    std::vector<std::string> all = words_of(line);
    for (std::string& word : all) {
      if (word.starts_with('@')) word = path(word.substr(1));
    }
    return all;
  }

  Outcome petri(std::string_view line) const {
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    // The game goes as far as it does before it opens a window.
    const auto play = [](const PlayArguments& arguments) {
      BoardRequest(arguments.board).in_window({64, 64});
    };
    const int status = run_program(words(line), {play, [](const RunArguments&, Console&) {}});
    return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
  }

 private:
  ScratchFolder folder_;
};

// The text of the first JSON field of this name, which must not hold an object.
inline std::string json_field(const std::string& json, const std::string& name) {
  const std::string key = '"' + name + "\": ";
  const std::size_t found = json.find(key);
  if (found == std::string::npos) return "missing";
  const std::size_t start = found + key.size();
  return json.substr(start, json.find_first_of(",}", start) - start);
}

}  // namespace petri
