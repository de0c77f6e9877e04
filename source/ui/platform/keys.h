#pragma once

#include <SDL.h>

#include <optional>
#include <string_view>

#include "game/input.h"

namespace petri {

// What decides the meaning of a key, beside the key itself.
struct Keyboard {
  bool is_latin = true;  // Whether the key in A's place is a Latin letter.
  bool sends_text = true;

  static Keyboard now();
};

// The key's code, with the keypad's Enter as the main one. On a layout of another script every
// letter key is the Latin letter in its place, so that Ctrl+Q works on a Greek keyboard too.
SDL_Keycode plain_keycode(const SDL_Keysym& key, Keyboard keyboard = Keyboard::now());

// Punctuation lies on other keys in every layout, so it is bound by what is typed. A key press has
// no chord if its text will have one. Without text, Shift gives what it does on a US keyboard.
std::optional<KeyChord> chord_of_key(const SDL_Keysym& key, Keyboard keyboard = Keyboard::now());
std::optional<KeyChord> chord_of_text(std::string_view text);

// Whether the user's language is typed through an input method, which takes the letter keys for
// itself while text is being sent.
bool language_needs_input_method();

}  // namespace petri
