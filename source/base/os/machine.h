#pragma once

#include <optional>
#include <string>
#include <vector>

namespace petri {

// The processor's own name for itself, or failing that its architecture.
std::string cpu_name();

// The width of the terminal that standard error goes to, if it is one that can redraw a line.
std::optional<int> terminal_columns();

bool output_is_terminal();

// Has the standard streams carry bytes as they are, and a terminal take them for UTF-8. If the
// process was started with one closed, the next file opened would take its place and receive what
// is printed. This holds the place, and printing there still fails.
void prepare_standard_streams();
// For a program that has no standard error: shows why it failed in some other way.
void show_unseen_failure(const std::string& message);
// main()'s arguments in UTF-8, without the program's name.
std::vector<std::string> program_words(int count, char** words);

// How many cores' worth of time a container allows, if it sets a limit.
std::optional<int> allowed_cores();

// False in a page that the browser allows none.
bool has_threads();
// How many of `wanted` more threads with stacks of this size can exist at once. It tries them.
int startable_threads(int wanted, std::size_t stack_bytes);

}  // namespace petri
