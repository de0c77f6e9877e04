#pragma once

#include <optional>
#include <string>

namespace petri {

// The processor's own name for itself, or failing that its architecture.
std::string cpu_name();

// The width of the terminal that standard error goes to, if it is one that can redraw a line.
std::optional<int> terminal_columns();

bool output_is_terminal();

// If the process was started with a standard stream closed, the next file opened would take its
// place and receive what is printed. This holds the place, and printing there still fails.
void hold_closed_standard_streams();

// How many cores' worth of time a container allows, if it sets a limit.
std::optional<int> allowed_cores();

// How many of `wanted` more threads with stacks of this size can exist at once. It tries them.
int startable_threads(int wanted, std::size_t stack_bytes);

}  // namespace petri
