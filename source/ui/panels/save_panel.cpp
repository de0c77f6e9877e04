#include "ui/panels/save_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/os/files.h"
#include "base/text.h"
#include "formats/image_file.h"
#include "game/board/appearance.h"
#include "game/board/editing/selector.h"
#include "game/board/files/pattern_files.h"
#include "game/messages.h"
#include "game/unseen_folders.h"
#include "ui/panels/file_panel.h"
#include "ui/panels/info_panel.h"
#include "ui/panels/picture_choices.h"
#include "ui/wording.h"

namespace petri {
namespace {

class SavePanel : public FilePanel {
 public:
  SavePanel(Host& host, PatternFiles& files, PictureSaving pictures, const Selector& selector,
            BoardChanges& changes, const Frame& frame, Messages& messages,
            const Appearance& appearance, Panel which)
      : FilePanel(host, suggested_path(files, which),
                  [which](std::string_view name) {
                    return which == Panel::SaveAs ? has_pattern_extension(name)
                                                  : image_format_for(name).has_value();
                  }),
        files_(files),
        pictures_(std::move(pictures)),
        selector_(selector),
        changes_(changes),
        frame_(frame),
        messages_(messages),
        appearance_(appearance),
        which_(which) {
    const std::string path = suggested_path(files, which);
    const std::string_view name = name_in_path(path);
    typed_.editor().set_text(name);
    typed_.editor().select(0, name.rfind('.'));
    list_.select(-1);
    if (downloads()) browser_.enter(host.traits().download_folder);
    if (which == Panel::SaveAs)
      files.expect_size([size = size_](ExpectedSize found) { size->emplace(std::move(found)); });
  }

  Shape shape() const override {
    if (which_ == Panel::SaveAs) return {"Save the pattern", 520, downloads() ? 168.0F : 470.0F};
    if (which_ == Panel::ExportStress)
      return {"Save the result", 520, downloads() ? 76.0F : 380.0F};
    const std::string subject = selector_.has_selection() ? "selection" : "view";
    return {"Export the " + subject, 520, downloads() ? 202.0F : 500.0F};
  }

  void show(Widgets& ui, Box& body) override {
    Box top = body.cut_top(control_height(ui), measure::gap);
    const Box save_button = top.cut_right(std::min(72.0F, top.width * 0.3F), measure::gap);
    if (typed_.show(ui, top, {"name", "File name"}).edited) {
      drop_second_extension();
      follow_name();
    }
    if (which_ != Panel::ExportStress) choose_format(ui, body);
    if (which_ == Panel::SaveAs) {
      const float lines = body.width < 330 ? 2 : 1;
      show_size(ui, body.cut_top(lines * measure::line, 6));
      show_credit(ui, body.cut_top(control_height(ui) + 12, 6));
    } else if (which_ != Panel::ExportStress) {
      choose_picture(ui, body, pictures_.choices, appearance_.theme(),
                     image_format_for(typed_.text()) != ImageFormat::Png);
    }
    if (const auto folder =
            downloads() ? std::nullopt : show_location(ui, body.cut_top(ui.pressable(30), 6)))
      enter(*folder);
    if (!problem_.empty()) {
      const float height = ui.is_on_page()
                               ? paragraph_height(ui, body.width, problem_, measure::small_text)
                               : 2 * measure::line;
      wrapped_text(ui, cut_footer(ui, body, height, 6), problem_,
                   {ui.skin().error, measure::small_text});
    }
    const int was_selected = list_.selected();
    const bool picked = !downloads() && show_entries(ui, body, "No files of this kind here yet.");
    const FolderBrowser::Entry* const entry = selected_entry();
    if (entry != nullptr && !entry->is_folder && list_.selected() != was_selected) {
      set_name(entry->name);
    }
    if (picked && entry->is_folder) {
      enter(browser_.path_of(*entry));
    } else if (button(ui, save_button, "Save", Emphasis::Primary) || picked ||
               ui.take_key(SDLK_RETURN)) {
      save();
    }
  }

 private:
  static std::string suggested_path(const PatternFiles& files, Panel which) {
    if (which == Panel::ExportStress) return "stress-test.png";
    const char* const image = which == Panel::ExportGif ? ".gif" : ".png";
    return files.suggested_path(which == Panel::SaveAs ? files.suggested_extension() : image);
  }

  // Then there are no folders to choose from.
  bool downloads() const { return !host().traits().has_folders(); }

  void show_credit(Widgets& ui, Box box) {
    const Skin& skin = ui.skin();
    const PatternInfo& info = frame_.facts.info;
    ui.canvas().outline(box, skin.border, measure::radius + 2);
    box = box.inset(6);
    const Box change = box.cut_right(box.width < 200 ? 62 : 72, measure::gap);
    box.cut_left(6);
    ui.canvas().text(info.name.empty() ? "The pattern has no name"
                                       : fmt::format("Named “{}”", name_label(info.name)),
                     box.cut_top(box.height / 2), {skin.text});
    ui.canvas().text(info.author.empty() ? "No author is given" : "By " + name_label(info.author),
                     box, {skin.dim_text, measure::small_text});
    if (button(ui, change, "Change")) step_into(make_info_panel(host(), changes_, frame_));
  }

  void show_size(Widgets& ui, const Box& box) {
    if (!*size_ || typed_format() < 0) return;
    // Foretelling writes a sample, so it is done once for each format.
    const bool is_gzipped = lower_case(typed_.text()).ends_with(".gz");
    std::string& text = size_texts_[{typed_format(), is_gzipped}];
    if (text.empty()) {
      const auto about = [&](const std::string& name) {
        return format_bytes((*size_)->bytes_as(name).value_or(0));
      };
      const std::string name = browser_.resolve(typed_.text());
      text = "About " + about(name);
      if (files_.suggested_extension() == ".petri") {
        text += pattern_format_for(name) == &snapshot_format
                    ? ", and the quickest for a board this large"
                    : "; a snapshot would be " + about("a.petri") + ", and far quicker";
      }
    }
    wrapped_text(ui, box.inset(4, 0), text, {ui.skin().dim_text, measure::small_text});
  }

  std::vector<std::string_view> extensions() const {
    if (which_ != Panel::SaveAs) return {".png", ".gif"};
    std::vector<std::string_view> all;
    for (const PatternFormat* format : writable_formats()) all.push_back(format->extensions[0]);
    return all;
  }

  std::vector<std::string_view> format_labels() const {
    if (which_ != Panel::SaveAs) return {"Picture (PNG)", "Animation (GIF)"};
    std::vector<std::string_view> all;
    for (const PatternFormat* format : writable_formats()) all.push_back(format->label);
    return all;
  }

  // The index in extensions() of the format that the name asks for, or -1.
  int typed_format() const { return format_of(typed_.text()); }
  int format_of(const std::string& name) const {
    if (which_ == Panel::SaveAs) {
      const std::vector<const PatternFormat*> all = writable_formats();
      const auto format = std::ranges::find(all, pattern_format_for(browser_.resolve(name)));
      return format != all.end() ? static_cast<int>(format - all.begin()) : -1;
    }
    const auto format = image_format_for(name);
    if (which_ == Panel::ExportStress && format != ImageFormat::Png) return -1;
    return format ? static_cast<int>(*format) : -1;
  }

  void choose_format(Widgets& ui, Box& body) {
    const int chosen = typed_format();
    const auto wanted = choice(ui, "format", body, format_labels(), chosen);
    if (!wanted) return;
    std::string name(name_in_path(typed_.text()));
    if (chosen >= 0 && lower_case(name).ends_with(".gz")) name.erase(name.rfind('.'));
    if (chosen >= 0) name.erase(std::min(name.rfind('.'), name.size()));
    set_name(name.append(extensions()[*wanted]));
  }

  // Keeps any folders that were typed before it.
  void set_name(std::string_view name) {
    const std::string& text = typed_.text();
    typed_.editor().set_text(std::string(folder_in_path(text)).append(name));
    problem_.clear();
  }

  // Typing replaces the suggested name but not its extension, so "gun.mc" would be "gun.mc.rle".
  void drop_second_extension() {
    const std::string stem = typed_.text().substr(0, typed_.text().rfind('.'));
    // Windows takes a name that ends in a dot for the same without it.
    if (typed_.text().ends_with('.')) return;
    if (stem == typed_.text() || typed_format() < 0 || format_of(stem) < 0) return;
    if (!lower_case(typed_.text()).ends_with(".gz")) typed_.editor().set_text(stem);
  }

  void follow_name() {
    browser_.type(typed_.text(), false);
    list_.select(-1);
    problem_.clear();
  }

  void enter(const std::string& folder) {
    typed_.editor().set_text(std::string(name_in_path(typed_.text())));
    browser_.enter(folder);
    follow_name();
  }

  void save() {
    std::string path = browser_.resolve(downloads() ? name_in_path(typed_.text()) : typed_.text());
    if (is_folder(path) && typed_format() < 0) {
      typed_.editor().set_text("");
      enter(path);
      return;
    }
    if (typed_format() < 0)
      path += which_ == Panel::SaveAs ? files_.suggested_extension()
                                      : extensions()[which_ == Panel::ExportGif ? 1 : 0];
    try {
      check_writable(path);
    } catch (const Error& error) {
      problem_ = sentence(without_unseen_folders(error.what(), host().traits()));
      return;
    }
    const auto write = [&host = host(), &files = files_, export_picture = pictures_.save, path,
                        is_pattern = which_ == Panel::SaveAs] {
      host.close_front_panel();
      is_pattern ? files.save(path) : export_picture(path);
    };
    if (is_plain_file(path)) {
      messages_.ask(replacing_question(path, write));
    } else {
      write();
    }
  }

  PatternFiles& files_;
  PictureSaving pictures_;
  const Selector& selector_;
  BoardChanges& changes_;
  const Frame& frame_;
  Messages& messages_;
  const Appearance& appearance_;
  Panel which_;
  std::string problem_;
  // The answer may come after the panel has gone.
  std::shared_ptr<std::optional<ExpectedSize>> size_ =
      std::make_shared<std::optional<ExpectedSize>>();
  std::map<std::pair<int, bool>, std::string> size_texts_;
};

}  // namespace

std::unique_ptr<PanelView> make_save_panel(Host& host, PatternFiles& files,
                                           const PictureSaving& pictures, const Selector& selector,
                                           BoardChanges& changes, const Frame& frame,
                                           Messages& messages, const Appearance& appearance,
                                           Panel which) {
  return std::make_unique<SavePanel>(host, files, pictures, selector, changes, frame, messages,
                                     appearance, which);
}

}  // namespace petri
