#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/input.h"

// The player's input in Golly's words, and back.
namespace petri {

std::string event_words(const KeyPressed& event);
std::string event_words(const KeyReleased& event);
std::string event_words(const ButtonPressed& event, CellPoint cell);
std::string event_words(const ButtonReleased& event);
// For one notch.
std::string event_words(const WheelTurned& event);

// A KeyPressed or a WheelTurned. Nothing for any other words.
std::optional<Input> input_of_words(std::string_view words);

}  // namespace petri
