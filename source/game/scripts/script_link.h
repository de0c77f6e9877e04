#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "game/scripts/script_outcome.h"

namespace petri {

// A layer, for the screen.
struct ScriptPicture {
  std::optional<NewBoard> board;  // Nothing if the screen has it already.
  std::optional<CellRect> selection;
  std::optional<LayerView> view;  // Nothing unless the script has moved it.
};

struct ScriptLine {
  std::string text;
  bool is_error = false;
};

// All that passes between a script's thread and the window's. The script's calls leave news, which
// the window takes once a frame, and some of them then wait for a reply.
class ScriptLink : public ScriptHost {
 public:
  struct Reply {
    std::optional<std::string> text;
    ScriptBoard::Source board;  // It is called on the script's thread.
  };
  // With neither a board nor a question, it asks for the clipboard's text.
  struct Call {
    std::optional<std::size_t> board_origin;
    std::optional<ScriptQuestion> question;
    std::optional<Reply> reply;  // Only for the link itself.
  };
  struct News {
    std::optional<ScriptLine> line;
    std::optional<std::string> clipboard_text;
    std::vector<std::string> passed_events;
    std::optional<ScriptPicture> picture;
    std::shared_ptr<Call> call;
    std::optional<ScriptOutcome> outcome;
  };

  // `wake` is called on the script's thread when there is news.
  ScriptLink(const Layers& layers, std::function<void()> wake);

  // For the window's thread.
  News take_news();
  void reply(Call& call, Reply reply);
  // No other picture comes until then.
  void note_picture_seen() { awaits_picture_ = false; }
  // No call waits for a reply from now on.
  void hang_up() { has_hung_up_ = true; }
  bool takes_events() const { return takes_events_; }
  void add_event(std::string event);
  void set_pointer_cell(std::optional<CellPoint> cell);
  void set_moved_view(const LayerView& view);

  FirstBoard board_of(std::size_t origin, const Checkpoint& checkpoint) override;
  void say(const std::string& text, bool is_error) override;
  std::optional<std::string> ask(const ScriptQuestion& question,
                                 const Checkpoint& checkpoint) override;
  std::string clipboard_text(const Checkpoint& checkpoint) override;
  void set_clipboard_text(std::string text) override;
  std::string next_event() override;
  void give_up_events() override;
  void pass_event(const std::string& event) override;
  std::optional<CellPoint> pointer_cell() override;
  bool show(Layer& layer, const Checkpoint& checkpoint) override;
  std::optional<LayerView> moved_view() override;
  void finish(Layers& layers, const ScriptEnding& ending) override;

 private:
  template <typename Write>
  void tell(const Write& write);
  Reply wait_for(Call wanted, const Checkpoint& checkpoint);
  bool are_cells_shown(const Layer& layer) const;

  std::function<void()> wake_;
  std::atomic<bool> has_hung_up_ = false;
  std::atomic<bool> takes_events_ = false;
  std::atomic<bool> awaits_picture_ = false;

  std::mutex mutex_;  // For this group, and each Call::reply.
  std::condition_variable replied_;
  News news_;
  bool has_news_ = false;
  std::deque<std::string> events_;
  std::optional<CellPoint> pointer_cell_;
  std::optional<LayerView> moved_view_;

  // The rest is the script's thread's.
  FirstLayers first_;
  bool has_sent_cells_ = false;
  std::weak_ptr<ScriptBoard> shown_board_;
  std::uint64_t shown_revision_ = 0;
  std::optional<CellRect> shown_selection_;
  LayerView shown_view_;
  double next_picture_seconds_ = 0;
};

}  // namespace petri
