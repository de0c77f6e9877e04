#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <deque>
#include <string>
#include <thread>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "scripting/script_run.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

namespace petri {

struct RecordingHost final : ScriptHost {
  FirstBoard board_of(std::size_t, const Checkpoint&) override { return first; }
  void say(const std::string& text, bool) override {
    said.push_back(text);
    has_spoken = true;
  }
  std::optional<std::string> ask(const ScriptQuestion& question, const Checkpoint&) override {
    asked.push_back(question);
    if (answers.empty()) return std::nullopt;
    const std::string answer = answers.front();
    answers.pop_front();
    return answer;
  }
  std::string clipboard_text(const Checkpoint&) override { return clipboard; }
  void set_clipboard_text(std::string text) override { clipboard = std::move(text); }
  std::string next_event() override { return {}; }
  std::optional<CellPoint> pointer_cell() override { return std::nullopt; }
  void finish(Layers& layers, const ScriptEnding& how) override {
    ending = how;
    is_changed = layers.current().board->revision() != 0;
    const NewBoard board = layers.current().board->copy({});
    world = board.world.in_memory();
    path = board.facts.path;
  }

  FirstBoard first;
  std::deque<std::string> answers;
  std::string clipboard;

  std::atomic<bool> has_spoken = false;
  std::vector<std::string> said;
  std::vector<ScriptQuestion> asked;
  ScriptEnding ending;
  World world;
  std::string path;
  bool is_changed = false;
};

// Runs own/test.lua in a folder that also has data/ and other/.
class ScriptBench : public testing::Test {
 protected:
  ScriptBench() {
    for (const char* name : {"own", "data", "other"}) make_folders(folder / name);
    request.path = folder / "own/test.lua";
    request.data_folder = folder / "data";
    request.layers.all.emplace_back();
  }

  // The line that gives `g` and `other` is the first of `text`, so that the numbers hold.
  void write_script(const std::string& text) const {
    write_file(request.path, "local g, other = golly(), [[" + folder / "other/" + "]] " + text);
  }
  // The error, or else what it said last.
  std::string run() {
    host->said.clear();
    const ScriptRun running(request, host);
    while (!running.has_ended(1)) {
    }
    if (!host->ending.error.empty()) return host->ending.error;
    return host->said.empty() ? "" : host->said.back();
  }
  std::string run(const std::string& text) {
    write_script(text);
    return run();
  }
  // Stops it once it has said something. False if it had to be given up.
  bool stops(const std::string& text) {
    write_script(text);
    host->has_spoken = false;
    ScriptRun running(request, host);
    while (!host->has_spoken && !running.has_ended(0.001)) {
    }
    running.stop();
    while (!running.has_ended(0.01) && !running.is_stuck()) {
    }
    return running.has_ended() && host->ending.kind == ScriptEnding::Kind::Stopped;
  }

  ScratchFolder folder;
  ScriptRequest request;
  std::shared_ptr<RecordingHost> host = std::make_shared<RecordingHost>();
};

}  // namespace petri
