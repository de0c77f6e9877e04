#pragma once

#include <functional>
#include <string>

namespace petri {

// Calls body(name) with the kernels held to each instruction set that this CPU has, in turn.
void for_each_instruction_set(const std::function<void(const std::string& name)>& body);

}  // namespace petri
