#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "analysis/soup_search.h"
#include "base/serial_queue.h"
#include "game/game_options.h"
#include "game/messages.h"
#include "game/workspace/workspace.h"

namespace petri {

// A search of soups that goes on beside the game, on all the threads but one. It stops by
// itself if the rule turns out to be explosive, and can be started again all the same.
class Hunt : public Part {
 public:
  struct Results {
    Rule rule;
    std::uint64_t seed = 0;
    std::uint64_t soups = 0;
    double seconds = 0;
    Census census;
    std::optional<std::string> explosion;  // As SoupSearch has it.
  };

  Hunt(Workspace& workspace, const ProgramParts& program);

  // Goes on with the hunt so far if that was under the board's rule, and otherwise begins another.
  // Throws an Error if the rule has no census.
  void start();
  void stop() override { is_on_ = false; }
  bool is_on() const { return is_on_; }
  // Whether start() would keep the results.
  bool can_go_on() const;
  const std::optional<Results>& results() const { return results_; }
  void open_soup(std::uint64_t number);

  void update(double now_seconds) override;

 private:
  void take(Results results);

  Workspace& workspace_;
  Messages& messages_;
  int threads_;
  SeedSource fresh_seed_;
  bool is_on_ = false;
  std::optional<Results> results_;
  std::shared_ptr<SoupSearch> search_;  // Only the queue's thread looks inside.
  SerialQueue queue_;
};

}  // namespace petri
