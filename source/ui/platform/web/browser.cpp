// The game's side of site/page.js.

#include <SDL.h>
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/failure.h"
#include "game/unseen_folders.h"
#include "storage/settings.h"
#include "ui/platform/system.h"
#include "ui/platform/window.h"

namespace petri {
namespace {

using emscripten::val;

val page() {
  return val::module_property("page");
}

void push_key(SDL_Keycode code, std::uint16_t modifiers) {
  for (const std::uint32_t type : {SDL_KEYDOWN, SDL_KEYUP}) {
    SDL_Event event{.key = {.type = type, .keysym = {.sym = code, .mod = modifiers}}};
    SDL_PushEvent(&event);
  }
}

// An exception must not reach the page, so it is given what went wrong, or nothing.
std::string message_of(const std::function<void()>& work) {
  const std::optional<Failure> failure = failure_of(work);
  return failure ? without_unseen_folders(failure->text_for_player(), this_system().traits()) : "";
}

// The game's side of site/recorder.js, where a frame lasts until the next one comes.
class BrowserRecorder : public FilmWriter {
 public:
  explicit BrowserRecorder(const std::string& name)
      : recording_(page().call<val>("record", name)) {}
  ~BrowserRecorder() override { recording_.call<void>("end", false); }

  void add_frame(const Picture& image, double /*seconds*/,
                 const Checkpoint& /*checkpoint*/) override {
    rgba_.resize(image.pixels.size());
    std::ranges::transform(image.pixels, rgba_.begin(), [](std::uint32_t pixel) {
      return 0xFF000000 | (pixel & 0xFF) << 16 | (pixel & 0xFF00) | (pixel >> 16 & 0xFF);
    });
    const val bytes(emscripten::typed_memory_view(
        rgba_.size() * sizeof(std::uint32_t), reinterpret_cast<const std::uint8_t*>(rgba_.data())));
    if (!recording_.call<bool>("add", bytes, image.width, image.height))
      throw Error("the browser's recorder has stopped; try a smaller window, or record a GIF");
  }
  void finish(const Checkpoint& /*checkpoint*/) override { recording_.call<void>("end", true); }

 private:
  val recording_;
  std::vector<std::uint32_t> rgba_;
};

class Browser : public System {
 public:
  // WebGL on the CPU is several times slower than SDL's own drawing.
  void prepare() override {
    if (page().call<bool>("hasGraphicsCard")) return;
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  }
  void run(Frames frames) override { frames_ = std::move(frames); }

  std::optional<float> scale(SDL_Window* /*window*/) override { return full_size_scale(); }
  float full_size_scale() const override { return val::global("devicePixelRatio").as<float>(); }
  bool is_fullscreen(SDL_Window* /*window*/) override { return page().call<bool>("isFullscreen"); }
  void set_fullscreen(SDL_Window* /*window*/, bool fullscreen) override {
    page().call<void>("setFullscreen", fullscreen);
  }
  void place_text_field(const std::optional<PixelRect>& field) override {
    const PixelRect place = field.value_or(PixelRect{});
    page().call<void>("placeTextField", place.x, place.y, place.width, place.height);
  }

  std::optional<std::string> clipboard_text() override {
    if (!pasted_) page().call<void>("askForPaste");
    return std::exchange(pasted_, std::nullopt);
  }
  void set_clipboard_text(const std::string& text) override {
    if (pasted_) pasted_ = text;  // A paste that has waited for this copy.
    page().call<void>("copy", text);
  }
  void expect_clipboard_text() override { page().call<void>("expectCopy"); }
  void set_can_go_back(bool can) override { page().call<void>("offerBack", can); }
  void open_address(const std::string& address) override { page().call<void>("open", address); }

  // site/keys.js lets these through to the browser.
  std::optional<KeyChord> usable_key(const KeyChord& chord) const override {
    constexpr std::array kept{"Ctrl+N",       "Ctrl+Shift+N", "Ctrl+T",       "Ctrl+R",
                              "Ctrl+L",       "Ctrl+Shift+I", "Ctrl+Shift+C", "Ctrl+W",
                              "Ctrl+Shift+T", "Ctrl+PageUp",  "Ctrl+PageDown"};
    // Their commands have a second key, or make no sense in a page.
    constexpr std::array dropped{"Ctrl+Q", "F11", "Ctrl+Tab", "Ctrl+Shift+Tab"};
    const std::string name = chord.name();
    if (std::ranges::find(dropped, name) != dropped.end()) return std::nullopt;
    if (name == "Alt+Home") return KeyChord{.key = chord.key, .shift = true};
    if (std::ranges::find(kept, name) == kept.end()) return chord;
    return KeyChord{.key = chord.key, .shift = chord.shift, .alt = true};
  }

  bool pick_file(bool as_stamp) override {
    page().call<void>("pickFile", as_stamp);
    return true;
  }

  std::string opening_link() const override { return page().call<std::string>("openingLink"); }

  HostTraits traits() const override {
    return {.can_quit = false,
            .is_for_thumbs = page().call<bool>("isForThumbs"),
            .is_in_page = page()["isEmbedded"].as<bool>(),
            .download_folder = "/Downloads",
            .upload_folder = "/Opened",
            .link_address = page().call<std::string>("linkAddress"),
            .recorder_extension = page().call<std::string>("recorderExtension"),
            .unseen_folders = UserFolders::from_environment()};
  }
  std::unique_ptr<FilmWriter> make_recorder(const std::string& path) override {
    return std::make_unique<BrowserRecorder>(path.substr(path.rfind('/') + 1));
  }

  // For the page.
  std::string make_frame() const {
    return message_of([&] { frames_.make(); });
  }
  std::string answer_input() const { return message_of(frames_.answer_input); }
  bool has_control_at(int x, int y) const { return frames_.has_control_at(x, y); }
  void take_back(const std::string& text) const { frames_.take_back(text); }
  std::string save_now() const { return message_of(frames_.save_now); }
  void warn(const std::string& text) const {
    if (frames_.warn) frames_.warn(text);
  }
  void take_as_stamp(const std::string& path) const { frames_.take_as_stamp(path); }
  void paste(const std::string& text) {
    pasted_ = text;
    push_key(SDLK_v, KMOD_LCTRL);
  }

 private:
  Frames frames_;
  std::optional<std::string> pasted_;
};

// It is never destroyed: the game runs on after main() has returned.
Browser& browser() {
  static auto* const instance = new Browser;
  return *instance;
}

void open_file(const std::string& path) {
  SDL_Event event{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path.c_str())}};
  SDL_PushEvent(&event);
}

std::string merge_settings(const std::string& base_path, const std::string& their_path,
                           const std::string& path) {
  return message_of([&] {
    save_changed_settings(path, SettingsFile(base_path).settings(),
                          SettingsFile(their_path).settings());
  });
}

// From a phone's keyboard, a character at a time.
void type_character(const std::string& character) {
  if (character == "\b") return push_key(SDLK_BACKSPACE, KMOD_NONE);
  if (character == "\n") return push_key(SDLK_RETURN, KMOD_NONE);
  SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
  SDL_strlcpy(event.text.text, character.c_str(), sizeof event.text.text);
  SDL_PushEvent(&event);
}

}  // namespace

System& this_system() {
  return browser();
}

EMSCRIPTEN_BINDINGS(petri) {
  emscripten::function(
      "makeFrame", +[] { return browser().make_frame(); });
  emscripten::function(
      "saveNow", +[] { return browser().save_now(); });
  emscripten::function(
      "paste", +[](const std::string& text) { browser().paste(text); });
  emscripten::function(
      "warn", +[](const std::string& text) { browser().warn(text); });
  emscripten::function(
      "takeAsStamp", +[](const std::string& path) { browser().take_as_stamp(path); });
  emscripten::function("mergeSettings", merge_settings);
  emscripten::function("openFile", open_file);
  emscripten::function(
      "answerInput", +[] { return browser().answer_input(); });
  emscripten::function(
      "hasControlAt", +[](int x, int y) { return browser().has_control_at(x, y); });
  emscripten::function(
      "takeBack", +[](const std::string& text) { browser().take_back(text); });
  emscripten::function(
      "goBack", +[] { push_key(SDLK_AC_BACK, KMOD_NONE); });
  emscripten::function("wake", wake_event_loop);
  emscripten::function("cancelTouches", cancel_touches);
  emscripten::function("typeCharacter", type_character);
}

}  // namespace petri
