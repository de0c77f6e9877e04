#pragma once

#include <SDL_keyboard.h>

#include <optional>
#include <string_view>

#include "commands/input.h"

namespace petri {

// The key's code, with the keypad's Enter as the main one, and a letter of another script as the
// Latin letter in its place, so that Ctrl+C works on a Russian keyboard too.
SDL_Keycode plain_keycode(const SDL_Keysym& key);

// Punctuation lies on other keys in every layout, so it is bound by what is typed. A key press has
// no chord if its text will have one.
std::optional<KeyChord> chord_of_key(const SDL_Keysym& key);
std::optional<KeyChord> chord_of_text(std::string_view text);

}  // namespace petri
