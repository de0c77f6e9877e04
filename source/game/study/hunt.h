#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/soup_search.h"
#include "base/serial_queue.h"
#include "game/game_options.h"
#include "game/messages.h"
#include "game/study/kept_hunts.h"
#include "game/workspace/workspace.h"

namespace petri {

// A search of soups that goes on beside the game, on all the threads but one. It stops by
// itself if the rule turns out to be explosive, and can go on all the same. There is one at a time,
// and the others are kept.
class Hunt : public Part {
 public:
  Hunt(Workspace& workspace, const ProgramParts& program);

  // Goes on with the last hunt under the board's rule, or begins one with soups like the present.
  // Throws an Error if the rule has no census.
  void start();
  // The same under the present hunt's rule, for soups of this style.
  void start(const SoupStyle& style);
  void go_on();
  void stop() override;
  bool is_on() const { return is_on_; }
  bool is_for_boards_rule() const;
  const std::optional<HuntResults>& results() const { return results_; }

  // The present one too, which is first written.
  std::vector<KeptHunt> kept();
  // It becomes the present one, and waits to go on. Throws an Error if it cannot be read.
  void bring_back(const KeptHunt& hunt);
  // Waits for the disk.
  void save_now();

  // Opens its soup, and goes to the generation and the place where it lies.
  void open_find(const CensusEntry& find);

  void update(double now_seconds) override;

 private:
  void take_up(const Rule& rule, const std::optional<SoupStyle>& style);
  void replace_with(HuntResults results);
  std::vector<KeptHunt> kept_under(const std::optional<Rule>& rule);
  void search_on(const HuntResults& results);
  void identify_soup(const HuntResults& results, std::uint64_t number);
  void save();

  Workspace& workspace_;
  Messages& messages_;
  int threads_;
  SeedSource fresh_seed_;
  KeptHunts files_;
  bool is_on_ = false;
  bool identifies_ = false;  // It outlasts a stop for an explosion.
  // Of searching less identifying, so that soups which never settle take half the time at most.
  double seconds_to_spare_ = 0;
  std::optional<HuntResults> results_;
  bool is_saved_ = true;
  bool has_failed_to_save_ = false;
  double next_save_seconds_ = 0;
  std::shared_ptr<SoupSearch> search_;  // Only the queue's thread looks inside.
  SerialQueue queue_;
  SerialQueue writer_;
};

}  // namespace petri
