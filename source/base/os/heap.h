#pragma once

namespace petri {

// The C library may keep the memory of many small objects after they are freed, where Pages cannot
// use it. This gives it back to the system, which takes a few milliseconds.
void return_freed_memory();

}  // namespace petri
