#include "ui/platform/keys.h"

#include <cctype>

#include "ui/graphics/sdl_handles.h"

namespace petri {
namespace {

constexpr std::pair<SDL_Keycode, std::string_view> keys_by_code[] = {{SDLK_SPACE, "Space"},
                                                                     {SDLK_RETURN, "Enter"},
                                                                     {SDLK_ESCAPE, "Esc"},
                                                                     {SDLK_TAB, "Tab"},
                                                                     {SDLK_BACKSPACE, "Backspace"},
                                                                     {SDLK_DELETE, "Delete"},
                                                                     {SDLK_INSERT, "Insert"},
                                                                     {SDLK_HOME, "Home"},
                                                                     {SDLK_END, "End"},
                                                                     {SDLK_PAGEUP, "PageUp"},
                                                                     {SDLK_PAGEDOWN, "PageDown"},
                                                                     {SDLK_LEFT, "Left"},
                                                                     {SDLK_RIGHT, "Right"},
                                                                     {SDLK_UP, "Up"},
                                                                     {SDLK_DOWN, "Down"}};

std::string name_of_keycode(SDL_Keycode code, bool types_nothing) {
  for (const auto& [named, name] : keys_by_code) {
    if (code == named) return std::string(name);
  }
  if (code >= SDLK_F1 && code <= SDLK_F12) return "F" + std::to_string(code - SDLK_F1 + 1);
  if (code <= ' ' || code > '~' || (std::ispunct(code) != 0 && !types_nothing)) return {};
  return {static_cast<char>(std::toupper(code))};
}

bool is_of_another_script(SDL_Keycode code) {
  return code > 0xFF && (code & SDLK_SCANCODE_MASK) == 0;
}

SDL_Keycode typed_on_us_keyboard(SDL_Keycode code, bool shift) {
  if (code == SDLK_KP_PLUS || code == SDLK_KP_MINUS) return code == SDLK_KP_PLUS ? '+' : '-';
  constexpr std::string_view plain = R"(`1234567890-=[]\;',./)";
  constexpr std::string_view shifted = R"(~!@#$%^&*()_+{}|:"<>?)";
  const std::size_t at =
      shift && code <= '~' ? plain.find(static_cast<char>(code)) : std::string_view::npos;
  return at == std::string_view::npos ? code : shifted[at];
}

}  // namespace

Keyboard Keyboard::now() {
  return {!is_of_another_script(SDL_GetKeyFromScancode(SDL_SCANCODE_A)),
          SDL_IsTextInputActive() == SDL_TRUE};
}

bool language_needs_input_method() {
  const std::unique_ptr<SDL_Locale, ReleaseWith<SDL_free>> locales(SDL_GetPreferredLocales());
  const std::string_view language =
      locales && locales->language != nullptr ? locales->language : "";
  return language == "zh" || language == "ja" || language == "ko" || language == "vi";
}

SDL_Keycode plain_keycode(const SDL_Keysym& key, Keyboard keyboard) {
  if (key.sym == SDLK_KP_ENTER) return SDLK_RETURN;
  const bool in_letter_place = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  const bool other_script = !keyboard.is_latin || is_of_another_script(key.sym);
  return in_letter_place && other_script ? SDLK_a + (key.scancode - SDL_SCANCODE_A) : key.sym;
}

std::optional<KeyChord> chord_of_key(const SDL_Keysym& key, Keyboard keyboard) {
  KeyChord chord{.ctrl = (key.mod & KMOD_CTRL) != 0,
                 .shift = (key.mod & KMOD_SHIFT) != 0,
                 .alt = (key.mod & KMOD_ALT) != 0};
  // The right Alt is AltGr, which types, on many layouts.
  const bool is_shortcut = (key.mod & (KMOD_CTRL | KMOD_LALT)) != 0;
  SDL_Keycode code = plain_keycode(key, keyboard);
  if (!is_shortcut && !keyboard.sends_text) code = typed_on_us_keyboard(code, chord.shift);
  chord.key = name_of_keycode(code, is_shortcut || !keyboard.sends_text);
  if (chord.key.empty()) return std::nullopt;
  if (code <= '~' && std::ispunct(code) != 0) chord.shift = false;
  return chord;
}

std::optional<KeyChord> chord_of_text(std::string_view text) {
  if (text.size() != 1 || std::ispunct(static_cast<unsigned char>(text[0])) == 0)
    return std::nullopt;
  return KeyChord{.key = std::string(text)};
}

}  // namespace petri
