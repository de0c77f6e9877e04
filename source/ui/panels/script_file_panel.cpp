#include "ui/panels/script_file_panel.h"

#include <utility>

#include "base/failure.h"
#include "base/os/files.h"
#include "game/scripts/scripts.h"
#include "ui/panels/file_panel.h"
#include "ui/wording.h"

namespace petri {
namespace {

class ScriptFilePanel : public FilePanel {
 public:
  ScriptFilePanel(Host& host, Scripts& scripts, Messages& messages, ScriptQuestion question)
      : FilePanel(host, question.initial,
                  [lists = question.kind != Kind::Folder](std::string_view) { return lists; }),
        scripts_(scripts),
        messages_(messages),
        question_(std::move(question)) {
    if (is_folder(question_.initial)) {
      browser_.enter(question_.initial);
    } else if (question_.kind != Kind::Folder) {
      typed_.editor().set_text(name_in_path(question_.initial));
      typed_.editor().select_all();
    }
    list_.select(-1);
  }

  Shape shape() const override { return {question_.title, 560, 440}; }

  void show(Widgets& ui, Box& body) override {
    const std::string_view action = question_.kind == Kind::Folder       ? "Choose"
                                    : question_.kind == Kind::FileToSave ? "Save"
                                                                         : "Open";
    const Box top = body.cut_top(control_height(ui), 6);
    const Footer footer(ui, body, problem_.empty() ? note() : problem_,
                        {{action, 80, Emphasis::Primary}, {"Cancel", 80}});
    if (typed_.show(ui, top, {"name", question_.kind == Kind::Folder ? "Folder" : "File name"})
            .edited)
      follow_name();
    if (const auto folder = show_location(ui, body.cut_top(ui.pressable(30), 6))) enter(*folder);
    const int was_selected = list_.selected();
    const bool picked = show_entries(
        ui, body,
        question_.kind == ScriptQuestion::Kind::Folder ? "No folders here." : "No files here.");
    const FolderBrowser::Entry* const entry = selected_entry();
    const bool is_on_folder = entry != nullptr && entry->is_folder;
    if (entry != nullptr && !is_on_folder && list_.selected() != was_selected) {
      typed_.editor().set_text(std::string(folder_in_path(typed_.text())) + entry->name);
      problem_.clear();
    }
    const std::string_view pressed = footer.show(ui);
    if (pressed == "Cancel") return scripts_.answer(std::nullopt);
    if (picked && is_on_folder) return enter(browser_.path_of(*entry));
    if (pressed != action && !picked && !ui.take_key(SDLK_RETURN)) return;
    const bool means_entry = is_on_folder && question_.kind != Kind::FileToSave;
    choose(means_entry ? browser_.path_of(*entry) : browser_.resolve(typed_.text()));
  }

 private:
  using Kind = ScriptQuestion::Kind;

  std::string note() const {
    return scripts_.name() + (question_.kind == Kind::FileToSave ? " may write this file."
                              : question_.kind == Kind::Folder
                                  ? " may use the folder that you pick."
                                  : " may read the file that you pick.");
  }

  void follow_name() {
    browser_.type(typed_.text(), false);
    list_.select(-1);
    problem_.clear();
  }

  void enter(const std::string& folder) {
    typed_.editor().set_text(
        question_.kind == Kind::FileToSave ? std::string(name_in_path(typed_.text())) : "");
    browser_.enter(folder);
    follow_name();
  }

  void choose(const std::string& path) {
    if (question_.kind == Kind::Folder) {
      if (is_folder(path)) return scripts_.answer(path);
      problem_ = "There is no such folder.";
    } else if (is_folder(path)) {
      typed_.editor().set_text("");
      enter(path);
    } else if (question_.kind == Kind::FileToOpen) {
      if (is_plain_file(path)) return scripts_.answer(path);
      problem_ = "There is no such file.";
    } else if (const std::optional<Failure> failure = failure_of([&] { check_writable(path); })) {
      problem_ = sentence(failure->message);
    } else if (is_plain_file(path)) {
      messages_.ask(
          replacing_question(path, [&scripts = scripts_, path] { scripts.answer(path); }));
    } else {
      scripts_.answer(path);
    }
  }

  Scripts& scripts_;
  Messages& messages_;
  ScriptQuestion question_;
  std::string problem_;
};

}  // namespace

std::unique_ptr<PanelView> make_script_file_panel(Host& host, Scripts& scripts, Messages& messages,
                                                  ScriptQuestion question) {
  return std::make_unique<ScriptFilePanel>(host, scripts, messages, std::move(question));
}

}  // namespace petri
