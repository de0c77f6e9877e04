#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/arguments.h"

// Readers of the values that flags take. Each throws an Error such as "expected WHAT, not 'TEXT'".
namespace petri::flag_values {

CellSize board_size(std::string_view text);
CellRect area(std::string_view text);
Edges edges(std::string_view text);
double density(std::string_view text);
std::uint64_t seed(std::string_view text);
std::uint64_t soups(std::string_view text);
SoupSymmetry symmetry(std::string_view text);
CellSize soup_size(std::string_view text);
const EngineType* engine(std::string_view text);
// "auto, byte, packed, hashlife or gpu".
std::string engine_names();
const Theme* theme(std::string_view text);
std::string theme_names();
std::string text(std::string_view value);
std::string folder(std::string_view path);
std::string name(std::string_view text);
int threads(std::string_view text);
std::uint64_t memory_bytes(std::string_view text);

WindowSize window_size(std::string_view text);
DisplayChoice display(std::string_view text);
// In decimal, or with 0x in hexadecimal.
std::uint64_t window_id(std::string_view text);
int cell_size_px(std::string_view text);
double generations_per_second(std::string_view text);
double seconds(std::string_view text);
double clip_seconds(std::string_view text);
BigCount generations(std::string_view text);
CellSize stress_size(std::string_view text);
// With or without its sign.
double fill_percent(std::string_view text);
double stress_seconds(std::string_view text);

std::string input_path(std::string_view text);
// For CSV or JSON. If its name is forgotten, the next word is a pattern, which must not be
// replaced.
std::string report_path(std::string_view text);
// A path whose extension names a pattern format or a picture format.
std::string output_path(std::string_view text);
// The same, or a film format.
std::string output_or_film_path(std::string_view text);

}  // namespace petri::flag_values
