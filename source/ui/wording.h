#pragma once

#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "base/short_count.h"
#include "life/topology.h"

namespace petri {

// A rate to three figures or so: "0.5", "30", "12.3k", "4.5M", "1.2e15".
std::string short_rate(double per_second);
// "200×150".
std::string size_label(CellSize size);
// "200×150 torus", "Unbounded plane".
std::string board_label(const Topology& topology);
// By the local clock: "Today, 14:05", or on any other day "2 Jan 2027, 14:05".
std::string date_label(std::time_t when, std::time_t now);
// A name from a file or a player, as one line of at most a few hundred bytes.
std::string name_label(std::string_view name);
// The parts that are not empty, with dots between.
std::string dotted(std::initializer_list<std::string_view> parts);
std::string capitalised(std::string_view text);
// An Error's message as a sentence begins. One that starts with a file's name is left alone.
std::string sentence(std::string_view message);

// What people type: "1,000,000", "1e6" or "2^20".
std::optional<BigCount> parse_typed_count(std::string_view text);
// "12, -40", "12 -40" or "(1e6, -2^20)", within the coordinate range.
std::optional<CellPoint> parse_typed_cell(std::string_view text);

}  // namespace petri
