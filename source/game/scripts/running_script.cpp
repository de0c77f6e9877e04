#include "game/scripts/running_script.h"

#include <utility>

#include "base/text.h"
#include "formats/text_encoding.h"

namespace petri {
namespace {

ScriptRequest request_for(const Script& script, const Layers& layers, PixelRect area,
                          const ProgramParts& program) {
  // The bars lie over the board, and what a script fits into the view should be clear of them.
  constexpr double bars_height_points = 120;
  const int bars_px = static_cast<int>(bars_height_points * program.host.pixels_per_point());
  ScriptRequest request{.path = script.path,
                        .layers = layers,
                        .engine = program.options.engine,
                        .rules = program.rules.search(),
                        .data_folder = program.options.folders.data,
                        .view_px = {area.width, std::max(area.height / 2, area.height - bars_px)},
                        .drawing_state = program.toolbox.settings().state};
  if (script.shipped_text) request.text = std::string(*script.shipped_text);
  return request;
}

FirstBoard first_board_of(Document& document, const Checkpoint& checkpoint) {
  World world = document.snapshot(checkpoint);
  FirstBoard first{
      {{world.rule, world.topology, world.generation, std::move(world.cells)}, document.facts()}};
  if (const World* const start = document.at_last_edit()) first.start = *start;
  return first;
}

}  // namespace

RunningScript::RunningScript(const Script& script, Workspace& workspace,
                             const ProgramParts& program)
    : workspace_(workspace),
      program_(program),
      origins_(origins_in(workspace)),
      link_(std::make_shared<ScriptLink>(origins_.layers, program.host.waker())),
      screen_(workspace, *link_, setup_after_script(workspace.current(), workspace)),
      run_(request_for(script, origins_.layers, workspace.area(), program), link_) {}

std::vector<std::string> RunningScript::update() {
  if (ending_) return {};
  if (asking_ && !program_.host.is_open(Panel::ScriptQuestion)) answer(std::nullopt);
  ScriptLink::News news = link_->take_news();
  constexpr std::size_t most_shown_bytes = 1000;
  if (news.line)
    line_ = {one_line(trimmed(news.line->text).substr(0, most_shown_bytes), ' '),
             news.line->is_error};
  if (news.clipboard_text) set_clipboard(std::move(*news.clipboard_text));
  if (news.outcome) outcome_ = std::move(news.outcome);
  if (news.picture) screen_.show(std::move(*news.picture));
  if (news.call) serve(news.call);
  screen_.update();

  if (outcome_ && !screen_.is_waiting()) {
    drop_question();
    ending_ = outcome_->ending;
    has_changed_boards_ = land_outcome(*std::exchange(outcome_, {}), origins_, workspace_);
  } else if (!outcome_ && is_stopping_ && run_.is_stuck()) {
    ending_ = {ScriptEnding::Kind::Stopped};
  }
  return std::move(news.passed_events);
}

void RunningScript::stop() {
  is_stopping_ = true;
  run_.stop();
  drop_question();
}

void RunningScript::serve(const std::shared_ptr<ScriptLink::Call>& call) {
  if (call->board_origin) return send_board(*origins_.tabs[*call->board_origin], call);
  if (!call->question) {
    return link_->reply(
        *call, {long_clipboard_text_ ? long_clipboard_text_ : program_.host.clipboard_text()});
  }
  if (is_stopping_) return link_->reply(*call, {});
  asking_ = call;
  program_.host.set_open(Panel::ScriptQuestion, true);
}

void RunningScript::send_board(const Tab& tab, const std::shared_ptr<ScriptLink::Call>& call) {
  const auto send = [link = link_, call](ScriptBoard::Source source) {
    link->reply(*call, {.board = std::move(source)});
  };
  if (!tab.board) {
    return send([read = workspace_.order_to_read(tab).make](const Checkpoint& checkpoint) {
      BoardStart kept = read(checkpoint);
      FirstBoard first{std::move(kept.board)};
      if (kept.last_edit && kept.last_edit->world.cells.pattern() != nullptr)
        first.start = kept.last_edit->world.in_memory();
      return first;
    });
  }
  tab.board->runner.ask(
      "Copying the board", first_board_of,
      [send](const FirstBoard& first) { send([first](const Checkpoint&) { return first; }); },
      [send](const Failure& failure) {
        send([failure](const Checkpoint&) -> FirstBoard { failure.raise(); });
      });
}

void RunningScript::set_clipboard(std::string text) {
  long_clipboard_text_.reset();
  if (text.size() <= Clipboard::max_text_bytes) return program_.host.set_clipboard_text(text);
  long_clipboard_text_ = std::move(text);
  program_.messages.warn(
      {"the script has copied more than the 1 MB that the clipboard takes, so "
       "only the script can paste it"});
}

const ScriptQuestion* RunningScript::question() const {
  return asking_ && asking_->question ? &*asking_->question : nullptr;
}

// Closing a notice that cannot be cancelled is as good as reading it.
void RunningScript::answer(std::optional<std::string> text) {
  const ScriptQuestion* const asked = question();
  if (asked == nullptr) return;
  if (!text && !asked->can_cancel) {
    if (asked->kind != ScriptQuestion::Kind::Notice) return stop();
    text = "";
  }
  link_->reply(*asking_, {std::move(text)});
  drop_question();
}

void RunningScript::drop_question() {
  if (std::exchange(asking_, nullptr)) program_.host.set_open(Panel::ScriptQuestion, false);
}

ScriptLink* RunningScript::listener() const {
  return link_->takes_events() && !asking_ && !is_stopping_ && !ending_ ? link_.get() : nullptr;
}

}  // namespace petri
