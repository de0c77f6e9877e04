#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/analysis.h"
#include "analysis/census.h"
#include "game/board/editing/selector.h"
#include "game/clipboard.h"
#include "game/host.h"
#include "game/tasks.h"

namespace petri {

// What Panel::Analysis shows: an identity or a census.
struct Findings {
  std::string subject;  // "The selection at generation 120".
  std::optional<Identity> identity;
  std::optional<Census> census;
  // Of the board that was studied.
  BigCount generation;
  std::uint64_t edit_count = 0;

  // All of it, to copy.
  std::string text() const;
};

// Studies the selection, or without one the board, while the game goes on.
class ObjectReports : public Part {
 public:
  ObjectReports(Host& host, Runner& runner, Tasks& tasks, Messages& messages, Selector& selector,
                Navigator& navigator)
      : host_(host),
        runner_(runner),
        tasks_(tasks),
        messages_(messages),
        selector_(selector),
        navigator_(navigator) {}

  // These open the panel once they are done and the board is in front.
  void identify();
  void take_census();
  const std::optional<Findings>& findings() const { return findings_; }

  void copy_apgcode();
  void copy(const std::string& text, std::string_view what);
  // Selects it and brings it into view.
  void go_to_example(const CensusEntry& entry);
  // The same for a find on the board of its soup. A rewind then brings the soup into view.
  void go_to_find(const CensusEntry& find, const CellRect& soup_bounds);

  void update(double now_seconds) override;

 private:
  using Study = std::function<Findings(const World&, const Checkpoint&)>;
  void start(const std::string& label, const Study& study,
             const std::function<void(Findings)>& done);
  void show(Findings findings);
  void point_out(const CellRect& area);

  Host& host_;
  Runner& runner_;
  Tasks& tasks_;
  Messages& messages_;
  Selector& selector_;
  Navigator& navigator_;
  std::optional<Findings> findings_;
  bool has_news_ = false;
  std::optional<CellRect> soup_bounds_;
};

}  // namespace petri
