#include "ui/platform/keys.h"

#include <cctype>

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

}  // namespace

SDL_Keycode plain_keycode(const SDL_Keysym& key) {
  if (key.sym == SDLK_KP_ENTER) return SDLK_RETURN;
  const bool in_letter_place = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  const bool other_script = key.sym > 0xFF && (key.sym & SDLK_SCANCODE_MASK) == 0;
  return in_letter_place && other_script ? SDLK_a + (key.scancode - SDL_SCANCODE_A) : key.sym;
}

std::optional<KeyChord> chord_of_key(const SDL_Keysym& key) {
  KeyChord chord{.ctrl = (key.mod & KMOD_CTRL) != 0,
                 .shift = (key.mod & KMOD_SHIFT) != 0,
                 .alt = (key.mod & KMOD_ALT) != 0};
  // The right Alt is AltGr, which types, on many layouts.
  const SDL_Keycode code = plain_keycode(key);
  chord.key = name_of_keycode(code, (key.mod & (KMOD_CTRL | KMOD_LALT)) != 0);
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
